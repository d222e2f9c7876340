// Loads the module, and explains its failures.
/** @import { Exports, HostFunction, Imports, Source } from "./types.ts" */

// @piece wasm()
/** @type {Exports} */
export let wasm;

// @piece memoryBytes()
let memoryBytes = new Uint8Array();

// @piece textDecoder()
export const textDecoder = new TextDecoder("utf-8", { ignoreBOM: true });

// @piece stackTraces()
export const stackTraces = { rewrite: (/** @type {string} */ stack) => stack };

// @piece unwinding()
/**
 * What an import threw, the last error that was made of a failure, and the stack from before a failure unwound it.
 * @type {{ thrown?: unknown, failure?: Error, stack?: string }}
 */
export const unwinding = {};

// @piece memory(memoryBytes, wasm)
export function memory() {
  // Growing the memory empties the old view.
  if (!memoryBytes.length) memoryBytes = new Uint8Array(wasm.memory.buffer);
  return memoryBytes;
}

// @piece bytesAt(memory)
/** @type {(address: number, size: number) => Uint8Array} */
export function bytesAt(address, size) {
  return memory().subarray(address >>> 0, (address >>> 0) + (size >>> 0));
}

// @piece textAt(bytesAt, textDecoder)
/** @type {(address: number, size: number) => string} */
export function textAt(address, size) {
  return textDecoder.decode(bytesAt(address, size));
}

// @piece compile()
/** @type {(source: Source) => Promise<WebAssembly.Module>} */
export async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  /** @type {BufferSource | Response | URL | string} */
  let input = source;
  if (typeof input === "string" || input instanceof URL) {
    const isFile = String(input).startsWith("file:");
    input = isFile ? globalThis.process.getBuiltinModule("fs").readFileSync(new URL(input)) : await fetch(input);
  }
  if (!("arrayBuffer" in input)) return WebAssembly.compile(input);
  if (!input.ok) throw new Error(`cannot load ${input.url}: status ${input.status}`);
  const isLabelled = input.headers.get("content-type") === "application/wasm";
  return isLabelled ? WebAssembly.compileStreaming(input) : WebAssembly.compile(await input.arrayBuffer());
}

// @piece instantiate(compile, explain, wasm)
/** @type {(source: Source | Promise<Source>, imports: WebAssembly.Imports) => Promise<WebAssembly.Module>} */
export async function instantiate(source, imports) {
  const module = await compile(await source);
  const instance = await WebAssembly.instantiate(module, imports);
  wasm = /** @type {Exports} */ (instance.exports);
  try {
    wasm._initialize?.();
  } catch (error) {
    throw explain(error);
  }
  return module;
}

// @piece provided()
/** @type {(imports: Imports, module: string, name: string) => HostFunction} */
export function provided(imports, module, name) {
  const found = imports[module]?.[name];
  if (typeof found === "function") return /** @type {HostFunction} */ (found).bind(imports[module]);
  throw new TypeError(`the import "${name}" of "${module}" must be a function`);
}

// @piece explain(stackTraces, textAt, unwinding, wasm)
/** @type {(error: unknown) => unknown} */
export function explain(error) {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  error.stack &&= stackTraces.rewrite(unwinding.stack?.replace(/.*/, String(error)) ?? error.stack);
  unwinding.stack = undefined;
  const words = new Uint32Array(wasm.memory.buffer, 0, 7);
  const [site, ...texts] = words;
  words.fill(0);
  if (!texts[3]) return site ? unwinding.thrown : error;
  const [paths, kind, detail] = [0, 2, 4].map((at) => textAt(texts[at], texts[at + 1]));
  const files = paths.split("\n").slice(0, -1);
  const [file, line] = [files[site % files.length], site && Math.floor(site / files.length)];
  const message = [line && `${file}:${line}`, kind, detail].filter(Boolean).join(": ");
  const failure = Object.assign(new Error(message), line && { file, line });
  failure.stack = error.stack?.replace(String(error), () => String(failure));
  return (unwinding.failure = failure);
}
