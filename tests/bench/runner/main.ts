// Times the programs of tests/bench and runs each file of sections/, for `./dev bench [FILTER] [OPTIONS]`.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { raceBaseline } from "./baseline.ts";
import { type Contender, findPeers, OCAML, ours, SOURCES } from "./contenders.ts";
import { OUTPUTS, type Settings } from "./measure.ts";
import { race } from "./race.ts";
import { memoryTable, type Ratio, ratioTable, timeTable } from "./tables.ts";

async function racePrograms(programs: string[], peers: Contender[], runs: number): Promise<void> {
  const contenders = [...ours(), OCAML, ...peers];
  const empty = await race(path.join(SOURCES, "empty"), contenders, runs);
  const rows = [];
  for (const program of programs) rows.push(await race(path.join(SOURCES, program), contenders, runs));

  const names = peers.map(({ name }) => name);
  const ratios: Ratio[] = [{ ours: "native", peers: [OCAML.name] }];
  if (peers.length > 0) ratios.unshift(...ours().map(({ name }) => ({ ours: name, peers: names })));
  // WasmGC shares a collector with JavaScript, so a peer of that name gets a column of its own.
  if (names.includes("javascript")) ratios.push({ ours: "gc", peers: ["javascript"] });
  ratios.push({ ours: "native", peers: [OCAML.name], ofMemory: true });
  console.log(`Whole processes, best of ${runs}; xo at -O2, wasm under Node ${process.version}.\n`);
  console.log([timeTable([empty, ...rows]), ratioTable(ratios, rows), memoryTable(empty, rows)].join("\n"));
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: {
      baseline: { type: "string" },
      include: { type: "string", short: "I", multiple: true, default: [] },
      packages: { type: "string" },
      peers: { type: "string" },
      stdlib: { type: "string" },
      runs: { type: "string", default: "3" },
    },
    allowPositionals: true,
  });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number, 1 or more");
  const filter = positionals.join(" ");
  const matching = (pattern: string, cwd: string) =>
    fs
      .globSync(pattern, { cwd })
      .map((file) => path.parse(file).name)
      .filter((name) => name !== "empty" && name.includes(filter))
      .sort();
  const programs = matching("*.gleam", SOURCES);
  const sections = matching("sections/*.ts", import.meta.dirname);
  if (programs.length + sections.length === 0) throw new Error(`no benchmark has "${filter}" in its name`);

  fs.mkdirSync(OUTPUTS, { recursive: true });
  if (values.baseline && programs.length > 0) return raceBaseline(programs, values.baseline, runs);
  if (programs.length > 0) await racePrograms(programs, findPeers(values.peers), runs);
  for (const name of sections) {
    const section = (await import(`./sections/${name}.ts`)) as { default: (settings: Settings) => Promise<void> };
    await section.default({
      runs,
      baseline: values.baseline,
      stdlib: values.stdlib,
      packages: values.packages,
      peers: values.peers,
      includes: values.include,
    });
  }
}

await main().catch((error: Error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});
