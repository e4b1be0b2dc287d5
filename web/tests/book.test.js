import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { button, sees, square, stands, type, useExplorer } from "./explorer.js";

describe("the book", () => {
  const explorer = useExplorer();
  const movesOf = (page) => new URLSearchParams(page.url().split("?")[1]).get("moves");

  it("names a command while there is none, and loads what is shipped in one step", async () => {
    const page = await explorer.open("book");
    await sees(page, "tabiya book grow");
    await button(page, "Load the shipped book and proposals").click();
    await sees(page, /from [\d,]{7,} positions/, { timeout: 240_000 });
    const runs = await explorer.json("runs", "list");
    // One run judges the 20 proposals.
    assert.deepEqual(
      runs.map(({ total }) => total),
      [20],
    );
    for (const { run } of runs) await explorer.post("Runs/Cancel", JSON.stringify({ run }));
  });

  it("ranks the steps as the command does", async () => {
    const page = await explorer.open("book?moves=R@e1,e4");
    const [{ steps }] = await explorer.json("book", "show", "chessplus", "--moves", "R@e1,e4");
    await page.locator(".book .results").first().waitFor();
    const rows = await page
      .locator(".book tbody tr")
      .evaluateAll((all) => all.map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent)));
    assert.deepEqual(
      rows.map(([san]) => san),
      steps.map(({ san }) => san),
    );
    steps.forEach((step, place) => assert.ok(Math.abs(parseFloat(rows[place][1]) - 100 * step.white_score) < 0.06));
    assert.equal(rows[0][2], `${steps[0].nodes / 1000}k`);
    await sees(page.locator(".book tbody tr").first(), `${(100 * steps[0].share).toFixed(1)}%`);
  });

  it("counts each step's wins apart from its draws", async () => {
    const { steps } = await (await explorer.post("Runs/ShowBook", '{"book": "chessplus"}')).json();
    const played = steps.map(({ games }) => games).filter(Boolean);
    assert.ok(played.length > 0);
    for (const { white_wins: wins = 0, draws = 0, white_score: score } of played)
      assert.ok(Math.abs((Number(wins) + draws / 2) / score.samples - score.value) < 1e-6);
  });

  it("enters a piece with its pawn move, at an address of its own", async () => {
    const page = await explorer.open("book");
    await button(page, "White rook, 2 in hand").click();
    await square(page, "e1").click();
    await button(page.locator(".choices"), "R@e1,e4").click();
    await stands(page, "wP", "e4");
    assert.equal(movesOf(page), "R@e1,e2e4");
    await page.reload();
    await stands(page, "wR", "e1");
    await button(page, "White rook, 1 in hand").waitFor();
  });

  it("follows a line, and goes back and forth by keyboard", async () => {
    const page = await explorer.open("book");
    const played = (count) =>
      page.waitForFunction((n) => document.querySelectorAll(".line .steps button").length === n, count);
    await page.locator(".book .steps button").nth(1).click();
    await played(3);
    const line = movesOf(page);
    await page.keyboard.press("ArrowLeft");
    await played(2);
    await page.keyboard.press("Home");
    await played(0);
    await page.keyboard.press("End");
    await played(3);
    assert.equal(movesOf(page), line);
    await type(page, "K@d8");
    await page.getByRole("link", { name: "Entering theory" }).click();
    await page.locator("svg").first().waitFor();
    assert.match(await page.title(), /entering/i);
  });

  it("analyses and grows here", async () => {
    await explorer.run(
      "book",
      "grow",
      "small",
      "--variant",
      "chessplus",
      "--positions",
      "5",
      "--nodes",
      "200",
      "--games",
      "0",
    );
    const page = await explorer.open("book?book=small&moves=N@a1,a3 N@h8");
    await sees(page, "not in the book");
    await button(page, "Analyse here").click();
    await sees(page, "A search of 1M nodes");
    await button(page, "Grow here").click();
    await sees(page.locator(".progress"), /^\d+ of 50/);
    await sees(page, "White's expected score");
    const [here] = await explorer.json("book", "show", "small", "--moves", "N@a1,a3 N@h8");
    assert.ok(here.positions > 40, here.positions);
  });

  it("drills a repertoire, and comes back to the step that was missed", async () => {
    const { entries } = await explorer.ask("Runs/GetRepertoire", { book: "chessplus", colour: 2, positions: 10 });
    const [missed, second, third, fourth] = entries.filter(({ transposes }) => !transposes);
    const page = await explorer.open("book?book=chessplus");
    await page.getByRole("link", { name: "Drill a repertoire" }).click();
    await page.getByLabel("Repertoire").selectOption("black");
    const asks = async ({ after }) => {
      const { frames } = await explorer.ask("Boards/Show", { rule_set: "chessplus", steps: after });
      await page.getByRole("img", { name: `Position ${frames.at(-1).fen}` }).waitFor();
    };
    await asks(missed);
    await type(page, "Q@a8,a5");
    await sees(page, "Not Q@a8,a5. Play");
    await type(page, missed.line.steps);
    await asks(second);
    await page.reload();
    await sees(page, "0 known, 1 missed");
    for (const entry of [second, third, missed]) {
      await asks(entry);
      await type(page, entry.line.steps);
    }
    await asks(fourth);
    await sees(page, "3 known, 0 missed");
  });

  it("names an illegal step in its address", async () => {
    const page = await explorer.open("book?book=chessplus&moves=e4");
    assert.match(await page.getByRole("alert").textContent(), /e4/);
  });
});
