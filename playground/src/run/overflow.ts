// Finds the functions that overflowed the stack. Only a build with `-g` knows them, so one is made when it is needed.
import { withSourceLines } from "../../../runtime/host/bindings/engine.js";
import type { Executable, Frame, Start } from "./protocol.ts";
import type { Sandbox } from "./sandbox.ts";

const MOST_CALLS_SHOWN = 6;
const LONGEST_REPLAY_MILLISECONDS = 40_000;

export interface Overflow {
  start: Start;
  /** If it was a game's. */
  frame?: Frame;
  calls: number[];
}

/** Runs the program once more, unseen, for the calls at its overflow. */
function replay(sandbox: Sandbox, start: Start, frame?: Frame): Promise<number[]> {
  const { promise, resolve } = Promise.withResolvers<number[]>();
  const process = sandbox.spawn((report) => {
    if (report.kind === "game" && frame) process.post(frame);
    else if (report.kind !== "output") resolve(report.kind === "overflowed" ? report.calls : []);
  });
  process.post(start);
  setTimeout(resolve, LONGEST_REPLAY_MILLISECONDS, []);
  return promise.finally(() => process.end());
}

/** The lines of a stack trace, with each call that repeats shown once. */
export async function traceOf({ start, frame, calls }: Overflow, debug: Executable, sandbox: Sandbox): Promise<string> {
  // `-g` only adds to the end of a module, except where it keeps Binaryen from merging code.
  const hasSameCode = start.module.every((byte, at) => byte === debug.module[at]);
  const offsets = hasSameCode ? calls : await replay(sandbox, { ...start, ...debug, isLimited: true }, frame);
  const stack = offsets.map((offset) => `\nwasm-function[0]:0x${offset.toString(16)}`).join("");
  const located = withSourceLines(stack, [await WebAssembly.compile(debug.module)]);
  const lines = Array.from(located.matchAll(/at (.+:\d+):\d+\)/g), ([, call]) => `  at ${call})`);
  const repeated = lines.filter((line, at) => lines.indexOf(line) < at);
  return [...new Set(repeated.length > 0 ? repeated : lines)].slice(0, MOST_CALLS_SHOWN).join("\n");
}
