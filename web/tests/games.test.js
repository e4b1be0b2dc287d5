import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PHONE, button, drag, inView, saved, sees, square, stands, useExplorer } from "./explorer.js";

describe("games", () => {
  const explorer = useExplorer();
  const replay = async (variant) => {
    const [{ run }] = await explorer.json(
      "selfplay",
      "--variant",
      variant,
      "--games",
      "2",
      "--nodes",
      "50",
      "--max-turns",
      "40",
    );
    const page = await explorer.open(`games?run=${run}`);
    await page.getByRole("link", { name: "Game 2" }).click();
    await page.getByRole("img", { name: "Evaluation by step" }).waitFor();
    return { page, run };
  };
  const forwardUntil = async (page, selector) => {
    for (let at = 1; (await page.locator(selector).count()) === 0; ++at) {
      assert.ok(await button(page, "Forward").isEnabled(), `${selector} is never drawn`);
      await page.keyboard.press("ArrowRight");
      await page
        .locator(".steps button")
        .nth(at - 1)
        .and(page.locator("[aria-current=true]"))
        .waitFor();
    }
  };

  it("names a command while there are none", async () => {
    await sees(await explorer.open("games"), "tabiya selfplay");
  });

  it("takes every key, however fast they come", async () => {
    const { page } = await replay("chess");
    await page.evaluate(async () => {
      for (let press = 0; press < 12; ++press) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        await Promise.resolve();
      }
    });
    await page.locator(".steps button").nth(11).and(page.locator("[aria-current=true]")).waitFor();
  });

  it("replays the stored steps, and draws a double move", async () => {
    const { page, run } = await replay("marseillais");
    const [, stored] = await explorer.json("export", String(run));
    const [, shown] = await explorer.json(
      "evaluate",
      explorer.write("both.pgn", await explorer.run("export", String(run), "--format", "pgn")),
      "--nodes",
      "1",
    );
    assert.equal(await page.locator(".steps button").count(), stored.steps.length ?? stored.steps);
    await forwardUntil(page, ".badge:text-is('2')");
    await sees(page, /pawns$/);
    await page.keyboard.press("End");
    await page.getByRole("img", { name: `Position ${shown.fen}` }).waitFor();
  });

  it("draws a demand, and a waiting order", async () => {
    await forwardUntil(
      (await replay("antiprechess")).page,
      ".banner:has-text('demands') >> xpath=..//div[contains(@class, 'asked')]",
    );
    await forwardUntil((await replay("delay")).page, ".badge:has-text('+')");
  });

  it("plays a move by dragging, and takes it back", async () => {
    const page = await explorer.open("games/play?nodes=50");
    await sees(page, "Your step");
    await drag(page, square(page, "g1"), square(page, "f3"));
    await page.locator(".steps > span").nth(1).waitFor();
    const pgn = await saved(page, "Save as PGN");
    assert.match(pgn, /\[Black "Tabiya, 50 nodes"\][^]*1\. Nf3 \w+ \*/);
    assert.doesNotMatch(pgn, /\?/);
    await button(page, "Take back").click();
    await stands(page, "wN", "g1");
  });

  it("drags a piece from the hand, and then its pawn", async () => {
    const page = await explorer.open("games/play?rules=chessplus&nodes=50&moves=K@g1 K@g8");
    await sees(page, "or enter a piece");
    await drag(page, button(page, /^White rook/), square(page, "e1"));
    await sees(page, "Now move the pawn in front of it");
    await drag(page, square(page, "e2"), square(page, "e4"));
    await stands(page, "wR", "e1");
    await stands(page, "wP", "e4");
  });

  it("says what to do at each step of Delay Chess, on a phone", async () => {
    const page = await explorer.open("games/play?rules=delay:delays=opponent&nodes=50&moves=e2e4 %2B1 e7e5", PHONE);
    await inView(page, page.getByText("Your step"));
    await sees(page, "Black has ordered e7–e5. Choose how late it arrives.");
    await inView(page, page.getByLabel("Steps so far"));
    await button(page, "Delay by 2 turns").tap();
    await sees(page, "White delayed Black's order e5 by 2 turns.");
    await page.goto(
      `${explorer.origin}/#/games/play?rules=delay:delays=die&nodes=50&moves=e2e4 %2B1 e7e5 %2B0 d2d4 %2B0`,
    );
    await sees(page, "The die let White's order d4 arrive at once.");
    await sees(page, "Choose the one that goes first");
    await button(page, "Deliver e2–e4").tap();
    await stands(page, "wP", "d4");
  });

  it("draws a new array for each game of Chess960", async () => {
    const starts = new Set();
    for (const seed of [1, 2, 3]) {
      const page = await explorer.open(`games/play?rules=chess960&seed=${seed}`);
      starts.add(await page.locator(".diagram").getAttribute("aria-label"));
    }
    assert.equal(starts.size, 3);
  });

  it("plays every variant against the engine", async () => {
    const page = await explorer.open("games/play?nodes=50&side=black&seed=1");
    for (const { name } of await explorer.json("variants")) {
      await page.getByLabel("Variant").selectOption(name);
      for (let turn = 0, steps = 0; turn < 3; ++turn) {
        await page.locator(".steps > span").nth(steps).waitFor();
        const box = page.getByPlaceholder("or type");
        await box.fill((await box.getAttribute("placeholder")).split(" as ")[1]);
        steps = await page.locator(".steps > span").count();
        await box.press("Enter");
      }
      await sees(page, "Your step");
      const [game] = await explorer.json(
        "evaluate",
        explorer.write("game.pgn", await saved(page, "Save as PGN")),
        "--nodes",
        "1",
      );
      assert.equal(game.rule_set, name);
    }
  });
});
