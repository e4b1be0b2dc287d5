import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { MARKUP, button, linksAfter, saved, sees, stands, type, useExplorer } from "./explorer.js";

const OPEN = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1";
const CLOSED = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 1";
const ODDS = "rnbqkb1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

describe("an event", () => {
  const explorer = useExplorer();
  const board = (page, number) => page.getByRole("region", { name: `Board ${number}` });

  it("runs from the file of proposals to the exported results, with a spectator", async () => {
    const arbiter = await explorer.open("match/events");
    await arbiter.getByLabel("The event's name").fill("Club night");
    await arbiter.getByLabel("Policy").selectOption("own");
    await arbiter.getByLabel("Or its file").setInputFiles(explorer.write("own.toml", "[material]\nmax_lead = 1\n"));
    await button(arbiter, "Make the event").click();
    const upload = (text) => arbiter.getByLabel("Add from a table").setInputFiles(explorer.write("entries.csv", text));
    await upload(`FEN\n${OPEN}\n`);
    await sees(arbiter, "needs a column headed Player");
    await upload(
      `\ufeffPlayer;FEN;Label\r\n=Zoë;${OPEN};Open\r\n${MARKUP};${CLOSED};Closed\r\nThird;${ODDS};Odds\r\nFourth;8/8 w;\r\n`,
    );
    await sees(arbiter, "2 of 3 allowed");
    await sees(arbiter.getByRole("row", { name: "Third" }), "material.max_lead");
    await sees(arbiter, "entries.csv:5: Fourth:");

    await arbiter.getByRole("link", { name: "All the sheets" }).click();
    await sees(arbiter.locator(".sheet").first(), "=Zoë");
    assert.equal((await arbiter.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
    await arbiter.goBack();

    await button(arbiter, "A link for spectators").click();
    const spectator = await explorer.stranger(await arbiter.getByLabel("Spectators of the event").inputValue());
    const heard = [];
    spectator.on("response", (response) => heard.push(response.text().catch(() => "")));
    await arbiter.getByLabel("Seat 1").selectOption({ label: "=Zoë: Open" });
    await arbiter.getByLabel("Seat 2").selectOption({ label: `${MARKUP}: Closed` });
    const links = await linksAfter(arbiter, "Make the links");
    const first = await explorer.stranger(links[0]);
    await sees(first, "has not come yet");
    await spectator.getByRole("link", { name: "Watch" }).click();
    await sees(spectator, "waiting for a player");
    assert.doesNotMatch((await Promise.all(heard)).join(), /4p3|3p4/);

    const second = await explorer.stranger(links[1]);
    await sees(second, OPEN);
    for (const page of [first, second]) await button(page, "Take Black").click();
    await type(board(first, 1), "Nf3");
    await stands(board(spectator, 1), "wN", "f3");
    assert.equal(await button(spectator, "Resign").count(), 0);
    await button(board(second, 1), "Resign").click();
    await button(board(first, 2), "Offer a draw").click();
    await button(board(second, 2), "Accept the draw").click();
    await sees(spectator, "=Zoë wins");

    await arbiter.reload();
    await sees(arbiter.getByRole("table", { name: "Matches" }), `=Zoë 1.5 – 0.5 ${MARKUP}`);
    const [heading, row] = (await saved(arbiter, "Results as CSV")).split(/\r?\n/).map((line) => line.split(","));
    const cells = Object.fromEntries(heading.map((key, place) => [key, row[place]]));
    assert.deepEqual(
      [cells.round, cells.white, Number(cells.white_score), Number(cells.proposer_total), cells.fen],
      ["1", "'=Zoë", 1, 1.5, OPEN],
    );
    const pgn = await saved(arbiter, "Games as PGN");
    assert.match(pgn, /\[Event "Club night"\][^]*\[Round "1.1"\]\n\[White "=Zoë"\]/);
    assert.equal((await explorer.json("evaluate", explorer.write("event.pgn", pgn), "--nodes", "1")).length, 2);
  });
});
