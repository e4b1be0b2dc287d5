import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { MARKUP, button, sees, square, useExplorer } from "./explorer.js";

const QUEEN_ODDS = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const ROOKS = "4k2r/pp3ppp/8/3pP3/8/8/PP3PPP/R3K3 w Qk d6";

describe("proposals", () => {
  const explorer = useExplorer("--uci", "fish=/usr/games/stockfish");

  it("names a command while there are none", async () => {
    await sees(await explorer.open("proposals"), "tabiya proposals judge");
  });

  it("screens a position as it is set up", async () => {
    const page = await explorer.open("proposals/judge");
    await sees(page, "1 of 1 allowed");
    await button(page, "White pawn").click();
    await square(page, "e4").click();
    await sees(page, "0 of 1 allowed");
    assert.match((await page.locator(".proposal .problem").allTextContents()).join(), /material.max_men/);
    assert.ok(await button(page, /^Judge/).isDisabled());
    await square(page, "e2").click();
    await sees(page, "1 of 1 allowed");
    assert.equal(
      await page.getByLabel("FEN", { exact: true }).inputValue(),
      "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1",
    );
  });

  it("judges pasted candidates, whose labels stay text, and shows their evidence", async () => {
    const page = await explorer.open("proposals/judge");
    await page.getByLabel("Candidates").selectOption("many");
    await page.getByLabel("Policy").selectOption("");
    await page.locator("textarea").fill(`${QUEEN_ODDS} id "${MARKUP}";\n${ROOKS} id "Rooks";\n8/8/8 w - -\n`);
    await sees(page, "2 of 3 allowed");
    await button(page, "Judge 2").click();
    await sees(page.locator(".proposal", { hasText: MARKUP }), "Favours White");
    await page.locator(".proposal", { hasText: MARKUP }).getByText("Best lines").click();
    await sees(page.locator(".proposal details[open]"), /\+\d+\.\d\d 1\./);
    await sees(page.locator(".proposal", { hasText: "Rooks" }), /A search of .* nodes.*Difficulty \d+/);
    assert.equal(await page.locator("main img").count(), 0);
  });

  it("reads an uploaded PGN as Windows saves it", async () => {
    const page = await explorer.open("proposals/judge");
    await page.getByLabel("Candidates").selectOption("many");
    await page
      .getByLabel("Or a file")
      .setInputFiles(
        explorer.write(
          "mine.pgn",
          Buffer.from('\ufeff[White "Réti"]\r\n[Black "B"]\r\n\r\n1. Nf3 d5 2. c4 *\r\n', "utf16le"),
        ),
      );
    await page.getByLabel("Half-moves into each game").fill("2");
    await page.getByRole("img", { name: "rnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R w" }).waitFor();
    await sees(page, "Réti");
  });

  it("filters the database, and charts it", async () => {
    const page = await explorer.open("proposals");
    await sees(page, MARKUP);
    assert.equal(await page.locator(".proposal").count(), 2);
    await page.getByLabel("Material").fill("v");
    await page.keyboard.press("Enter");
    await page.getByText(MARKUP).waitFor({ state: "detached" });
    assert.deepEqual(await page.locator(".proposal h3").allTextContents(), ["Rooks"]);
    await page.getByLabel("Show as").selectOption("chart");
    await page.getByRole("img", { name: "Balance against difficulty; proposals shown: 1" }).waitFor();
  });

  it("offers another page only if there is one", async () => {
    const list = async (limit) => (await explorer.post("Runs/ListProposals", JSON.stringify({ limit }))).json();
    assert.ok((await list(1)).next_page);
    assert.equal((await list(2)).next_page, undefined);
  });

  it("prints a sheet with the facts, and without the verdict or the label", async () => {
    const page = await explorer.open("proposals");
    await page.getByRole("link", { name: "The sheet of Rooks" }).click();
    await page.locator(".sheet").waitFor();
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await page.locator(".sheet dl:not(.blanks) dd").allTextContents(), [
      "White",
      "queenside",
      "kingside",
      "on d6",
      `${ROOKS} 0 1`,
    ]);
    assert.doesNotMatch(await page.locator("body").innerText(), /Rooks|%|Print/);
  });

  it("finds a position in the database, and shows it as it was entered", async () => {
    const mirrored = "r3k3/pp3ppp/8/8/3Pp3/8/PP3PPP/4K2R b Kq d3 0 1";
    const page = await explorer.open("proposals");
    await page
      .getByLabel("Position", { exact: true })
      .fill(`https://lichess.org/analysis/${mirrored.replaceAll(" ", "_")}`);
    await page.keyboard.press("Enter");
    await page.getByRole("img", { name: `Position ${mirrored}` }).waitFor();
    const score = async (fen) =>
      (await explorer.ask("Runs/ListProposals", { fens: [fen] })).proposals[0].judgement.white_score ?? 0;
    assert.ok(Math.abs((await score(mirrored)) + (await score(ROOKS)) - 1) < 1e-9);
  });

  it("shows traps, the practical score, a second opinion and the tree", async () => {
    const page = await explorer.open(
      "proposals/judge?fen=r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R b KQkq - 0 1",
    );
    await page.getByLabel("Second opinion").selectOption("fish");
    await sees(page, "1 of 1 allowed");
    await button(page, "Judge it").click();
    await page.getByRole("link", { name: "how to prepare" }).click();
    for (const text of [
      "Second opinion, by fish",
      "Between players rated 1800",
      "White's right play",
      "of people's choice as",
    ])
      await sees(page, new RegExp(text));
    await button(page, "Grow the tree").click();
    await page.waitForURL(/tree=/);
    await page.reload();
    await button(page.getByRole("table", { name: "The tree" }).locator("th"), "d5").click();
    await button(page.getByRole("table", { name: "The tree" }).locator("th"), "exd5").waitFor();
  });

  it("hides no row in any order, or between pages", async () => {
    const lines = [..."abcdefgh"].flatMap((file, place) =>
      ["KQ6", "KR6", "KB6"].map(
        (rank) => `7k/8/8/8/8/8/${place || ""}P${7 - place || ""}/${rank} w - - id "${file}${rank}";`,
      ),
    );
    await explorer.run("proposals", "judge", explorer.write("many.epd", lines.join("\n")), "--search-nodes", "1k");
    const all = (await explorer.json("proposals", "list")).length;
    const page = await explorer.open("proposals");
    for (const label of ["difficulty", "sharpness", "preparation"]) {
      await page.getByLabel("Sort by").selectOption({ label });
      const names = async (count) => {
        await page.waitForFunction((n) => document.querySelectorAll(".proposal").length === n, count);
        return page.locator(".proposal h3").allTextContents();
      };
      const first = await names(20);
      await page.getByRole("link", { name: "More" }).click();
      assert.equal(new Set([...first, ...(await names(all - 20))]).size, all, label);
    }
  });
});
