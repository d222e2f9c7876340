// Times the programs of tests/bench, for `./dev bench [FILTER] [--peers DIR] [--runs N]`.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { binaries, compiler, root, succeed } from "../../runner/process.ts";
import { markdown, type Measurement, memoryTable, type Row, timeTable } from "./tables.ts";

const SOURCES = path.join(root, "tests/bench");
const OUTPUTS = path.join(root, "build/bench");
const BUILD_RUNS = 20;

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

async function measure(command: string[], expected: string): Promise<Measurement> {
  const report = path.join(OUTPUTS, "measurement");
  const printed = await succeed(path.join(binaries, "xo-measure"), [report, ...command]);
  if (printed !== expected) throw new Error(`${command.join(" ")} printed\n${printed}\ninstead of\n${expected}`);
  const [seconds, kilobytes] = fs.readFileSync(report, "utf8").split(" ").map(Number);
  return { seconds, megabytes: kilobytes / 1024 };
}

/** The commands take turns, so that a slow spell of the machine falls on all of them. */
async function bestOf(runs: number, commands: string[][], expected: string): Promise<Measurement[]> {
  const best = commands.map(() => ({ seconds: Infinity, megabytes: Infinity }));
  for (let run = 0; run < runs; run++) {
    for (const [index, command] of commands.entries()) {
      const { seconds, megabytes } = await measure(command, expected);
      best[index].seconds = Math.min(best[index].seconds, seconds);
      best[index].megabytes = Math.min(best[index].megabytes, megabytes);
    }
  }
  return best;
}

async function race(program: string, contenders: Contender[], runs: number): Promise<Row> {
  console.error(`measuring ${program}`);
  await succeed(compiler, ["build", "-O2", path.join(SOURCES, `${program}.gleam`), "-o", moduleOf(program)]);
  const expected = fs.readFileSync(path.join(SOURCES, `${program}.out`), "utf8");
  const commands = contenders.map(({ command }) => command(program));
  return { program, measurements: await bestOf(runs, commands, expected) };
}

async function exampleTable(): Promise<string> {
  const rows = [];
  for (const name of ["hello", "fib"]) {
    const build = ["build", path.join(root, "examples", `${name}.gleam`), "-o", moduleOf(name)];
    const [{ seconds }] = await bestOf(BUILD_RUNS, [[compiler, ...build, "-O0"]], "");
    await succeed(compiler, [...build, "-Oz"]);
    rows.push([`${name}.gleam`, String(fs.statSync(moduleOf(name)).size), (seconds * 1000).toFixed(1)]);
  }
  return markdown(["example", "bytes at -Oz", "ms to build at -O0"], rows);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { peers: { type: "string" }, runs: { type: "string", default: "3" } },
    allowPositionals: true,
  });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number, 1 or more");
  const filter = positionals.join(" ");
  const programs = fs
    .globSync("*.gleam", { cwd: SOURCES })
    .map((file) => path.parse(file).name)
    .filter((name) => name !== "empty" && name.includes(filter));
  if (programs.length === 0) throw new Error(`no benchmark has "${filter}" in its name`);

  const ours: Contender = { name: "xo", command: (program) => [compiler, "run", moduleOf(program)] };
  const contenders = [ours, ...(values.peers === undefined ? [] : findPeers(values.peers))];
  fs.mkdirSync(OUTPUTS, { recursive: true });
  const empty = await race("empty", contenders, runs);
  const rows = [];
  for (const program of programs.sort()) rows.push(await race(program, contenders, runs));

  const names = contenders.map(({ name }) => name);
  console.log(`Whole processes, best of ${runs}; xo at -O2 under Node ${process.version}.\n`);
  console.log([timeTable(names, empty, rows), memoryTable(names, empty, rows), await exampleTable()].join("\n"));
}

await main().catch((error: Error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});
