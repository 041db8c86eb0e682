// The built page in a real Chromium, worked with real keys and a real mouse.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { FACHODA, FIXTURES, startBrowser, startProgram, trial } from "./browser.js";

const { browser, url, close } = await startBrowser();
const home = mkdtempSync(`${tmpdir()}/fachoda-`);
const env = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
const desktop = (...args) => execFileSync(FACHODA, args, { env: { ...process.env, ...env } }).toString();
after(() => close().then(() => rmSync(home, { recursive: true })));

/** Each test has a storage of its own, and fails on any error in the console. */
function testInATab(name, options, body) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 800, height: 450 }, permissions, ...options });
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.setDefaultTimeout(30_000);
    try {
      await body(await context.newPage(), context);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  });
}

const titled = (page, pattern) => page.waitForFunction((it) => new RegExp(it).test(document.title), pattern.source);
const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
const holdsThePointer = (page, isHeld) => page.waitForFunction((it) => !!document.pointerLockElement === it, isHeld);

async function play(page, query = "") {
  await page.goto(url + query);
  await page.locator("button:enabled").click();
  await page.locator("main").waitFor({ state: "hidden" });
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 2);
  }
}

/** Chooses a row of the page that is open. It counts from the end if it is negative. */
const choose = (page, row) => press(page, ...Array(Math.abs(row)).fill(row < 0 ? "ArrowUp" : "ArrowDown"), "Enter");
const PAUSE = { download: -6, link: -5 };

async function openContinue(page) {
  await press(page, "ArrowRight", "ArrowUp", "Enter");
  await titled(page, /Continue/);
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

async function downloadASave(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, PAUSE.download)]);
  const path = `${home}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}

/** Keeps the loudest level that each ear has been sent. */
function overhear() {
  const start = AudioBufferSourceNode.prototype.start;
  window.peaks = [0, 0];
  AudioBufferSourceNode.prototype.start = function (...args) {
    const peakOf = (ear) => Math.max(...this.buffer.getChannelData(ear));
    if (this.context.state === "running") window.peaks = window.peaks.map((peak, ear) => Math.max(peak, peakOf(ear)));
    start.apply(this, args);
  };
}

testInATab("instant action is flown, saved, and resumed after a reload", {}, async (page) => {
  await page.addInitScript(overhear);
  await play(page, "?seed=7");
  await titled(page, /Fachoda: menu/);
  await page.waitForFunction(() => window.peaks.every((peak) => peak > 0.02));
  await page.mouse.click(232, 115);
  await titled(page, /seed 7$/);
  await holdsThePointer(page, true);

  // The autopilot gives way to the keys, which shows that they arrive.
  await press(page, "o");
  await titled(page, /autopilot/);
  await page.keyboard.down("KeyA");
  await titled(page, /seed 7$/);
  await page.keyboard.up("KeyA");
  await page.mouse.move(300, 100, { steps: 10 });
  await page.mouse.down();
  await frames(page, 120);
  await page.mouse.up();

  // This is what the browser does at Esc.
  await page.evaluate(() => document.exitPointerLock());
  await titled(page, /paused/);
  const saved = desktop("check", await downloadASave(page));
  assert.match(saved, /a game saved at .*no mistakes/);

  await play(page);
  await openContinue(page);
  await press(page, "Enter");
  await titled(page, /seed 7, paused/);
  assert.equal(desktop("check", await downloadASave(page)).split(".save")[1], saved.split(".save")[1]);
  await press(page, "Escape");
  await titled(page, /seed 7$/);
});

testInATab("a link starts its battle, on every pixel of a dense screen", { deviceScaleFactor: 2 }, async (page) => {
  await play(page, "?killemall&drone=9&seed=7&spectate&utm_source=chat");
  await titled(page, /seed 7$/);
  await press(page, "Escape");
  await choose(page, PAUSE.link);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${url}?killemall&drone=9&seed=7&spectate`);
  await page.setViewportSize({ width: 900, height: 500 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 1800);
  await press(page, "Digit6");
  await page.waitForFunction(() => document.fullscreenElement);
});

testInATab(
  "a desktop's save and recording open when dropped, and a second tab takes over",
  {},
  async (page, context) => {
    await play(page);
    await drop(page, "battle.rec", readFileSync(`${FIXTURES}/battle-1.rec`));
    await titled(page, /replay/);
    await drop(page, "campaign.save", readFileSync(`${FIXTURES}/campaign-1.save`));
    await titled(page, /paused/);
    const title = await page.title();

    const second = await context.newPage();
    await play(second);
    await page.getByText("runs in another tab").waitFor();
    await openContinue(second);
    await press(second, "Enter");
    await second.waitForFunction((title) => document.title === title, title);
  },
);

testInATab("a gamepad works the menus, and a game goes on with no storage", { locale: "fr-FR" }, async (page) => {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { index: 0, id: "Pad", mapping: "standard", buttons, axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [window.pad, null];
    indexedDB.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await play(page);
  await page.evaluate(() => (window.pad.buttons[0].pressed = true));
  await titled(page, /Guerre/);
});

testInATab("an invitation in a link joins a desktop's server, after asking", {}, async (page) => {
  const serve = ["serve", "--drone", "9", "--seed", "5", "--listen", "127.0.0.1:0", "--seconds", "120"];
  const { child, line, log } = await startProgram(FACHODA, serve, env);
  const logs = async (pattern) => {
    while (!log.some((line) => pattern.test(line))) {
      assert.equal(child.exitCode, null, `${pattern} is not in ${log}`);
      await sleep(50);
    }
  };
  try {
    await play(page, `?name=Visitor#join=${line}`);
    await titled(page, /Join/);
    await frames(page, 90);
    assert.ok(!log.some((line) => line.includes("Visitor")));
    await press(page, "Enter");
    await titled(page, /seed 5, menu/);
    await press(page, "Enter");
    await titled(page, /seed 5$/);
    await press(page, "Backslash", "h", "i", "Enter");
    await logs(/Visitor.*hi$/);
  } finally {
    child.kill();
  }
});

testInATab("a soak has the desktop's state hash", {}, async (page) => {
  await page.goto(url);
  for (const flags of ["killemall&drone=90&seed=3&realism=full", "war&seed=4&weather=storm&country=alpine"]) {
    const words = flags.split("&").map((flag) => `--${flag}`);
    const native = JSON.parse(desktop("soak", ...words, "--seconds", "120", "--json"));
    assert.equal((await trial(page, "soak", flags, 120)).state_hash, native.state_hash);
  }
});
