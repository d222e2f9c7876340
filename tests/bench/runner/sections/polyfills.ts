// Whether each bundled polyfill is worth keeping: a program with it, beside the same with the package's own Erlang.
import fs from "node:fs";
import path from "node:path";
import { compiler, succeed } from "../../../runner/process.ts";
import { SOURCES } from "../contenders.ts";
import { bestOf, OUTPUTS, type Settings } from "../measure.ts";
import { markdown } from "../tables.ts";

const PROGRAMS = path.join(SOURCES, "polyfills");

async function build(entry: string, level: string, flags: string[]): Promise<string> {
  const output = `${entry}${level}.wasm`;
  await succeed(compiler, ["build", level, ...flags, entry, "-o", output]);
  return output;
}

export default async function ({ runs, includes }: Settings): Promise<void> {
  if (includes.length === 0) return console.log("`polyfills` needs the packages' sources, each named with -I.\n");
  // No bundled polyfill applies to a module that lies beside the entry.
  const [bundled, own] = ["bundled", "own"].map((name) => path.join(OUTPUTS, "polyfills", name));
  fs.mkdirSync(bundled, { recursive: true });
  for (const include of includes) fs.cpSync(include, own, { recursive: true });
  const ways = [
    { entry: path.join(bundled, "main.gleam"), flags: includes.flatMap((include) => ["-I", include]) },
    { entry: path.join(own, "main.gleam"), flags: [] },
  ];
  const rows = [];
  for (const file of fs.readdirSync(PROGRAMS).sort()) {
    const [sizes, commands] = [[] as number[], [] as string[][]];
    for (const { entry, flags } of ways) {
      fs.copyFileSync(path.join(PROGRAMS, file), entry);
      sizes.push(fs.statSync(await build(entry, "-Oz", flags)).size);
      commands.push([compiler, "run", await build(entry, "-O2", flags)]);
    }
    const [polyfill, erlang] = await bestOf(runs, commands, await succeed(compiler, commands[0].slice(1)));
    const ratio = (erlang.seconds / polyfill.seconds).toFixed(1);
    rows.push([path.parse(file).name, ...sizes.map((size) => size.toLocaleString("en")), ratio]);
  }
  console.log(
    markdown(["package", "bytes with the polyfill", "bytes with its Erlang", "time, Erlang / polyfill"], rows),
  );
}
