import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, it } from "node:test";
import { button, sees, useExplorer } from "./explorer.js";

const SUBMIT = '{"spec": {"evaluate": {"nodes": 1}}}\n{"batch": {"positions": [{"fen": "startpos"}]}}\n{"end": true}';

describe("the JSON API", () => {
  const explorer = useExplorer();
  const runs = async () => (await explorer.json("runs", "list")).length;

  it("changes nothing without a good token", async () => {
    const worker = (await explorer.run("tokens", "create", "--role", "worker")).trim();
    for (const [status, headers] of [
      [401, {}],
      [401, { Authorization: "Bearer tabiya_0" }],
      [403, { Authorization: `Bearer ${worker}` }],
    ]) {
      for (const [path, body] of [
        ["Runs/Submit", SUBMIT],
        ["Runs/List", "{}"],
        ["shipped", "{}"],
        ["Cluster/CreateToken", '{"role": "ROLE_ADMIN"}'],
      ])
        assert.equal((await explorer.post(path, body, headers)).status, status, path);
    }
    assert.equal(await runs(), 0);
    await sees(await explorer.stranger(explorer.origin), "Sign in");
  });

  it("compresses with gzip, since Brotli would take longer than it saves", async () => {
    const { headers } = await fetch(`${explorer.origin}/main.js`, { headers: { "Accept-Encoding": "gzip, br" } });
    assert.equal(headers.get("Content-Encoding"), "gzip");
  });

  it("changes nothing for a page of another origin, even with a token", async (test) => {
    const other = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
    test.after(() => other.close());
    await once(other, "listening");
    const origin = `http://127.0.0.1:${other.address().port}`;
    const page = await explorer.open("cluster");
    await page.goto(origin);
    assert.deepEqual(explorer.troubles.splice(0), [`${origin}/`]);
    await page.evaluate(
      async ([url, body, token]) => {
        await fetch(url, { method: "POST", body, mode: "no-cors", credentials: "include" });
        await fetch(url, { method: "POST", body, headers: { Authorization: `Bearer ${token}` } }).catch(
          () => undefined,
        );
      },
      [`${explorer.origin}/api/v1/Runs/Submit`, SUBMIT, explorer.token],
    );
    const from = (Origin) =>
      explorer.post("Runs/Submit", SUBMIT, { Origin, Authorization: `Bearer ${explorer.token}` });
    assert.equal((await from(origin)).status, 403);
    assert.equal(await runs(), 0);
    assert.equal((await from(explorer.origin)).status, 200);
    assert.equal(await runs(), 1);
  });

  it("asks before a link signs somebody else in", async () => {
    const other = (await explorer.run("tokens", "create", "--role", "user", "--name", "club")).trim();
    const page = await explorer.open("games");
    const owner = (name) => page.locator("header").getByRole("link", { name, exact: true }).waitFor();
    await owner("local");
    for (const [answer, name] of [
      ["dismiss", "local"],
      ["accept", "club"],
    ]) {
      page.removeAllListeners("dialog");
      const asked = page.waitForEvent("dialog");
      await page.goto(`${explorer.origin}/#/games?token=${other}`);
      assert.equal((await asked).message(), "Sign in as club, in place of local?");
      await (await asked)[answer]();
      await owner(name);
    }
  });

  it("names the fault in a bad request", async () => {
    for (const [path, body, status, error] of [
      ["Runs/Get", '{"run": 99}', 404, /99/],
      ["Runs/Get", '{"nur": 1}', 400, /nur/],
      ["Runs/Get", "[", 400, /JSON/],
      ["Work/Attend", "{}", 404, /no method/],
      ["Boards/Show", '{"steps": "e5"}', 400, /e5/],
    ]) {
      const response = await explorer.post(path, body);
      assert.equal(response.status, status, body);
      assert.match((await response.json()).error, error);
    }
  });

  it("takes a long body with curl's default type", async () => {
    const headers = { Authorization: `Bearer ${explorer.token}`, "Content-Type": "application/x-www-form-urlencoded" };
    assert.equal((await explorer.post("Boards/Show", `{${" ".repeat(20_000)}}`, headers)).status, 200);
  });
});

describe("the public view", () => {
  const explorer = useExplorer("--public");

  it("shows just what is published, and changes nothing", async () => {
    for (const name of ["open", "secret"])
      await explorer.run(
        "book",
        "grow",
        name,
        "--variant",
        "chess",
        "--positions",
        "3",
        "--nodes",
        "50",
        "--games",
        "0",
      );
    await explorer.run("book", "publish", "open");
    const page = await explorer.stranger(explorer.origin);
    await sees(page, "White's expected score");
    assert.deepEqual(await page.getByLabel("Book").locator("option").allTextContents(), ["open (3 positions)"]);
    assert.equal(await button(page, "Grow here").count(), 0);
    assert.equal((await explorer.post("Runs/ShowBook", '{"book": "secret"}', {})).status, 404);
    for (const path of [
      "Runs/Submit",
      "Runs/Delete",
      "Tables/Create",
      "Boards/Reply",
      "Cluster/ListWorkers",
      "shipped",
    ])
      assert.equal((await explorer.post(path, "{}", {})).status, 401, path);
  });

  it("fits a phone on every page, in the system's theme", async () => {
    await explorer.run("selfplay", "--games", "1", "--nodes", "20");
    const page = await explorer.open("", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    for (const [route, text] of [
      ["book", "expected score"],
      ["proposals/judge", "allowed"],
      ["proposals/sheet", "Arbiter"],
      ["match", "Seat 1"],
      ["match/game", "Your name"],
      ["match/events", "A new event"],
      ["book/drill?book=open", "What is your step"],
      ["games", "Game 1"],
      ["games/replay?run=3&game=1", "Play on"],
      ["games/play", "Your step"],
      ["cluster", "Self-play"],
    ]) {
      await page.goto(`${explorer.origin}/#/${route}`);
      await sees(page, text);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, route);
    }
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  });
});
