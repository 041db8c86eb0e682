// The keyboard and gamepads.

/** @import { Pad, Tell } from "./messages.js" */

/** `src/app/errands.rs` takes these out of the game's own keys. */
const BROWSERS_KEYS = ["F5", "F11", "F12"];

/** @param {KeyboardEvent} event */
function isTheBrowsers(event) {
  const isAShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return BROWSERS_KEYS.includes(event.key) || isAShortcut;
}

/**
 * @param {Tell} tell
 * @param {AbortSignal} signal
 */
export function listenToKeys(tell, signal) {
  /** @param {KeyboardEvent} event */
  const pass = (event) => {
    const isDown = event.type === "keydown";
    if (isDown && isTheBrowsers(event)) return;
    event.preventDefault();
    const { code, key, repeat: isRepeat, shiftKey: isShifted } = event;
    tell({ kind: "hand", gesture: { kind: "key", code, key, isDown, isRepeat, isShifted } });
  };
  addEventListener("keydown", pass, { signal });
  addEventListener("keyup", pass, { signal });
  addEventListener("paste", (event) => tell({ kind: "pasted", text: event.clipboardData?.getData("text") ?? "" }), {
    signal,
  });
}

/** @returns {Pad[]} */
export function readPads() {
  try {
    return navigator
      .getGamepads()
      .filter((pad) => pad !== null)
      .map(({ index, id, mapping, buttons, axes }) => ({
        index,
        name: id,
        isStandard: mapping === "standard",
        buttons: buttons.map((button) => button.pressed),
        axes: [...axes],
      }));
  } catch {
    // A page in a frame, or on plain http, may be allowed none.
    return [];
  }
}
