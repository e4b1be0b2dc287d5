import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { MARKUP, PHONE, button, inView, saved, sees, useExplorer } from "./explorer.js";

describe("studies and the cluster", () => {
  const explorer = useExplorer("--threads", "1");

  it("name a command while they are empty", async () => {
    await sees(await explorer.open("studies"), "tabiya study run");
    await sees(await explorer.open("cluster"), "tabiya selfplay");
  });

  it("show a report, whose title stays text, with its CSV and its games", async () => {
    await explorer.run(
      "study",
      "run",
      explorer.write("tiny.toml", `title = "${MARKUP}"\nrule_sets = ["chess", "balanced"]\nnodes = 20\ngames = 16\n`),
    );
    const page = await explorer.open("studies");
    const report = page.frameLocator(".report");
    await report.getByRole("heading", { name: MARKUP }).waitFor();
    assert.equal(await report.locator("svg").count(), 4);
    assert.equal(
      await saved(page, "Save the games as CSV"),
      await explorer.run("study", "report", "tiny", "--format", "csv"),
    );
    await page.getByRole("link", { name: "Replay its games" }).click();
    await page.getByRole("link", { name: "Game 25" }).waitFor();
  });

  it("keep to the report that is being read, in the page's theme and width", async () => {
    const page = await explorer.open("studies", { ...PHONE, colorScheme: null });
    const report = page.frameLocator(".report");
    await report.getByRole("heading", { name: MARKUP }).waitFor();
    await explorer.run("study", "run", explorer.write("later.toml", `rule_sets = ["chess"]\nnodes = 20\ngames = 2\n`));
    await page.getByLabel("Study").locator("option").nth(1).waitFor({ state: "attached" });
    await report.getByRole("heading", { name: MARKUP }).waitFor();
    for (const chart of await report.locator("svg").all()) assert.ok((await chart.boundingBox()).width <= 370);
    await button(page, "Use the dark theme").tap();
    const colour = () => report.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
    for (let tries = 0; (await colour()) !== "rgb(38, 36, 33)"; await page.waitForTimeout(100))
      assert.ok(++tries < 100);
  });

  it("show the games that an unfinished study has, and weigh its work by the budgets", async () => {
    const file = explorer.write("slow.toml", `rule_sets = ["chess"]\nnodes = [20, 6000]\ngames = [4, 200]\n`);
    const [{ run }] = await explorer.json("study", "run", file, "--detach");
    const rows = async () =>
      (await explorer.run("export", String(run), "--format", "csv")).trim().split("\n").length - 1;
    while ((await rows()) < 6 || !(await explorer.ask("Runs/Get", { run })).done);
    await explorer.ask("Runs/Pause", { run });
    const { done, total, progress } = await explorer.ask("Runs/Get", { run });
    assert.ok(progress < done / total / 4, progress);
    const page = await explorer.open("studies");
    await sees(page.frameLocator(".report"), /Unfinished: ([6-9]|\d{2,}) of \d+ games/);
    await sees(page.locator(".progress"), `${await rows()} of ${total}`);
    assert.ok((await saved(page, "Save the games as CSV")).trim().split("\n").length - 1 > done);
  });

  it("show a run's progress and its worker, and cancel it", async (test) => {
    explorer.work(test, "--name", MARKUP, "--threads", "1");
    await explorer.run("selfplay", "--games", "100000", "--nodes", "20", "--detach");
    const page = await explorer.open("cluster", PHONE);
    const row = page.getByRole("row", { name: "Self-play of chess" });
    await sees(row, /of 100,000, .* left/);
    await sees(page.getByRole("row", { name: MARKUP }), "working");
    await inView(page, button(row, "Cancel"));
    await button(row, "Cancel").click();
    await sees(row, "cancelled");
    const [{ run, state, done }] = await explorer.json("runs", "list");
    assert.equal(state, "cancelled");
    assert.equal((await explorer.json("export", String(run))).length, done);
    await sees(row, `${done.toLocaleString("en")} of 100,000`);
  });
});
