// What depends on the engine: whether it has WasmGC, and how its stack traces read. `xo-wasm run` uses this too.

// @piece missingGc()
/** Advice, if this engine has no WasmGC. */
export function missingGc() {
  const moduleWithStruct = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0);
  if (WebAssembly.validate(moduleWithStruct)) return "";
  const engines = "Node 22, Deno 1.38, Chrome 119, Firefox 120 or Safari 18.2";
  return `this engine has no WasmGC, which a module built with --gc needs: use ${engines}, or later`;
}

// @piece requireGc(missingGc)
export function requireGc() {
  if (missingGc()) throw new Error(missingGc());
}

// @piece withSourceLines()
/**
 * Replaces each frame of these modules by the Gleam functions and lines that it stands for.
 * @type {(stack: string, modules: WebAssembly.Module[]) => string}
 */
export function withSourceLines(stack, modules) {
  const sections = modules.flatMap((module) => WebAssembly.Module.customSections(module, "xo.frames"));
  /** @type {unknown} */
  const parsed = JSON.parse(`[${sections.map((section) => new TextDecoder().decode(section)).join()}]`);
  const tables = /** @type {[number, string[]][][]} */ (parsed);
  if (tables.length === 0) return stack;
  return stack.replace(/\n.*wasm-function\[\d+\]:(0x[0-9a-f]+).*/g, (line, offset) => {
    const found = tables.map((table) => table.findLast(([start]) => start <= Number(offset))?.[1] ?? []);
    // Only the name of the function tells which of several modules it is in.
    const frames = found.find((each) => line.includes(each.at(-1)?.split(" ")[0] ?? "\n\n")) ?? found[0];
    // The runtime's inner workings have no place.
    const shown = frames.filter((frame) => frame.endsWith(")"));
    return shown.map((frame) => `\n    at ${frame}`).join("");
  });
}

// @piece currentStack()
export function currentStack() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 40;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  return stack;
}

// @piece callsOf()
/**
 * The Gleam frames of a stack with source lines, as a native program prints them.
 * @param {string} stack
 */
export function callsOf(stack) {
  return [...stack.matchAll(/at (\S+ \(.*\.(?:gleam|xo):\d+):\d+\)/g)].map(([, call]) => `  at ${call})\n`).join("");
}
