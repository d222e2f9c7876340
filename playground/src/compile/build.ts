// Builds a project for the sandbox.
import type { Built, Checked, Diagnostic, Program } from "xo-wasm";
import { codeOf } from "../imports.ts";
import type { Asset, Project } from "../project.ts";
import type { Executable } from "../run/protocol.ts";
import { compiler, optionsOf, programOf } from "./compiler.ts";
import { forPlayground } from "./hints.ts";

// It builds on every key, and the optimiser is not in the first download.
const IN_BROWSER = { js: true, smallStack: true, noSimplify: true };

export interface Runnable {
  executable: Executable;
  assets: readonly Asset[];
  /** What to change, should it prove to be a library. */
  howToRun: string;
  /** Set if it has a `main` that nothing calls, which only an `.xo` file can. */
  hasIdleMain: boolean;
  /** The same sources, with `-g`. Gives nothing if that fails. */
  buildForDebugging(): Promise<Executable | undefined>;
}

export interface Build extends Pick<Checked, "diagnostics" | "timings"> {
  /** Missing after an error. */
  runnable?: Runnable;
}

/** Picks from the files of a build with `--js`. */
async function unpack(files: Built["files"]): Promise<{ executable: Executable; exports: string[] }> {
  const [name, module] = Object.entries(files).find(([path]) => path.endsWith(".wasm"))!;
  const exports = WebAssembly.Module.exports(await WebAssembly.compile(module)).map(({ name }) => name);
  const script = new TextDecoder().decode(files[name.replace(/wasm$/, "mjs")]);
  return { executable: { script, module, isCommand: exports.includes("_start") }, exports };
}

/** A library may have hooks of any type, so only a build for a page objects to them. */
async function misfitHooks(program: Program): Promise<Diagnostic[]> {
  const { diagnostics } = await compiler.build(program, { html: true });
  // Without a place, it says that a hook is missing.
  return diagnostics.filter(({ code, range }) => code === "not-a-game" && range);
}

export async function buildProject(project: Project): Promise<Build> {
  const [program, options, { assets }] = [programOf(project), { ...optionsOf(project), ...IN_BROWSER }, project];
  const built = await compiler.build(program, options);
  const { timings } = built;
  const diagnostics = built.diagnostics.map(forPlayground);
  if (!built.ok) return { diagnostics, timings };

  const { executable, exports } = await unpack(built.files);
  const misfits = executable.isCommand || exports.includes("xoSnapshot") ? [] : await misfitHooks(program);
  if (misfits.length > 0) {
    return { diagnostics: [...misfits, ...diagnostics.filter(({ code }) => code !== "not-exported")], timings };
  }
  const isScript = program.entry.endsWith(".xo");
  // One that is private or generic is not among the exports.
  const hasMain = /\bfn\s+main\(/.test(codeOf(program.files[program.entry] as string));
  const hasIdleMain = isScript && hasMain && !executable.isCommand && !exports.includes("draw");
  const howToRun = hasIdleMain
    ? "an .xo file runs its top-level statements, so call `main()` at its end"
    : `add ${isScript ? "a statement" : "a `pub fn main()`"}, or a game's \`init\`, \`update\` and \`draw\``;
  async function buildForDebugging(): Promise<Executable | undefined> {
    const debug = await compiler.build(program, { ...options, debug: true }).catch(() => undefined);
    return debug?.ok ? (await unpack(debug.files)).executable : undefined;
  }
  return { diagnostics, timings, runnable: { executable, assets, howToRun, hasIdleMain, buildForDebugging } };
}
