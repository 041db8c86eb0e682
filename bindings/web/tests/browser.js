// A static host and a Chromium, for the tests and for `measure.js`.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const SITE = process.env.FACHODA_SITE ?? inProject("target/web");
/** It is the desktop's game, which `scripts/test` builds. */
export const FACHODA = process.env.FACHODA ?? inProject("target/debug/fachoda");
export const FIXTURES = inProject("tests/fixtures");

/** Starts a program, and gives it with the first line that it prints. */
export async function startProgram(program, args, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["pipe", "pipe", "pipe"] });
  const log = [];
  createInterface(child.stderr).on("line", (line) => log.push(line));
  const lines = createInterface(child.stdout);
  const ended = once(child, "exit").then(() => Promise.reject(new Error(`${program} has ended: ${log}`)));
  ended.catch(() => {});
  const [line] = await Promise.race([once(lines, "line"), ended]);
  return { child, line, log };
}

export async function startBrowser() {
  const host = await startProgram("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "-d", SITE, "0"]);
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] }).catch((error) => {
    host.child.kill();
    throw error;
  });
  const close = async () => {
    host.child.kill();
    await browser.close();
  };
  return { browser, url: `http://127.0.0.1:${host.line.match(/port (\d+)/)[1]}/`, close };
}

/** Calls one of the module's own functions, `soak` or `bench`, with an address's flags. */
export async function trial(page, name, query, ...args) {
  await page.locator("button:enabled").waitFor();
  const call = async ([name, query, args]) =>
    (await import("./fachoda.js"))[name]([...new URLSearchParams(query)], ...args);
  return JSON.parse(await page.evaluate(call, [name, query, args]));
}
