// What it costs to be ready for a failure: each program with `rescue` around all of `main`, over the program alone.
import fs from "node:fs";
import path from "node:path";
import { binaries, succeed } from "../../../runner/process.ts";
import { SOURCES } from "../contenders.ts";
import { bestOf, OUTPUTS, type Settings } from "../measure.ts";
import { programsIn } from "../race.ts";
import { geometricMean, markdown } from "../tables.ts";

const WAYS = [
  { name: "wasm", tool: "xo-wasm", flags: [] },
  { name: "gc", tool: "xo-wasm", flags: ["--gc"] },
  { name: "native", tool: "xo", flags: [] },
];

/** It looks into the failure, as `exception.rescue` does, which keeps the most alive. */
const RESCUED = `import gleam/dynamic
import gleam/io
import program
import xo/failure

pub fn main() {
  case failure.rescue(program.main) {
    Ok(_) -> Nil
    Error(caught) -> io.println(dynamic.classify(failure.to_dynamic(caught)))
  }
}
`;

export default async function ({ runs }: Settings): Promise<void> {
  const directory = path.join(OUTPUTS, "rescue");
  fs.mkdirSync(directory, { recursive: true });
  fs.writeFileSync(path.join(directory, "rescued.gleam"), RESCUED);
  const rows = new Map<string, number[]>();
  for (const program of programsIn(SOURCES)) {
    fs.copyFileSync(path.join(SOURCES, `${program}.gleam`), path.join(directory, "program.gleam"));
    const ratios = [];
    for (const { tool, flags } of WAYS) {
      const compiler = path.join(binaries, tool);
      const commands = [];
      for (const entry of ["rescued", "program"]) {
        const output = path.join(directory, tool === "xo" ? entry : `${entry}.wasm`);
        await succeed(compiler, ["build", "-O2", ...flags, path.join(directory, `${entry}.gleam`), "-o", output]);
        commands.push(tool === "xo" ? [output] : [compiler, "run", ...flags, output]);
      }
      const expected = fs.readFileSync(path.join(SOURCES, `${program}.out`), "utf8");
      const [rescued, alone] = await bestOf(runs, commands, expected);
      ratios.push(rescued.seconds / alone.seconds);
    }
    rows.set(program, ratios);
  }
  const means = WAYS.map((_, column) => geometricMean([...rows.values()].map((ratios) => ratios[column])));
  const lines = [...rows, ["geometric mean", means] as const];
  console.log(
    markdown(
      ["with `rescue` / without", ...WAYS.map(({ name }) => name)],
      lines.map(([name, ratios]) => [name, ...ratios.map((ratio) => ratio.toFixed(2))]),
    ),
  );
}
