// The compiler, in a worker.
import type { Compiler, Options, Program } from "xo-wasm";
import type { Project } from "../project.ts";
import { Connection, remoteOf } from "../remote.ts";

const start = () => new Connection(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));

let current = start();

/**
 * A worker never fetches a script again once that has failed, so a call that fails is tried in a new one. The old one
 * stays until the new one works, since it may be all that there is without a network.
 */
async function call(method: string, values: unknown[]): Promise<unknown> {
  try {
    return await current.call(method, values);
  } catch (error) {
    let spare = start();
    try {
      const result = await spare.call(method, values);
      [current, spare] = [spare, current];
      return result;
    } catch {
      throw error;
    } finally {
      spare.close();
    }
  }
}

export const compiler = remoteOf<Compiler>(call);

/** Whichever file is the entry, modules are named from the top of the project. */
export function programOf({ files }: Project, entry = files[0].name): Program {
  return { files: Object.fromEntries(files.map(({ name, text }) => [name, text])), entry, searchPath: [""] };
}

export function optionsOf({ level, memory }: Project): Options {
  return { optLevel: level === "z" ? level : (Number(level) as 0 | 1 | 2 | 3), gc: memory === "gc" };
}
