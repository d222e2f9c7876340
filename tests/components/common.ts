// Builds a component in a scratch directory, and instantiates it in this process.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { assertStatus, type Scratch } from "../runner/harness.ts";
import { transpile } from "../runner/jco.ts";

export type Functions = Record<string, (...values: unknown[]) => unknown>;

type Instantiate = (
  load: (name: string) => WebAssembly.Module,
  imports: object,
  instantiate: (module: WebAssembly.Module, imports: WebAssembly.Imports) => WebAssembly.Instance,
) => Record<string, Functions>;

/** Builds `out.wasm`, which must say nothing. */
export async function build(scratch: Scratch, file: string, source: string, ...flags: string[]): Promise<void> {
  scratch.write(file, source);
  const outcome = await scratch.xo(["build", "--component", "--verify", file, "-o", "out.wasm", ...flags]);
  assertStatus(outcome, 0);
  assert.equal(outcome.stderr, "");
}

/** Gives the exported interfaces of `out.wasm`, and the size of its memory. */
export async function instantiate(scratch: Scratch, imports: object = {}) {
  const script = await transpile(scratch, "sync");
  // The query makes each build a new module.
  const made = (await import(`${pathToFileURL(script).href}?${crypto.randomUUID()}`)) as { instantiate: Instantiate };
  const memories: WebAssembly.Memory[] = [];
  const exports = made.instantiate(
    (name) => new WebAssembly.Module(fs.readFileSync(path.join(path.dirname(script), name))),
    imports,
    (module, given) => {
      const instance = new WebAssembly.Instance(module, given);
      memories.push(...Object.values(instance.exports).filter((each) => each instanceof WebAssembly.Memory));
      return instance;
    },
  );
  return { exports, memorySize: () => memories[0].buffer.byteLength };
}
