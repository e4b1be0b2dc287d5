import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { button, saved, sees, square, stands, useExplorer } from "./explorer.js";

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
    await square(page, "g1").hover();
    await page.mouse.down();
    const { x, y } = await square(page, "f3").boundingBox();
    await page.mouse.move(x + 30, y + 30, { steps: 8 });
    await page.mouse.up();
    await page.locator(".steps > span").nth(1).waitFor();
    assert.match(await saved(page, "Save as PGN"), /1\. Nf3 \w+ \*/);
    await button(page, "Take back").click();
    await stands(page, "wN", "g1");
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
