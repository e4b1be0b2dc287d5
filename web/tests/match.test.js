import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  MARKUP,
  PHONE,
  button,
  inView,
  linksAfter,
  saved,
  sees,
  square,
  stands,
  type,
  useExplorer,
} from "./explorer.js";

const OPENED = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1";

describe("a proposal match", () => {
  const explorer = useExplorer();
  const board = (page, number) => page.getByRole("region", { name: `Board ${number}` });
  const linksOf = async (page) => (await linksAfter(page, "Make the links")).slice(0, -1);

  it("is played by two people, each by their own link", async () => {
    const host = await explorer.open("match");
    await host.getByLabel("Name in seat 1").fill(MARKUP);
    await host.getByLabel("Name in seat 2").fill("Second");
    await host.getByLabel("Seconds to choose").fill("600");
    const links = await linksOf(host);
    const [first, second] = [await explorer.stranger(links[0]), await explorer.stranger(links[1])];
    const heard = [];
    second.on("response", (response) => heard.push(response.text().catch(() => "")));

    await first.getByLabel("FEN", { exact: true }).fill(OPENED);
    await button(first, "Seal the proposal").click();
    await sees(second, `${MARKUP} has sealed a proposal`);
    assert.doesNotMatch((await Promise.all(heard)).join(), /4p3/);
    await host.goto(links[0]);
    await sees(host, "somebody else has already taken this seat");

    await button(second, "Seal the proposal").click();
    await sees(second, OPENED);
    await button(first, "Take Black").click();
    await sees(first, "Second is still choosing");
    await button(second, "Take Black").click();

    // Fool's mate, on the second's proposal.
    await board(second, 2).getByPlaceholder("or type").waitFor();
    await square(board(second, 2), "f2").click();
    await square(board(second, 2), "f3").click();
    await type(board(first, 2), "e5");
    await stands(board(second, 2), "bP", "e5");
    await type(board(second, 2), "g4");
    await stands(board(first, 2), "wP", "g4");
    await type(board(first, 2), "Qh4");
    await sees(board(second, 2), "0–1, checkmate");
    assert.equal(await board(second, 1).locator(".clock.running").count(), 1);

    await button(board(first, 1), "Offer a draw").click();
    await button(board(second, 1), "Accept the draw").click();
    await sees(first, `${MARKUP} 1.5 – 0.5 Second: you win`);
    await sees(second, "you lose");
    const pgn = await saved(second, "Save as PGN");
    assert.match(pgn, /1\. f3 e5 2\. g4 Qh4# 0-1/);
    assert.doesNotMatch(pgn, /"[?.]+"/);
    assert.match(pgn, /\[White "Second"\][^]*\[MatchScore "0.5-1.5"\]/);
    const read = await explorer.json("evaluate", explorer.write("match.pgn", pgn), "--nodes", "1");
    assert.equal(read[0].fen, OPENED);
    assert.equal(read.length, 2);
  });

  it("has the engine propose, choose and move, and bars what the policy bars", async () => {
    const host = await explorer.open("match");
    await host.getByLabel("Seat 1", { exact: true }).selectOption("50");
    const [link, ...others] = await linksOf(host);
    assert.deepEqual(others, []);
    const page = await explorer.stranger(link);
    await page.getByLabel("FEN", { exact: true }).fill("rnbqkbnr/pppppppp/8/8/4P3/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    await button(page, "Seal the proposal").click();
    await sees(page, "the policy bars it");
    await button(page, "Standard array").click();
    await button(page, "Seal the proposal").click();
    await button(page, "Take White").click();
    // It takes White in the standard array.
    await board(page, 2).locator(".steps span").first().waitFor();
    for (const number of [1, 2]) {
      await board(page, number).getByPlaceholder("or type").waitFor();
      await button(board(page, number), "Resign").click();
      await sees(board(page, number), "resignation");
    }
    await sees(page, "0 – 2 Tabiya: you lose");
  });

  it("has the options of a match between engines, and fits a phone", async () => {
    const host = await explorer.open("match");
    await host.getByText("Optional rules").click();
    await host.getByLabel("Chooser's time, %").fill("50");
    await host.getByLabel("Chooser's weight").fill("2");
    await host.getByLabel("One board after the other").check();
    await host.getByLabel("Armageddon").check();
    await host.getByLabel("Policy").selectOption("own");
    const links = await linksOf(host);
    const pages = [await explorer.stranger(links[0], PHONE), await explorer.stranger(links[1])];
    const [phone, desk] = pages;
    for (const page of pages) await button(page, "Seal the bid").click();
    for (const [page, bid] of [
      [phone, "80"],
      [desk, "90"],
    ]) {
      await sees(page, "The bids were equal");
      await page.getByLabel("Percent of your time").fill(bid);
      await button(page, "Seal the bid").click();
    }
    await inView(phone, button(phone, "Seal the proposal"));
    for (const page of pages) await button(page, "Seal the proposal").click();
    await inView(phone, phone.getByRole("timer"));
    for (const page of pages) await button(page, "Take Black").click();

    await inView(phone, button(phone, /^Board 1 Your step/));
    await inView(phone, button(phone, /^Board 2 It begins after/));
    await sees(board(desk, 1).getByRole("timer").last(), "4:30");
    await button(board(desk, 1), "Resign").click();
    await button(phone, /^Board 2/).tap();
    await type(board(desk, 2), "e4");
    await stands(board(phone, 2), "wP", "e4");
    await button(board(phone, 2), "Resign").tap();
    await phone.evaluate(() => scrollTo(0, 0));
    await inView(phone, phone.getByText("First player 1 – 1 Second player: you win, by the lower bid"));
  });
});
