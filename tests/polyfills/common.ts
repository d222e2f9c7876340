// The modules in packages/ declare the foreign functions of the packages that have bundled polyfills, and no more.
import path from "node:path";
import { assertStatus, type Scratch } from "../runner/harness.ts";
import { compiler, execute, nativeCompiler, type Options, type Outcome } from "../runner/process.ts";
import { buildWeb, COMMAND } from "../web/support.ts";

export interface Target {
  name: string;
  compiler: string;
  flags: string[];
  /** Builds the compiler, if `./dev test` has not. */
  prepare?: () => Promise<unknown>;
}

export const PACKAGES = path.join(import.meta.dirname, "packages");

export const LINEAR: Target = { name: "linear", compiler, flags: ["-O0"] };
export const NATIVE: Target = { name: "native", compiler: nativeCompiler, flags: ["-O0"] };
export const PACKAGE_VM: Target = { name: "npm vm", compiler: COMMAND, flags: ["--vm"], prepare: buildWeb };
export const TARGETS = [LINEAR, { name: "gc", compiler, flags: ["--gc", "-O2"] }, NATIVE];

function compileArguments(target: Target, program: string): string[] {
  const source = path.join(import.meta.dirname, "programs", `${program}.xo`);
  return [source, "-I", PACKAGES, "--check-leaks", ...target.flags];
}

/** The words that run a program of programs/, up to its own arguments. */
export function command(target: Target, program: string): string[] {
  return [target.compiler, "run", ...compileArguments(target, program), "--"];
}

export function inScratch(scratch: Scratch, words: string[], options: Options = {}): Promise<Outcome> {
  const env = { XO_CACHE_DIR: scratch.path("cache"), WASMER_DIR: scratch.path("wasmer"), ...options.env };
  return execute(words[0], words.slice(1), { cwd: scratch.directory, ...options, env });
}

/** Runs a shell script, in which `"$@"` is the words. */
export function inShell(scratch: Scratch, script: string, words: string[]): Promise<Outcome> {
  return inScratch(scratch, ["bash", "-o", "pipefail", "-c", script, "bash", ...words]);
}

/** The lines that a program prints for some lines of input. */
export async function answers(scratch: Scratch, target: Target, program: string, lines: string[]): Promise<string[]> {
  const outcome = await inScratch(scratch, command(target, program), { input: lines.join("\n") + "\n" });
  assertStatus(outcome, 0);
  return outcome.stdout.split("\n").slice(0, -1);
}

/** Builds `out.wasm`, for any WASI host. */
export function buildModule(scratch: Scratch, program: string, ...flags: string[]): Promise<Buffer<ArrayBuffer>> {
  return scratch.build(...compileArguments(LINEAR, program), "--no-tail-calls", ...flags);
}

/** The same choices on every run. */
export class Chooser {
  #state = 1;

  fraction(): number {
    this.#state = (this.#state * 48271) % 0x7fff_ffff;
    return this.#state / 0x7fff_ffff;
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  several<Item>(most: number, make: () => Item): Item[] {
    return Array.from({ length: this.below(most + 1) }, make);
  }
}
