import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { TLS, button, linksAfter, sees, stands, type, useExplorer } from "./explorer.js";

describe("nothing is lost, over TLS", () => {
  const explorer = useExplorer(TLS);
  const seated = async (minutes = "10") => {
    const host = await explorer.open("match/game");
    await host.getByLabel("You play").selectOption({ label: "White" });
    await host.getByLabel("Minutes each").fill(minutes);
    await host.getByLabel("Seconds a move").fill("0");
    const links = await linksAfter(host, "Make the links");
    assert.match(links[0], /^https:/);
    return [await explorer.stranger(links[0]), await explorer.stranger(links[1]), host];
  };
  const failOnce = (page, method) => page.route(`**/${method}`, (route) => route.abort(), { times: 1 });
  const recovers = (page) => page.getByRole("alert").waitFor({ state: "detached" });
  const secondsOf = async (clock) =>
    (await clock.textContent()).split(":").reduce((minutes, seconds) => 60 * minutes + Number(seconds));

  it("when a request fails in a game against the engine", async () => {
    const page = await explorer.open("games/play?nodes=50");
    await sees(page, "Your step");
    for (const method of ["Boards/Show", "Boards/Reply"]) await failOnce(page, method);
    await type(page, "e4");
    await sees(page, "does not answer");
    await page.locator(".steps > span").nth(1).waitFor();
    await recovers(page);
  });

  it("when a step, or the answer to one, does not arrive", async () => {
    const [white, black] = await seated();
    await failOnce(white, "Tables/Act");
    await failOnce(black, "Boards/Show");
    await type(white, "e4");
    await stands(black, "wP", "e4");
    await black.route("**/Tables/Act", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await type(black, "e5");
    await stands(white, "bP", "e5");
    await type(white, "Nf3");
    await type(black, "Nc6");
    await stands(white, "bN", "c6");
    assert.equal(await black.getByRole("alert").count(), 0);
  });

  it("when the server dies in a game, which costs nobody any time", async () => {
    const [white, black] = await seated("1");
    await type(white, "e4");
    await stands(black, "wP", "e4");
    const clock = black.locator(".clock.running");
    await explorer.crash();
    await sees(black, "does not answer");
    const before = await secondsOf(clock);
    await black.waitForTimeout(8000);
    await explorer.serve();
    await recovers(black);
    assert.ok((await secondsOf(clock)) > before - 6);
    await type(black, "e5");
    await stands(white, "bP", "e5");

    await explorer.crash();
    await button(black, "Resign").click();
    await button(black, "Resigning…").waitFor();
    await explorer.serve();
    await sees(white, "1–0, resignation");
    await recovers(black);
  });

  it("but a clock runs on if both players have just left", async () => {
    const [white, black, host] = await seated("0.1");
    await sees(white, "Your step");
    for (const page of [white, black]) await page.close();
    await sees(host.getByRole("row").first(), "Friend wins");
  });

  it("when a link is mislaid, and a wrong link or token is named", async () => {
    const [white, black, host] = await seated();
    await type(white, "e4");
    await host.reload();
    const [again] = await linksAfter(host, "Show the links");
    await white.goto(again);
    await stands(white, "wP", "e4");
    await black.goto(again);
    await sees(black, "already taken this seat");
    await black.goto(again.slice(0, -1));
    await sees(black, "This link is incomplete");
    await black.goto(explorer.origin);
    await black.getByLabel("Token").fill("tabiya_0");
    await button(black, "Sign in").click();
    await sees(black, "That token signs nobody in");
  });

  it("when the page of a verdict is reloaded", async () => {
    const page = await explorer.open("proposals/judge");
    await page.getByLabel("Candidates").selectOption("many");
    await page.locator("textarea").fill('r3k3/ppp5/8/8/8/8/PPP5/R2RK3 w - - id "A rook up";');
    await sees(page, "1 of 1 allowed");
    await button(page, "Judge it").click();
    await page.waitForURL(/run=/);
    await page.reload();
    await sees(page.locator(".proposal", { hasText: "A rook up" }), "Favours White");
  });

  it("when a new game is begun by mistake, and that game borrows no position", async () => {
    const page = await explorer.open("games/play?nodes=50&fen=4k3/p7/8/8/8/8/P7/R3K3 w - - 0 1");
    await type(page, "a4");
    await page.locator(".steps > span").nth(1).waitFor();
    page.removeAllListeners("dialog");
    for (const act of [
      () => button(page, "New game").click(),
      () => page.getByLabel("Variant").selectOption("delay"),
    ]) {
      const asked = new Promise((resolve) => page.once("dialog", (dialog) => resolve(dialog.dismiss())));
      await act();
      await asked;
    }
    await page.getByRole("link", { name: "Stored games" }).click();
    await page.getByRole("link", { name: "Play the engine" }).click();
    await page.getByRole("link", { name: "Go on with your unfinished game" }).click();
    await stands(page, "wP", "a4");
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "New game").click();
    await stands(page, "wQ", "d1");
  });
});
