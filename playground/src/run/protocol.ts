// What the page and a program's worker say to each other.
import type { Input, Sounds } from "../../../runtime/host/page-types.ts";

/** How much of the output is kept, in UTF-16 units. */
export const OUTPUT_LIMIT = 200_000;

export interface Executable {
  /** The source of the module's bindings. */
  script: string;
  module: Uint8Array<ArrayBuffer>;
}

export interface Snapshot {
  /** Tells the type of the state. */
  type: string;
  bytes: Uint8Array;
}

export interface Start extends Executable {
  kind: "start";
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
}

export interface Piece {
  stream: number;
  text: string;
}

export type Report =
  | { kind: "output"; pieces: Piece[]; followsGap: boolean }
  | { kind: "exited"; status: number }
  | { kind: "library"; exports: string[] }
  | { kind: "game"; isRestored: boolean }
  | { kind: "drawn"; snapshot?: Snapshot; score: bigint; tones: Parameters<Sounds["tone"]>[] }
  | { kind: "failed"; message: string };
