// Loads the game, and starts it at a click, which is also what lets a page make sound.

import { fetchModule, hideCover, showEnd, showLoading, showMessage, waitForClick } from "./cover.js";
import init, { Game } from "./fachoda.js";
import { Player } from "./player.js";
import { Store } from "./store.js";
import { say, speak } from "./words.js";

const flags = [location.search, location.hash.slice(1)].flatMap((part) => [...new URLSearchParams(part)]);
const prefersFrench = navigator.language.startsWith("fr");

/** @returns {Promise<import("./messages.js").GameEvent>} */
async function fetchSounds() {
  try {
    const response = await fetch("sounds.zip");
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    return { kind: "sounds", zip: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    return { kind: "noSounds", reason: `sounds.zip: ${error}` };
  }
}

async function start() {
  speak(prefersFrench || flags.some(([name]) => name === "french"));
  showLoading();
  await init({ module_or_path: fetchModule("fachoda_bg.wasm") });
  const sounds = fetchSounds();
  await waitForClick("play");

  const store = await Store.open(() => showMessage(say("blocked")));
  /** @type {import("./messages.js").Start} */
  const surroundings = {
    page: location.origin + location.pathname,
    flags,
    pieces: await store.readAll(),
    secret: [...crypto.getRandomValues(new Uint8Array(32))],
    chance: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
    prefersFrench,
    hasTransport: "WebTransport" in window,
  };
  const player = new Player(new Game(surroundings), store);
  hideCover();

  // Unpacking the sounds takes a moment, so the first picture is shown before that.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  player.tell(await sounds);
}

// An invitation that is pasted over this page's address changes only the hash.
addEventListener("hashchange", () => location.reload());
start().catch((error) => showEnd("unloadable", error));
