// What shows before the game and after it: the picture, the loading bar and the one button.

import { say } from "./words.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

const cover = element("main", HTMLElement);
const button = element("button", HTMLButtonElement);
const bar = element("progress", HTMLProgressElement);
const message = element("#message", HTMLElement);

export function showLoading() {
  for (const phrase of /** @type {const} */ (["pitch", "needs", "licences"])) {
    element(`#${phrase}`, HTMLElement).textContent = say(phrase);
  }
  button.textContent = say("loading");
}

/**
 * Moves the bar as the module comes, while the browser compiles it.
 * @param {string} url
 */
export async function fetchModule(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(bytes, onwards) {
      bar.value += bytes.length;
      onwards.enqueue(bytes);
    },
  });
  // Not every host knows this type.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/**
 * @param {import("./words.js").Phrase} label
 * @returns {Promise<void>}
 */
export function waitForClick(label) {
  bar.className = "done";
  button.textContent = say(label);
  button.disabled = false;
  button.focus();
  return new Promise((resolve) => {
    button.onclick = () => {
      button.disabled = true;
      resolve();
    };
  });
}

/** @param {string} text */
export function showMessage(text) {
  message.textContent = text;
}

export function hideCover() {
  cover.hidden = true;
}

/**
 * @param {import("./words.js").Phrase} phrase
 * @param {unknown} [cause]
 */
export async function showEnd(phrase, cause) {
  showLoading();
  showMessage(cause ? `${say(phrase)} (${cause})` : say(phrase));
  cover.hidden = false;
  await waitForClick("again");
  location.reload();
}
