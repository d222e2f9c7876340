// The ways of running a benchmark program.
import fs from "node:fs";
import path from "node:path";
import { compiler, nativeCompiler, root, succeed } from "../../runner/process.ts";
import { OUTPUTS } from "./measure.ts";

export const SOURCES = path.join(root, "tests/bench");

export interface Contender {
  name: string;
  /** Builds the program whose files have this path, less an extension, and gives the command that runs it. */
  prepare: (stem: string) => Promise<string[]>;
}

function inNode(name: string, flags: string[]): Contender {
  return {
    name,
    async prepare(stem) {
      const module = path.join(OUTPUTS, `${path.basename(stem)}.${name}.wasm`);
      await succeed(compiler, ["build", ...flags, `${stem}.gleam`, "-o", module]);
      return [compiler, "run", module];
    },
  };
}

function native(flags: string[]): Contender {
  return {
    name: "native",
    async prepare(stem) {
      const executable = path.join(OUTPUTS, `${path.basename(stem)}.native`);
      await succeed(nativeCompiler, ["build", ...flags, `${stem}.gleam`, "-o", executable]);
      return [executable];
    },
  };
}

export function ours(more: string[] = [], level = "-O2"): Contender[] {
  const flags = [level, ...more];
  return [inNode("wasm", flags), inNode("gc", [...flags, "--gc"]), native(flags)];
}

export const OCAML: Contender = {
  name: "ocaml",
  async prepare(stem) {
    const program = path.basename(stem);
    // ocamlopt writes beside its source.
    fs.copyFileSync(`${stem}.ml`, path.join(OUTPUTS, `${program}.ml`));
    const flags = ["-w", "-a"];
    await succeed("ocamlopt", [...flags, `${program}.ml`, "-o", `${program}.ocaml`], { cwd: OUTPUTS });
    return [path.join(OUTPUTS, `${program}.ocaml`)];
  },
};

export function findPeers(directory?: string): Contender[] {
  if (directory === undefined) return [];
  const names = fs.readdirSync(directory).filter((name) => fs.statSync(path.join(directory, name)).isDirectory());
  if (names.length === 0) throw new Error(`${directory} has no directory PEER with the commands PEER/PROGRAM`);
  return names.sort().map((name) => ({
    name,
    prepare: (stem) => Promise.resolve([path.resolve(directory, name, path.basename(stem))]),
  }));
}
