// What the page and a program's worker say to each other.
import type { Input, Sounds } from "../../../runtime/host/page-types.ts";
import type { Output } from "./output/tail.ts";

/** How many bytes a run may allocate, unless the user asked for it with Run. */
export const MEMORY_LIMIT = 1 << 30;

export interface Executable {
  /** The source of the module's bindings. */
  script: string;
  module: Uint8Array<ArrayBuffer>;
  isCommand: boolean;
}

export interface Snapshot {
  /** Tells the type of the state. */
  type: string;
  bytes: Uint8Array;
}

export interface Start extends Executable {
  kind: "start";
  isLimited: boolean;
  /** A game goes on from here, if its state has the same type. */
  snapshot?: Snapshot;
  score: bigint;
}

/** Asks a game for a picture. It first returns to the snapshot, and then advances by the seconds, if they are given. */
export interface Frame {
  kind: "frame";
  snapshot?: Snapshot;
  seconds?: number;
  input: Input;
  width: number;
  height: number;
  /** Those that this worker has not had yet. */
  images: [file: string, image: ImageBitmap][];
}

export interface Drawn {
  kind: "drawn";
  snapshot?: Snapshot;
  score: bigint;
  tones: Parameters<Sounds["tone"]>[];
  sounds: Parameters<Sounds["sound"]>[];
  /** The images that were drawn for the first time, and that the worker lacks. */
  wanted: string[];
}

export type Report =
  | { kind: "output"; output: Output }
  | { kind: "exited"; status: number }
  | { kind: "library"; exports: string[] }
  | { kind: "game"; isRestored: boolean }
  | Drawn
  | { kind: "failed"; message: string }
  | { kind: "over limit" }
  /** With the offsets in the module of the innermost calls. */
  | { kind: "overflowed"; calls: number[] };
