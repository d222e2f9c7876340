// The compiler, in a worker.
import type { Compiler, Options, Program } from "xo-wasm";
import { notify } from "./dom.ts";
import type { Project } from "./project.ts";
import { connect } from "./remote.ts";

const worker = new Worker(new URL("./compiler-worker.ts", import.meta.url), { type: "module" });
worker.onerror = () => notify("The compiler could not be loaded. Check your connection, and reload the page.");

export const compiler = connect<Compiler>(worker);

/** Whichever file is the entry, modules are named from the top of the project. */
export function programOf({ files }: Project, entry = files[0].name): Program {
  return { files: Object.fromEntries(files.map(({ name, text }) => [name, text])), entry, searchPath: [""] };
}

export function optionsOf({ level, memory }: Project): Options {
  return { optLevel: level === "z" ? level : (Number(level) as 0 | 1 | 2 | 3), gc: memory === "gc" };
}
