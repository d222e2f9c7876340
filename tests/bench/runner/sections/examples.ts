// The sizes of modules in both modes, and the time to build them.
import fs from "node:fs";
import path from "node:path";
import { compiler, root, succeed } from "../../../runner/process.ts";
import { bestOf, OUTPUTS } from "../measure.ts";
import { markdown } from "../tables.ts";

const RUNS = 20;

const PROGRAMS = [
  "examples/hello",
  "examples/fib",
  ...["binary_trees", "interp", "json", "word_freq"].map((name) => `tests/bench/${name}`),
];

export default async function (): Promise<void> {
  const rows = [];
  for (const program of PROGRAMS) {
    const module = path.join(OUTPUTS, "sized.wasm");
    const build = ["build", path.join(root, `${program}.gleam`), "-o", module];
    const [{ seconds }] = await bestOf(RUNS, [[compiler, ...build, "-O0"]], "");
    const sizes = [];
    for (const flags of [["-Oz"], ["-Oz", "--gc"], ["-O2"], ["-O2", "--gc"]]) {
      await succeed(compiler, [...build, ...flags]);
      sizes.push(String(fs.statSync(module).size));
    }
    rows.push([path.basename(program), ...sizes, (seconds * 1000).toFixed(1)]);
  }
  console.log(markdown(["bytes", "-Oz", "-Oz --gc", "-O2", "-O2 --gc", "ms to build at -O0"], rows));
}
