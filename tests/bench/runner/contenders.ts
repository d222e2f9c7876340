// The ways of running a benchmark program.
import fs from "node:fs";
import path from "node:path";
import { compiler, nativeCompiler, root, succeed } from "../../runner/process.ts";
import { OUTPUTS } from "./measure.ts";

export const SOURCES = path.join(root, "tests/bench");

export interface Contender {
  name: string;
  /** Builds the program, and gives the command that runs it. */
  prepare: (program: string) => Promise<string[]>;
}

const sourceOf = (program: string): string => path.join(SOURCES, `${program}.gleam`);

function inNode(name: string, flags: string[]): Contender {
  return {
    name,
    async prepare(program) {
      const module = path.join(OUTPUTS, `${program}.${name}.wasm`);
      await succeed(compiler, ["build", "-O2", ...flags, sourceOf(program), "-o", module]);
      return [compiler, "run", module];
    },
  };
}

const native: Contender = {
  name: "native",
  async prepare(program) {
    const executable = path.join(OUTPUTS, `${program}.native`);
    await succeed(nativeCompiler, ["build", "-O2", sourceOf(program), "-o", executable]);
    return [executable];
  },
};

export const OURS = [inNode("wasm", []), inNode("gc", ["--gc"]), native];

export const OCAML: Contender = {
  name: "ocaml",
  async prepare(program) {
    // ocamlopt writes beside its source.
    fs.copyFileSync(path.join(SOURCES, `${program}.ml`), path.join(OUTPUTS, `${program}.ml`));
    const flags = ["-w", "-a"];
    await succeed("ocamlopt", [...flags, `${program}.ml`, "-o", `${program}.ocaml`], { cwd: OUTPUTS });
    return [path.join(OUTPUTS, `${program}.ocaml`)];
  },
};

export function findPeers(directory: string): Contender[] {
  const names = fs.readdirSync(directory).filter((name) => fs.statSync(path.join(directory, name)).isDirectory());
  if (names.length === 0) throw new Error(`${directory} has no directory PEER with the commands PEER/PROGRAM`);
  return names
    .sort()
    .map((name) => ({ name, prepare: (program) => Promise.resolve([path.resolve(directory, name, program)]) }));
}
