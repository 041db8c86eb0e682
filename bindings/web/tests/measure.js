// Prints the browser's figures: the download, the wait for the menu, and a frame against the desktop's on one thread.
// Usage: FACHODA=target/release/fachoda node bindings/web/tests/measure.js

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { FACHODA, SITE, startBrowser, trial } from "./browser.js";

const PAIRS = 5;
const FRAMES = 400;

const { browser, url, close } = await startBrowser();
console.log(`The module is ${gzipSync(readFileSync(`${SITE}/fachoda_bg.wasm`)).length} bytes gzipped.`);
for (let seed = 1; seed <= PAIRS; seed++) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  await page.goto(url);
  await page.locator("button:enabled").click();
  await page.locator("main").waitFor({ state: "hidden" });
  const menuMs = await page.evaluate(() => performance.now());

  await page.reload();
  const web = await trial(page, "bench", `killemall&drone=90&seed=${seed}`, 1280, 720, FRAMES);
  await context.close();
  const flags = `bench --x 1280 --y 720 --threads 1 --seed ${seed} --frames ${FRAMES} --json`;
  const native = JSON.parse(execFileSync(FACHODA, flags.split(" ")));
  const [ours, theirs] = [web, native].map((result) => result.frame_ms.p50);
  console.log(
    `Menu after ${menuMs.toFixed(0)} ms; a frame takes ${ours} ms against ${theirs}: ${(ours / theirs).toFixed(2)}`,
  );
}
await close();
