// Links the modules of a split build, and gives failures the stack traces of `-g`.
/** @import { Source } from "./types.ts" */
import { withSourceLines } from "./engine.js";
import { compile, instantiate, stackTraces } from "./instance.js";

// @piece link(compile, instantiate)
/**
 * Each part imports from those before it.
 * @type {(parts: [string, Source | Promise<Source>][], imports: WebAssembly.Imports) => Promise<WebAssembly.Module[]>}
 */
export async function link(parts, imports) {
  const modules = await Promise.all(parts.map(async ([, source]) => compile(await source)));
  for (const [index, [name]] of parts.slice(0, -1).entries()) {
    const instance = await WebAssembly.instantiate(modules[index], imports);
    imports = { ...imports, [name]: { ...imports[name], ...instance.exports } };
  }
  await instantiate(modules[modules.length - 1], imports);
  return modules;
}

// @piece traceSources(stackTraces, withSourceLines)
/** @type {(modules: WebAssembly.Module | WebAssembly.Module[]) => void} */
export function traceSources(modules) {
  stackTraces.rewrite = (stack) => withSourceLines(stack, [modules].flat());
}
