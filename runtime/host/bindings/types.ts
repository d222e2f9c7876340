// The types of the pieces that bindings are made of.
//
// Bindings hold only the top-level declarations of this directory's `.js` files that they need. Those are copied into
// `load`, so each instance has its own variables. A declaration starts in the first column, and its name is unique.
import type { Reader, Writer } from "./messages.js";

declare global {
  /** The compiler defines these for run.cjs. */
  var xoPieces: typeof import("./engine.js") & typeof import("./access.js");
  var xoOutput: typeof import("../output.cjs");
}

/** A parameter or result of a wasm function. */
export type Word = number | bigint;
export type Raw = (...words: Word[]) => Word | Word[] | undefined;
export type HostFunction = (...values: unknown[]) => unknown;

export interface Exports extends Record<string, unknown> {
  memory: WebAssembly.Memory;
  _initialize?: () => void;
  _start: () => void;
  xoReserve: (size: number) => number;
  xoRelease: (handle: number) => void;
  xoRun: () => number;
  xoSnapshot: () => [number, number];
  xoRestore: (address: number, size: number) => void;
}

/** The parts of a value, which are still to be written or read. */
export interface Parts {
  /** Used in turn, and then again from the first. */
  codecs: Codec[];
  size: number;
  values: unknown[];
  /** What to call each part in an error, if not by its index. */
  labels?: (string | number)[];
  build?(values: unknown[]): unknown;
}

/** How the values of one type cross. */
export interface Codec<Value = unknown> {
  /** Such as "a string". */
  expected: string;
  accepts(value: unknown): boolean;
  write(writer: Writer, value: Value): Parts | void;
  /** A codec has one of these two. */
  read?(reader: Reader): Value;
  open?(reader: Reader): Parts;
  /** For a type that is passed directly. */
  lower?(value: Value, writer: Writer): Word;
  lift?(word: Word): Value;
  /** For a type that is passed as its bytes, without the size that they have in a message. */
  fromBytes?(bytes: Uint8Array): Value;
  /** For Nil, which is not passed at all. */
  isNil?: boolean;
}

export interface Variant<Value = unknown> {
  /** A function, because a type may contain itself. */
  fields: () => Codec[];
  labels?: (string | number)[];
  split(value: Value): unknown[];
  build(values: unknown[]): Value;
}

/** A constructor's name, the keys of its fields, and their codecs. */
export type Constructor = [name: string, labels: (string | number)[], fields: () => Codec[]];

export interface Signature {
  /** What to call the function in an error. */
  name: string;
  labels: string[];
  parameters: Codec[];
  result: Codec;
}

export type Source = BufferSource | WebAssembly.Module | Response | URL | string;
export type Imports = Record<string, Record<string, unknown> | undefined>;

/** WASI's functions by name. Each gives the number of an error, or zero. */
export type SystemCalls = Record<string, (...words: number[]) => number>;
