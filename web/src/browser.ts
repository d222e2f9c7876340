// The package, as a page or a worker imports it.
import { compilerOf } from "./compiler.ts";
import type { Parts } from "./machine.ts";
import { replOf } from "./repl.ts";
import { lazily } from "./tools.ts";
import type { Compiler, Print, Repl } from "./types.ts";

export type * from "./types.ts";

async function compile(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${response.url}: the server answered ${response.status}`);
  // Streaming would need the server to know the type of a .wasm file.
  return WebAssembly.compile(await response.arrayBuffer());
}

async function fetchParts(): Promise<Parts> {
  const first = await compile(new URL("./xo-wasm.wasm", import.meta.url));
  return { first, rest: lazily(() => compile(new URL("./xo-wasm-rest.wasm", import.meta.url))) };
}

/** Loads the compiler. Its calls hold the thread while they work, so a page should make them from a worker. */
export async function createCompiler(): Promise<Compiler> {
  return compilerOf(await fetchParts());
}

/** Starts a session of the REPL. Only ending its worker stops an entry. */
export async function createRepl(print: Print, pulse?: () => void): Promise<Repl> {
  return replOf(await fetchParts(), print, pulse);
}
