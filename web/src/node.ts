// The package, as Node imports it.
import { compilerOf } from "./compiler.ts";
import { loadModule } from "./disk.ts";
import type { Compiler } from "./types.ts";

export type * from "./types.ts";

/** Loads the compiler. */
export async function createCompiler(): Promise<Compiler> {
  return compilerOf(await loadModule());
}
