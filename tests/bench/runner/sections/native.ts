// What a native hello world weighs, and what `xo run` adds to it.
import fs from "node:fs";
import path from "node:path";
import { nativeCompiler, root, succeed } from "../../../runner/process.ts";
import { bestOf, OUTPUTS } from "../measure.ts";
import { markdown } from "../tables.ts";

const RUNS = 20;

export default async function (): Promise<void> {
  const source = path.join(root, "examples/hello.gleam");
  const executable = path.join(OUTPUTS, "hello");
  await succeed(nativeCompiler, ["build", "-O2", source, "-o", executable]);
  await succeed("strip", [executable]);
  const commands = [[executable], ...[[], ["--jit"]].map((flags) => [nativeCompiler, "run", "-O2", ...flags, source])];
  const times = (await bestOf(RUNS, commands, "Hello, world!\n")).map(({ seconds }) => (seconds * 1000).toFixed(1));
  const header = ["native", "bytes, stripped", "ms to run", "ms for a cached `run`", "ms for a cached `run --jit`"];
  console.log(markdown(header, [["hello.gleam", String(fs.statSync(executable).size), ...times]]));
}
