// Runs the game: steps it for each frame, shows its pictures, and carries out what it asks for.

import { showEnd } from "./cover.js";
import { copy, download, listenForFiles, paste, pickFile } from "./errands.js";
import { listenToKeys, readPads } from "./hands.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Wire } from "./wire.js";
import { speak } from "./words.js";

/** @import { GameEvent, GameRequest } from "./messages.js" */

/** A hidden tab gets no frames, and a server must still hear from it this often. */
const UNSEEN_STEP_MS = 100;

export class Player {
  /** @type {import("./fachoda.js").Game | undefined} */
  #game;
  #store;
  #screen;
  #pointer;
  /** @type {Map<number, Wire>} */
  #wires = new Map();
  #steppedMs = 0;
  #listening = new AbortController();

  /**
   * @param {import("./fachoda.js").Game} game
   * @param {import("./store.js").Store} store
   */
  constructor(game, store) {
    const { signal } = this.#listening;
    this.#game = game;
    this.#store = store;
    this.#screen = new Screen(this.tell, signal);
    this.#pointer = new Pointer(this.#screen.canvas, this.tell, signal);
    listenToKeys(this.tell, signal);
    listenForFiles(this.tell, signal);
    addEventListener("focus", () => this.tell({ kind: "focus", focused: true }), { signal });
    addEventListener("blur", () => this.tell({ kind: "focus", focused: false }), { signal });
    document.addEventListener("visibilitychange", () => this.#noteVisibility(), { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    store.onTakenOver = () => {
      this.#leave();
      showEnd("moved");
    };
    const timer = setInterval(() => this.#stepIfUnseen(), UNSEEN_STEP_MS);
    signal.onabort = () => clearInterval(timer);
    this.#frame();
  }

  /** @param {GameEvent} event */
  tell = (event) => {
    this.#call((game) => game.tell(event));
    // The browser slows a hidden tab's timers, but not its packets.
    if (event.kind === "wire") this.#stepIfUnseen();
  };

  /**
   * After a panic the module cannot be called again.
   * @param {(game: import("./fachoda.js").Game) => void} work
   */
  #call(work) {
    try {
      if (this.#game) work(this.#game);
    } catch (error) {
      this.#stop();
      showEnd("broken", error);
    }
  }

  #frame = () => {
    if (!this.#game) return;
    requestAnimationFrame(this.#frame);
    this.tell({ kind: "pads", pads: readPads() });
    this.#call((game) => this.#screen.show(game.step(...this.#screen.size, devicePixelRatio)));
    this.#serve();
  };

  #stepIfUnseen() {
    if (document.hidden && performance.now() - this.#steppedMs > UNSEEN_STEP_MS / 2) {
      this.#call((game) => game.stepUnseen());
      this.#serve();
    }
  }

  #noteVisibility() {
    this.tell(document.hidden ? { kind: "hidden" } : { kind: "focus", focused: document.hasFocus() });
    this.#call((game) => game.stepUnseen());
    this.#serve();
  }

  #leave() {
    this.tell({ kind: "leaving" });
    // This step silences it.
    this.#call((game) => game.stepUnseen());
    this.#serve();
    this.#call((game) => game.free());
    this.#stop();
  }

  #stop() {
    this.#game = undefined;
    this.#pointer.want(false);
    this.#listening.abort();
    this.#wires.forEach((wire) => wire.hangUp());
  }

  #serve() {
    this.#steppedMs = performance.now();
    this.#call((game) => game.takeRequests().forEach(this.#carryOut));
  }

  /** @param {GameRequest} request */
  #carryOut = (request) => {
    switch (request.kind) {
      case "show":
        document.title = request.title;
        speak(request.isFrench);
        // The pointer comes first, as full screen uses up the click that allows both.
        this.#pointer.want(request.wantsMouse);
        return this.#screen.fill(request.fullscreen);
      case "store":
        return this.#store.write(request.removed, request.pieces).catch((error) => {
          const paths = request.pieces.map((piece) => piece.path);
          this.tell({ kind: "notStored", paths, isFull: error?.name === "QuotaExceededError" });
        });
      case "copy":
        return copy(request.text, this.tell);
      case "paste":
        return paste(this.tell);
      case "pickFile":
        return pickFile(this.tell);
      case "download":
        return download(request.name, request.bytes);
      case "connect": {
        const { wire, url, fingerprint } = request;
        return this.#wires.set(wire, new Wire(url, fingerprint, (news) => this.tell({ kind: "wire", wire, news })));
      }
      case "send":
        return this.#wires.get(request.wire)?.send(request.bytes, request.isDatagram);
      case "hangUp":
        this.#wires.get(request.wire)?.hangUp();
        return this.#wires.delete(request.wire);
    }
  };
}
