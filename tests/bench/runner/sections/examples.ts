// The sizes of the smallest modules, and the time to build them.
import fs from "node:fs";
import path from "node:path";
import { compiler, root, succeed } from "../../../runner/process.ts";
import { bestOf, OUTPUTS } from "../measure.ts";
import { markdown } from "../tables.ts";

const RUNS = 20;

export default async function (): Promise<void> {
  const rows = [];
  for (const name of ["hello", "fib"]) {
    const module = path.join(OUTPUTS, `${name}.wasm`);
    const build = ["build", path.join(root, "examples", `${name}.gleam`), "-o", module];
    const [{ seconds }] = await bestOf(RUNS, [[compiler, ...build, "-O0"]], "");
    await succeed(compiler, [...build, "-Oz"]);
    rows.push([`${name}.gleam`, String(fs.statSync(module).size), (seconds * 1000).toFixed(1)]);
  }
  console.log(markdown(["example", "bytes at -Oz", "ms to build at -O0"], rows));
}
