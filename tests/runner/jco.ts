// Runs components with jco, which validates them and turns them into JavaScript.
import fs from "node:fs";
import path from "node:path";
import type { Scratch } from "./harness.ts";
import { execute, type Options, type Outcome, root } from "./process.ts";

export const JCO = path.join(root, "node_modules/.bin/jco");

const MAIN = `import { _addPreopen } from "@bytecodealliance/preview2-shim/filesystem";
import { run } from "./out.js";
_addPreopen(process.cwd(), process.cwd());
run.run();
process.exit();
`;

/** Turns `out.wasm` into `jco/out.js`. With `instantiation`, that leaves the imports to its caller. */
export async function transpile(scratch: Scratch, instantiation?: "sync"): Promise<string> {
  const jco = await import("@bytecodealliance/jco");
  const { files } = await jco.transpile(scratch.read("out.wasm"), { name: "out", instantiation, base64Cutoff: 0 });
  fs.rmSync(scratch.path("jco"), { recursive: true, force: true });
  for (const [name, bytes] of Object.entries(files)) scratch.write(path.join("jco", name), bytes);
  scratch.write("jco/package.json", '{ "type": "module" }');
  fs.symlinkSync(path.join(root, "node_modules"), scratch.path("jco/node_modules"));
  return scratch.path("jco/out.js");
}

/** Runs `out.wasm` as `jco run` does, with less to load, and grants it the scratch directory. */
export async function runCommand(scratch: Scratch, args: string[] = [], options: Options = {}): Promise<Outcome> {
  await transpile(scratch);
  scratch.write("jco/main.js", MAIN);
  // As much stack as the suite's other hosts give a deep recursion.
  const script = 'ulimit -s 120000 && exec "$0" --no-warnings --stack-size=100000 jco/main.js "$@"';
  return execute("bash", ["-c", script, process.execPath, ...args], { cwd: scratch.directory, ...options });
}
