// The compiler, in a worker.
import type { Compiler, Options, Program } from "xo-wasm";
import type { Call, Reply } from "./compiler-worker.ts";
import { notify } from "./dom.ts";
import type { Project } from "./project.ts";

const worker = new Worker(new URL("./compiler-worker.ts", import.meta.url), { type: "module" });
worker.onerror = () => notify("The compiler could not be loaded. Check your connection, and reload the page.");

function remote<Method extends keyof Compiler>(method: Method): Compiler[Method] {
  return ((...values: unknown[]) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<Reply>) => {
        port1.close();
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.value);
      };
      worker.postMessage({ method, values } satisfies Call, [port2]);
    })) as Compiler[Method];
}

export const compiler: Compiler = {
  check: remote("check"),
  build: remote("build"),
  print: remote("print"),
  hover: remote("hover"),
  definition: remote("definition"),
  completions: remote("completions"),
};

/** Whichever file is the entry, modules are named from the top of the project. */
export function programOf({ files }: Project, entry = files[0].name): Program {
  return { files: Object.fromEntries(files.map(({ name, text }) => [name, text])), entry, searchPath: [""] };
}

export function optionsOf({ level, memory }: Project): Options {
  return { optLevel: level === "z" ? level : (Number(level) as 0 | 1 | 2 | 3), gc: memory === "gc" };
}
