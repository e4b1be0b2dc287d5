// Prints the median, 90th percentile and longest milliseconds from a key to the next frame that shows its effect: first for steps
// through the shipped book, then for flipping the board, which asks the server nothing.
import { Explorer, sees } from "./explorer.js";

async function press(key) {
  const shown = () => document.querySelector(".diagram").outerHTML;
  const [before, start] = [shown(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (shown() === before) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

const explorer = new Explorer();
await explorer.start();
try {
  await explorer.run("book", "import", "chessplus", new URL("../../books/chessplus.book", import.meta.url).pathname);
  const page = await explorer.open("book");
  await sees(page, "expected score");
  for (const [there, back] of [
    ["ArrowRight", "ArrowLeft"],
    ["f", "f"],
  ]) {
    const times = [];
    for (let count = 0; count < 100; ++count) {
      await page.waitForTimeout(100);
      times.push(await page.evaluate(press, count % 10 < 5 ? there : back));
    }
    times.sort((a, b) => a - b);
    console.log(times[50].toFixed(0), times[90].toFixed(0), times.at(-1).toFixed(0));
  }
} finally {
  await explorer.stop();
}
