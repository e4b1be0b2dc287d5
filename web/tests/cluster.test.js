import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { MARKUP, button, saved, sees, useExplorer } from "./explorer.js";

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

  it("show a run's progress and its worker, and cancel it", async (test) => {
    explorer.work(test, "--name", MARKUP, "--threads", "1");
    await explorer.run("selfplay", "--games", "100000", "--nodes", "20", "--detach");
    const page = await explorer.open("cluster");
    const row = page.getByRole("row", { name: "Self-play of chess" });
    await sees(row, /of 100,000, .* left/);
    await sees(page.getByRole("row", { name: MARKUP }), "working");
    await button(row, "Cancel").click();
    await sees(row, "cancelled");
    assert.equal((await explorer.json("runs", "list"))[0].state, "cancelled");
  });
});
