// Times the programs of tests/bench and runs each file of sections/, for `./dev bench [FILTER] [--peers DIR] [--runs N]`.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { compiler, root, succeed } from "../../runner/process.ts";
import { bestOf, OUTPUTS } from "./measure.ts";
import { memoryTable, type Row, timeTable } from "./tables.ts";

const SOURCES = path.join(root, "tests/bench");

interface Contender {
  name: string;
  command: (program: string) => string[];
}

const moduleOf = (program: string): string => path.join(OUTPUTS, `${program}.wasm`);

function findPeers(directory: string): Contender[] {
  const names = fs.readdirSync(directory).filter((name) => fs.statSync(path.join(directory, name)).isDirectory());
  if (names.length === 0) throw new Error(`${directory} has no directory PEER with the commands PEER/PROGRAM`);
  return names.sort().map((name) => ({ name, command: (program) => [path.resolve(directory, name, program)] }));
}

async function race(program: string, contenders: Contender[], runs: number): Promise<Row> {
  console.error(`measuring ${program}`);
  await succeed(compiler, ["build", "-O2", path.join(SOURCES, `${program}.gleam`), "-o", moduleOf(program)]);
  const expected = fs.readFileSync(path.join(SOURCES, `${program}.out`), "utf8");
  const commands = contenders.map(({ command }) => command(program));
  return { program, measurements: await bestOf(runs, commands, expected) };
}

async function racePrograms(programs: string[], peers: Contender[], runs: number): Promise<void> {
  const ours: Contender = { name: "xo", command: (program) => [compiler, "run", moduleOf(program)] };
  const contenders = [ours, ...peers];
  const empty = await race("empty", contenders, runs);
  const rows = [];
  for (const program of programs) rows.push(await race(program, contenders, runs));

  const names = contenders.map(({ name }) => name);
  console.log(`Whole processes, best of ${runs}; xo at -O2 under Node ${process.version}.\n`);
  console.log([timeTable(names, empty, rows), memoryTable(names, empty, rows)].join("\n"));
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { peers: { type: "string" }, runs: { type: "string", default: "3" } },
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
  if (programs.length > 0) await racePrograms(programs, values.peers ? findPeers(values.peers) : [], runs);
  for (const name of sections) {
    const section = (await import(`./sections/${name}.ts`)) as { default: () => Promise<void> };
    await section.default();
  }
}

await main().catch((error: Error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});
