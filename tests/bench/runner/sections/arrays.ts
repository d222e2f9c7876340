// Loops over arrays, in .xo with every check on, beside the same algorithms in C.
import fs from "node:fs";
import path from "node:path";
import { compiler, nativeCompiler, succeed } from "../../../runner/process.ts";
import { SOURCES } from "../contenders.ts";
import { bestOf, OUTPUTS } from "../measure.ts";
import { ratioTable, type Row, timeTable } from "../tables.ts";

const RUNS = 5;
const DIRECTORY = path.join(SOURCES, "arrays");
// C gets the processor that xo assumes. Fused multiplication would round differently on AArch64.
const C_FLAGS = [
  "-O2",
  "--no-default-config",
  "-ffp-contract=off",
  ...(process.arch === "x64" ? ["-march=x86-64-v2"] : []),
];

async function race(program: string): Promise<Row> {
  const source = (extension: string) => path.join(DIRECTORY, `${program}.${extension}`);
  const output = (extension: string) => path.join(OUTPUTS, `arrays.${program}.${extension}`);
  await succeed("clang", [...C_FLAGS, source("c"), "-lm", "-o", output("clang")]);
  await succeed(nativeCompiler, ["build", "-O2", source("xo"), "-o", output("native")]);
  await succeed(compiler, ["build", "-O2", source("xo"), "-o", output("wasm")]);
  await succeed(compiler, ["build", "-O2", "--gc", source("xo"), "-o", output("gc.wasm")]);
  const commands = {
    clang: [output("clang")],
    native: [output("native")],
    wasm: [compiler, "run", output("wasm")],
    gc: [compiler, "run", output("gc.wasm")],
  };
  const best = await bestOf(RUNS, Object.values(commands), fs.readFileSync(source("out"), "utf8"));
  return { program, measurements: new Map(Object.keys(commands).map((name, index) => [name, best[index]])) };
}

export default async function (): Promise<void> {
  const rows = [];
  for (const file of fs.globSync("*.xo", { cwd: DIRECTORY }).sort()) rows.push(await race(path.parse(file).name));
  const ratios = ["native", "wasm", "gc"].map((ours) => ({ ours, peers: ["clang"] }));
  console.log([timeTable(rows), ratioTable(ratios, rows)].join("\n"));
}
