// The canvas: its size in the screen's own pixels, its picture, and full screen.

import { element } from "./cover.js";

export class Screen {
  canvas = element("canvas", HTMLCanvasElement);
  /** @type {[number, number]} */
  size = [Math.round(innerWidth * devicePixelRatio), Math.round(innerHeight * devicePixelRatio)];
  #context = this.canvas.getContext("2d", { alpha: false });
  #isFull = false;
  #tell;

  /**
   * @param {import("./messages.js").Tell} tell
   * @param {AbortSignal} signal
   */
  constructor(tell, signal) {
    this.#tell = tell;
    this.canvas.hidden = false;
    this.canvas.focus();
    // Zooming, and moving to another screen, are resizes too.
    addEventListener("resize", () => this.#measure(), { signal });
    document.addEventListener("fullscreenchange", () => this.#report(), { signal });
  }

  #measure() {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.size = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    this.#tell({ kind: "resized" });
  }

  #report() {
    this.#isFull = document.fullscreenElement !== null;
    this.#tell({ kind: "fullScreen", isOn: this.#isFull });
  }

  /** @param {ImageData | undefined} picture */
  show(picture) {
    if (!picture) return;
    if (this.canvas.width !== picture.width || this.canvas.height !== picture.height) {
      [this.canvas.width, this.canvas.height] = [picture.width, picture.height];
    }
    this.#context?.putImageData(picture, 0, 0);
  }

  /** @param {boolean} isFull */
  async fill(isFull) {
    if (isFull === this.#isFull) return;
    this.#isFull = isFull;
    try {
      await (isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen());
      // With this, Esc pauses and keeps the screen. Holding it still leaves.
      if (isFull) await navigator.keyboard?.lock(["Escape"]);
    } catch {
      this.#report();
    }
  }
}
