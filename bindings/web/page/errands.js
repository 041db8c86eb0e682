// Files and text on their way in and out.

/** @import { Bytes, Tell } from "./messages.js" */

/** The game's limit is 256 MB, and one byte more is enough for it to say so. */
const MOST_READ = (256 << 20) + 1;

/**
 * @param {File | undefined} file
 * @param {Tell} tell
 */
async function open(file, tell) {
  if (!file) return;
  // A folder cannot be read, and is refused like any file that holds no game.
  const bytes = await file
    .slice(0, MOST_READ)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  tell({ kind: "dropped", name: file.name, bytes: new Uint8Array(bytes) });
}

/**
 * @param {Tell} tell
 * @param {AbortSignal} signal
 */
export function listenForFiles(tell, signal) {
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const drop = async (event) => {
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) await open(file, tell);
  };
  addEventListener("drop", drop, { signal });
}

/** @param {Tell} tell */
export function pickFile(tell) {
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".save,.rec" });
  picker.onchange = () => open(picker.files?.[0], tell);
  picker.click();
}

/**
 * @param {string} name
 * @param {Bytes} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @param {Tell} tell
 */
export async function copy(text, tell) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain http has no clipboard, but can show text to be copied by hand.
    if (prompt("Ctrl+C", text) === null) tell({ kind: "noClipboard", reason: text });
  }
}

/** @param {Tell} tell */
export async function paste(tell) {
  try {
    tell({ kind: "pasted", text: await navigator.clipboard.readText() });
  } catch (error) {
    tell({ kind: "noClipboard", reason: String(error) });
  }
}
