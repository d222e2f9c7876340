// Builds bindings in a scratch directory, and loads them.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import v8 from "node:v8";
import vm from "node:vm";
import { assertStatus, type Scratch } from "../runner/harness.ts";

/** The ways to build that every behaviour of the bindings must hold for. */
export const MODES = [
  ["-O0"],
  ["-O2"],
  ["-Oz"],
  ["-O0", "--gc"],
  ["-O2", "--gc"],
  ["-O2", "--split"],
  ["-O0", "--gc", "--split"],
];

/** One for each shape of output, for tests that are slow and do not depend on the level. */
export const SHAPES = [["-Oz"], ["-Oz", "--gc"], ["-Oz", "--split"]];

export type Functions = Record<string, (...values: unknown[]) => unknown>;
export type Load<Exports> = (imports?: object, source?: unknown) => Promise<Exports>;

/** Builds `NAME.gleam` or `NAME.xo` with `--js`, which must say nothing, and gives its `load`. */
export async function bind<Exports = Functions>(scratch: Scratch, file: string, ...flags: string[]) {
  const outcome = await scratch.xo(["build", "--js", "--verify", file, "-o", ".", ...flags]);
  assertStatus(outcome, 0);
  assert.equal(outcome.stderr, "");
  const url = pathToFileURL(scratch.path(file.replace(/^.*\/|\.\w+$/g, "") + ".mjs"));
  // The query makes each build a new module.
  return ((await import(`${url.href}?${crypto.randomUUID()}`)) as { default: Load<Exports> }).default;
}

/** Builds and loads one Gleam module. */
export async function library<Exports = Functions>(scratch: Scratch, source: string, flags: string[], imports = {}) {
  scratch.write("logic.gleam", source);
  return (await bind<Exports>(scratch, "logic.gleam", ...flags))(imports);
}

/** Collects garbage, and lets finalisers run. */
export async function collectGarbage(): Promise<void> {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc") as () => void;
  for (let round = 0; round < 3; round++) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    collect();
  }
}
