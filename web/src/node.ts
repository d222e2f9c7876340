// The package, as Node imports it.
import { compilerOf } from "./compiler.ts";
import { loadParts } from "./disk.ts";
import { replOf } from "./repl.ts";
import type { Compiler, Print, Repl } from "./types.ts";

export type * from "./types.ts";

/** Loads the compiler. */
export async function createCompiler(): Promise<Compiler> {
  return compilerOf(loadParts());
}

/** Starts a session of the REPL. */
export async function createRepl(print: Print, pulse?: () => void): Promise<Repl> {
  return replOf(loadParts(), print, pulse);
}
