// These are the types of `src/browser/messages.rs`, which says what each means.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Piece {
  path: string;
  offset: number;
  bytes: Bytes;
  writtenMs: number;
}

export interface Start {
  page: string;
  flags: [string, string][];
  pieces: Piece[];
  secret: number[];
  chance: number;
  prefersFrench: boolean;
  hasTransport: boolean;
}

export interface Pad {
  index: number;
  name: string;
  isStandard: boolean;
  buttons: boolean[];
  axes: number[];
}

export type Gesture =
  | { kind: "key"; code: string; key: string; isDown: boolean; isRepeat: boolean; isShifted: boolean }
  | { kind: "button"; button: number; isDown: boolean }
  | { kind: "pointer"; x: number; y: number }
  | { kind: "motion"; right: number; down: number }
  | { kind: "wheel"; down: number; isInLines: boolean };

export type WireNews = { kind: "datagram" | "stream"; bytes: Bytes } | { kind: "unreached" | "closed" };

export type GameEvent =
  | { kind: "hand"; gesture: Gesture }
  | { kind: "pads"; pads: Pad[] }
  | { kind: "pointerFreed" | "resized" | "hidden" | "leaving" }
  | { kind: "focus"; focused: boolean }
  | { kind: "fullScreen"; isOn: boolean }
  | { kind: "pasted"; text: string }
  | { kind: "noClipboard" | "noSounds"; reason: string }
  | { kind: "dropped"; name: string; bytes: Bytes }
  | { kind: "notStored"; paths: string[]; isFull: boolean }
  | { kind: "sounds"; zip: Bytes }
  | { kind: "wire"; wire: number; news: WireNews };

export type GameRequest =
  | { kind: "show"; title: string; wantsMouse: boolean; fullscreen: boolean; isFrench: boolean }
  | { kind: "store"; removed: string[]; pieces: Piece[] }
  | { kind: "copy"; text: string }
  | { kind: "paste" | "pickFile" }
  | { kind: "download"; name: string; bytes: Bytes }
  | { kind: "connect"; wire: number; url: string; fingerprint: Bytes }
  | { kind: "send"; wire: number; isDatagram: boolean; bytes: Bytes }
  | { kind: "hangUp"; wire: number };

export type Tell = (event: GameEvent) => void;

declare global {
  interface Navigator {
    /** Only Chromium has it. */
    keyboard?: { lock(codes: string[]): Promise<void> };
  }
  interface WebTransportDatagramDuplexStream {
    createWritable?(): WritableStream;
  }
}
