import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PHONE, button, inView, linksAfter, saved, sees, square, useExplorer } from "./explorer.js";

const NAMES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
const PROMPTS = {
  chess: [/^Make a move/],
  chess960: [/^Make a move/],
  prechess: [/^Place a piece/],
  chessplus: [/^Enter a piece/, /or enter a piece/],
  antiprechess: [/or demand a piece/, /You pick it from/],
  marseillais: [/first of your two moves/, /second move/],
  balanced: [/capture or check ends the turn/, /not give check/],
  delay: [/^Order a move/],
};

// On the board and its buttons, by `press`: click or tap.
async function take(page, press, { step, san, hand }) {
  const choices = page.locator(".choices");
  if (["demand", "pass"].includes(step)) return button(choices, new RegExp(`^${step}`, "i"))[press]();
  const squares = step.match(/[a-h][1-8]/g);
  if (hand)
    await button(page, new RegExp(`^${hand === "COLOUR_WHITE" ? "White" : "Black"} ${NAMES[step[0]]}`))[press]();
  for (const name of hand ? squares.filter((_, place) => place !== 1) : squares) await square(page, name)[press]();
  if (await button(choices, san).count()) await button(choices, san)[press]();
}

// It makes for a short game: the king comes out, and walks towards the enemy.
function recklessOf(legal) {
  const danger = ({ step, san }) =>
    step[0] === "K" ? 9 : san[0] === "K" ? 17 - Number(step[3]) : /^e7e5|^d7d5|demand/.test(step) ? 1 : 0;
  return legal.reduce((worst, each) => (danger(each) > danger(worst) ? each : worst));
}

describe("a game with a friend", () => {
  const explorer = useExplorer();

  it("is offered in every variant", async () => {
    assert.deepEqual((await explorer.json("variants")).map(({ name }) => name).sort(), Object.keys(PROMPTS).sort());
  });

  for (const [variant, prompts] of Object.entries(PROMPTS)) {
    it(`of ${variant} is played to its end, by mouse against touch`, async () => {
      const host = await explorer.open("match/game");
      await host.getByLabel("Variant").selectOption(variant);
      await host.getByLabel("You play").selectOption({ label: "White" });
      const [own, friends, spectators] = await linksAfter(host, "Make the links");
      await host.goto(own);
      await sees(host, "begins when both players are here");
      const phone = await explorer.stranger(friends, PHONE);
      await sees(phone, "How to play");
      const said = [];
      let game;
      for (let seen = -1; ;) {
        const [board] = (await explorer.ask("Tables/Get", {}, spectators.split("seat=")[1])).boards;
        game = board.game ?? {};
        if (game.reason) break;
        const position = { rule_set: variant, fen: board.fen, steps: game.steps };
        const { frames, legal } = await explorer.ask("Boards/Show", position);
        if (frames.length === seen || !board.to_move) continue;
        seen = frames.length;
        const white = board.to_move === "COLOUR_WHITE";
        const page = white ? host : phone;
        await page.getByRole("img", { name: `Position ${frames.at(-1).fen}` }).waitFor();
        await page.getByPlaceholder("or type").waitFor();
        said.push(await page.locator(".prompt").textContent());
        if (white) {
          const { steps } = await explorer.ask("Boards/Reply", { ...position, engine_plays: 1, nodes: 20_000 });
          await take(
            page,
            "click",
            legal.find(({ step }) => step === steps.split(" ")[0]),
          );
        } else {
          await take(page, "tap", recklessOf(legal));
        }
      }
      for (const prompt of prompts)
        assert.ok(
          said.some((text) => prompt.test(text)),
          `${prompt} is not in ${[...new Set(said)]}`,
        );
      assert.ok(!["time_forfeit", "length_limit"].includes(game.reason), game.reason);
      await phone.evaluate(() => scrollTo(0, 0));
      await inView(phone, phone.getByRole("heading", { name: game.reason.replaceAll("_", " ") }));
      await inView(phone, phone.getByLabel("Steps so far"));
      if (game.reason === "checkmate") assert.equal(await phone.locator(".square.check").count(), 1);
      await sees(host, /: (you win|you lose|a draw)/);
      const pgn = await saved(host, "Save as PGN");
      assert.match(pgn, /\[White "Host"\]\n\[Black "Friend"\][^]*\[TimeControl "600\+5"\]/);
      const [read] = await explorer.json("evaluate", explorer.write("game.pgn", pgn), "--nodes", "1");
      assert.equal(read.outcome.reason, game.reason);
    });
  }
});
