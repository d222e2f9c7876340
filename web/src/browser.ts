// The package, as a page or a worker imports it.
import { compilerOf } from "./compiler.ts";
import type { Compiler } from "./types.ts";

export type * from "./types.ts";

/** Loads the compiler. Its calls hold the thread while they work, so a page should make them from a worker. */
export async function createCompiler(): Promise<Compiler> {
  const response = await fetch(new URL("./xo-wasm.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: the server answered ${response.status}`);
  // Streaming would need the server to know the type of a .wasm file.
  return compilerOf(await WebAssembly.compile(await response.arrayBuffer()));
}
