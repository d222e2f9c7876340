// Compares this build of xo with another: how long each takes to compile a program, its size, and how long it runs.
import fs from "node:fs";
import path from "node:path";
import { binaries } from "../../runner/process.ts";
import { SOURCES } from "./contenders.ts";
import { bestOf, OUTPUTS, WITHOUT_CACHE } from "./measure.ts";
import { geometricMean, markdown } from "./tables.ts";

interface Way {
  tool: "xo-wasm" | "xo";
  flags: string[];
}

const WAYS: Way[] = [
  { tool: "xo-wasm", flags: ["-O0"] },
  { tool: "xo-wasm", flags: ["-O2"] },
  { tool: "xo-wasm", flags: ["-Oz"] },
  { tool: "xo-wasm", flags: ["-O2", "--gc"] },
  { tool: "xo", flags: ["-O0"] },
  { tool: "xo", flags: ["-O2"] },
];

const MOST_BUILDS = 3;

/** This build's compile time, size and run time, each over the other's. */
async function compare(program: string, { tool, flags }: Way, baseline: string, runs: number): Promise<number[]> {
  const builds = [binaries, baseline].map((directory, index) => ({
    compiler: path.resolve(directory, tool),
    output: path.join(OUTPUTS, `compared-${index}${tool === "xo" ? "" : ".wasm"}`),
  }));
  const source = path.join(SOURCES, `${program}.gleam`);
  const building = builds.map(({ compiler, output }) => [
    ...WITHOUT_CACHE,
    compiler,
    "build",
    ...flags,
    source,
    "-o",
    output,
  ]);
  const compiled = await bestOf(Math.min(runs, MOST_BUILDS), building, "");
  const sizes = builds.map(({ output }) => fs.statSync(output).size);
  const engine = flags.filter((flag) => flag === "--gc");
  const running = builds.map(({ compiler, output }) =>
    tool === "xo" ? [output] : [compiler, "run", ...engine, output],
  );
  const ran = await bestOf(runs, running, fs.readFileSync(path.join(SOURCES, `${program}.out`), "utf8"));
  return [compiled[0].seconds / compiled[1].seconds, sizes[0] / sizes[1], ran[0].seconds / ran[1].seconds];
}

export async function raceBaseline(programs: string[], baseline: string, runs: number): Promise<void> {
  const means = (ratios: number[][]) =>
    ratios[0].map((_, column) => geometricMean(ratios.map((row) => row[column])).toFixed(3));
  const all = [];
  const rows = [];
  for (const way of WAYS) {
    const name = [way.tool, ...way.flags].join(" ");
    const ratios = [];
    for (const program of programs) {
      const measured = await compare(program, way, baseline, runs);
      console.error(`${name} ${program}: ${measured.map((ratio) => ratio.toFixed(2)).join(" ")}`);
      ratios.push(measured);
    }
    rows.push([`\`${name}\``, ...means(ratios)]);
    all.push(...ratios);
  }
  console.log(
    `Geometric means over ${programs.length} programs, best of ${Math.min(runs, MOST_BUILDS)} builds and ${runs} runs.\n`,
  );
  console.log(markdown(["this / baseline", "compile time", "size", "run time"], [...rows, ["all", ...means(all)]]));
}
