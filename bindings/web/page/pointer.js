// The mouse, and holding it in flight. A browser gives it only just after a click or a key, and takes it back at Esc.

import { element } from "./cover.js";
import { say } from "./words.js";

/** Some browsers pass on the Esc that frees the pointer, which would close the pause that it opened. */
const SAME_ESCAPE_MS = 150;
/** The pointer jumps when it is caught, and that is not the player steering. */
const SETTLES_MS = 100;

export class Pointer {
  #canvas;
  #tell;
  #hint = element("#hint", HTMLElement);
  #isWanted = false;
  #isLettingGo = false;
  #changedMs = 0;
  #freedMs = -Infinity;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./messages.js").Tell} tell
   * @param {AbortSignal} signal
   */
  constructor(canvas, tell, signal) {
    this.#canvas = canvas;
    this.#tell = tell;
    const options = { signal, passive: false };
    addEventListener("mousemove", (event) => this.#move(event), options);
    addEventListener("mousedown", (event) => this.#click(event, true), options);
    addEventListener("mouseup", (event) => this.#click(event, false), options);
    addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("wheel", (event) => this.#scroll(event), options);
    addEventListener("keydown", (event) => this.#notePress(event), { signal, capture: true });
    document.addEventListener("pointerlockchange", () => this.#noteChange(), options);
  }

  get #isHeld() {
    return document.pointerLockElement === this.#canvas;
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#hint.hidden = true;
    if (isWanted) this.#grab();
    else this.#letGo();
  }

  async #grab() {
    try {
      await this.#canvas.requestPointerLock();
    } catch {
      // The hint asks for a click once the mouse moves.
    }
  }

  #letGo() {
    if (!this.#isHeld) return;
    this.#isLettingGo = true;
    document.exitPointerLock();
  }

  #noteChange() {
    const wasAskedFor = this.#isLettingGo;
    [this.#isLettingGo, this.#changedMs, this.#hint.hidden] = [false, performance.now(), true];
    if (this.#isHeld && !this.#isWanted) this.#letGo();
    if (!this.#isHeld && !wasAskedFor) {
      this.#freedMs = performance.now();
      this.#tell({ kind: "pointerFreed" });
    }
  }

  /** @param {KeyboardEvent} event */
  #notePress(event) {
    if (event.key === "Escape") {
      if (performance.now() - this.#freedMs < SAME_ESCAPE_MS) event.stopImmediatePropagation();
    } else if (this.#isWanted && !this.#isHeld && !event.repeat) {
      this.#grab();
    }
  }

  /** @param {MouseEvent} event */
  #point({ clientX, clientY }) {
    this.#tell({ kind: "hand", gesture: { kind: "pointer", x: clientX / innerWidth, y: clientY / innerHeight } });
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (!this.#isHeld) this.#point(event);
    if (!this.#isWanted || performance.now() - this.#changedMs < SETTLES_MS) return;
    // A mouse that is not held still steers, as far as the edge of the window.
    this.#tell({ kind: "hand", gesture: { kind: "motion", right: event.movementX, down: event.movementY } });
    this.#hint.textContent = say("grab");
    this.#hint.hidden = this.#isHeld;
  }

  /**
   * @param {MouseEvent} event
   * @param {boolean} isDown
   */
  #click(event, isDown) {
    // The mouse's side buttons can be given controls, and must not leave the page.
    if (event.button > 0) event.preventDefault();
    if (!this.#isHeld) this.#point(event);
    // The click still fires, as a page in a frame may never be given the pointer.
    if (isDown && this.#isWanted && !this.#isHeld) this.#grab();
    this.#tell({ kind: "hand", gesture: { kind: "button", button: event.button, isDown } });
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    if (event.ctrlKey) return;
    event.preventDefault();
    const isInLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    this.#tell({ kind: "hand", gesture: { kind: "wheel", down: event.deltaY, isInLines } });
  }
}
