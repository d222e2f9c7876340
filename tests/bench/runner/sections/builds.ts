// Optimised builds, beside those of another xo; and native builds after an edit, beside cold ones.
import fs from "node:fs";
import path from "node:path";
import { binaries, nativeCompiler, succeed } from "../../../runner/process.ts";
import { SOURCES } from "../contenders.ts";
import { bestOf, OUTPUTS, type Settings, WITHOUT_CACHE } from "../measure.ts";
import { markdown } from "../tables.ts";

const PROJECT = path.join(OUTPUTS, "edited");
const OUTPUT = path.join(OUTPUTS, "built");

async function timeColdBuilds({ runs, baseline }: Settings): Promise<void> {
  const directories = baseline ? [binaries, baseline] : [binaries];
  const programs = fs.globSync(path.join(SOURCES, "compile/*.gleam")).sort();
  const rows = [];
  for (const source of [PROJECT, ...programs]) {
    const row = [source === PROJECT ? "10,000 lines" : path.parse(source).name];
    for (const tool of ["xo", "xo-wasm"]) {
      const build = (directory: string) => [path.resolve(directory, tool), "build", "-O2", source, "-o", OUTPUT];
      const commands = directories.map((directory) => [...WITHOUT_CACHE, ...build(directory)]);
      const [ours, other] = await bestOf(runs, commands, "");
      row.push(ours.seconds.toFixed(2), baseline ? (ours.seconds / other.seconds).toFixed(2) : "");
    }
    rows.push(row);
  }
  console.log(markdown(["cold, at -O2", "native, s", "/ baseline", "wasm, s", "/ baseline"], rows));
}

/** Each edit adds a line to a function of another module. */
async function timeRebuilds({ runs }: Settings): Promise<void> {
  const cache = path.join(OUTPUTS, "edited-cache");
  const modules = fs.globSync(path.join(PROJECT, "src/*_*.gleam")).sort();
  const rows = [];
  for (const level of ["-O0", "-O2"]) {
    fs.rmSync(cache, { recursive: true, force: true });
    const command = ["env", `XO_CACHE_DIR=${cache}`, nativeCompiler, "build", level, PROJECT, "-o", OUTPUT];
    const build = async () => (await bestOf(1, [command], ""))[0].seconds;
    const cold = await build();
    let edited = 0;
    for (const file of modules.slice(0, runs)) {
      const source = fs.readFileSync(file, "utf8");
      fs.writeFileSync(file, source.replace(/fn \w+_score\(.*\n/, "$&  let seed = seed % 1000 + 1\n"));
      edited += (await build()) / runs;
    }
    rows.push([`\`${level}\``, cold.toFixed(2), edited.toFixed(2), (edited / cold).toFixed(2)]);
  }
  console.log(markdown(["10,000 lines, natively", "cold, s", "after an edit, mean", "edit / cold"], rows));
}

export default async function (settings: Settings): Promise<void> {
  await succeed("python3", [path.join(import.meta.dirname, "../generate_project.py"), PROJECT, "10000"]);
  await timeColdBuilds(settings);
  await timeRebuilds(settings);
}
