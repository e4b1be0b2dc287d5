// A real `tabiya serve` on a database of its own, and headless Chromium. TABIYA is the program.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const MARKUP = "<img src=x onerror=alert(1)>";
export const TLS = Symbol("TLS");
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

export class Explorer {
  scratch = mkdtempSync(join(tmpdir(), "tabiya-"));
  env = { PATH: process.env.PATH, TABIYA_DATA: join(this.scratch, "data") };
  // Scripts' errors, refusals by the content policy, alerts, and requests to anywhere else.
  troubles = [];

  async start(...flags) {
    this.flags = flags;
    await this.serve("127.0.0.1:0");
    this.browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  }

  // By default where it was before. Its token is a new one.
  async serve(http = new URL(this.origin).host) {
    this.server = spawn(process.env.TABIYA, ["serve", "--http", http, ...this.flags], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.ended = once(this.server, "exit");
    [this.address] = await Promise.race([once(createInterface(this.server.stdout), "line"), this.ended]);
    assert.match(String(this.address), /^https?:.*token=/);
    this.origin = new URL(this.address).origin;
    this.token = this.address.split("token=")[1];
  }

  async crash() {
    this.server.kill("SIGKILL");
    await this.ended;
  }

  // The flags for a certificate of its own.
  tls() {
    const [key, certificate] = ["tls.key", "tls.crt"].map((name) => join(this.scratch, name));
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tabiya -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
    return ["--tls-cert", certificate, "--tls-key", key];
  }

  async stop() {
    await this.browser?.close();
    this.server.kill();
    await this.ended;
    rmSync(this.scratch, { recursive: true });
  }

  // A command on the same database.
  async run(...words) {
    return (await promisify(execFile)(process.env.TABIYA, words, { env: this.env, maxBuffer: Infinity })).stdout;
  }

  // A worker, until the test ends.
  work(test, ...flags) {
    const worker = spawn(process.env.TABIYA, ["worker", "--spool", join(this.scratch, "spool"), ...flags], {
      env: this.env,
      stdio: "ignore",
    });
    const ended = once(worker, "exit");
    test.after(() => worker.kill() && ended);
  }

  async json(...words) {
    return (await this.run(...words, "--format", "json"))
      .trim()
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  write(name, contents) {
    writeFileSync(join(this.scratch, name), contents);
    return join(this.scratch, name);
  }

  post(path, body, headers = { Authorization: `Bearer ${this.token}` }) {
    return fetch(`${this.origin}/api/v1/${path}`, { method: "POST", headers, body });
  }

  async ask(path, request, token = this.token) {
    const response = await this.post(path, JSON.stringify(request), { Authorization: `Bearer ${token}` });
    const answer = await response.json();
    assert.ok(response.ok, answer.error);
    return answer;
  }

  // In a browser that has never been here.
  async stranger(url, options = {}) {
    const page = await this.browser.newPage({
      viewport: { width: 1280, height: 900 },
      ignoreHTTPSErrors: true,
      ...options,
    });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.troubles.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && this.troubles.push(message.text()),
    );
    page.on("dialog", (dialog) => (dialog.type() === "confirm" || this.troubles.push("an alert")) && dialog.accept());
    page.on("request", (request) => request.url().startsWith(this.origin) || this.troubles.push(request.url()));
    await page.goto(url);
    return page;
  }

  // Signed in, by the address that the command printed.
  async open(route, options) {
    const page = await this.stranger(this.address, options);
    await page.waitForURL((url) => !url.hash.includes("token"));
    await page.goto(`${this.origin}/#/${route}`);
    return page;
  }
}

// One for the tests of a `describe`, each of which fails on any trouble.
export function useExplorer(...flags) {
  const explorer = new Explorer();
  before(() => explorer.start(...flags.flatMap((flag) => (flag === TLS ? explorer.tls() : flag))));
  afterEach(async () => {
    await Promise.all(explorer.browser.contexts().map((context) => context.close()));
    assert.deepEqual(explorer.troubles.splice(0), []);
  });
  after(() => explorer.stop());
  return explorer;
}

export function button(within, name) {
  return within.getByRole("button", { name, exact: typeof name === "string" });
}

export function square(within, name) {
  return within.locator(`.board [data-square=${name}]`);
}

// Each fails if that does not come about.
export function sees(within, text, options) {
  return within.getByText(text).first().waitFor(options);
}

export function stands(within, piece, name) {
  return square(within, name).locator(`[data-piece=${piece}]`).waitFor();
}

export async function type(within, step) {
  const box = within.getByPlaceholder("or type");
  await box.fill(step);
  await box.press("Enter");
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
  await page.mouse.up();
  // The board takes no click for a moment after a drag.
  await page.waitForTimeout(100);
}

// Those of the seats, and last the spectators'.
export async function linksAfter(page, name) {
  const inputs = page.getByRole("region", { name: "Links" }).locator("input");
  const values = () => inputs.evaluateAll((all) => all.map(({ value }) => value));
  const before = (await values()).at(-1);
  await button(page, name).first().click();
  await page.waitForFunction(
    (old) =>
      [...document.querySelectorAll("[aria-label=Links] input")].some(
        (input, place, all) => place === all.length - 1 && input.value !== old,
      ),
    before,
  );
  return values();
}

// Fails unless all of it is in view without scrolling.
export async function inView(page, locator) {
  await locator.first().waitFor();
  const { x, y, width, height } = await locator.first().boundingBox();
  const screen = page.viewportSize();
  assert.ok(
    x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height,
    `${locator} is at ${x}, ${y}`,
  );
}
