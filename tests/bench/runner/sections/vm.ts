// The virtual machine: how soon it answers, and its speed beside OCaml's bytecode interpreter.
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { nativeCompiler, root, start, succeed } from "../../../runner/process.ts";
import { SOURCES } from "../contenders.ts";
import { bestOf, OUTPUTS } from "../measure.ts";
import { markdown, ratioTable, type Row, timeTable } from "../tables.ts";

const SHORT_RUNS = 20;
const LONG_RUNS = 3;

/** Each has an answer of one line. The first includes the start of the process. */
const ENTRIES = [
  "1 + 2",
  "import gleam/list  list.length([])",
  'import gleam/string  string.uppercase("xo")',
  'import gleam/dict  dict.from_list([#(1, "one")])',
  "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }",
  "let numbers = list.map([1, 5, 10], fib)",
  "numbers",
];

async function timeEntries(): Promise<number[]> {
  const child = start(nativeCompiler, ["repl"], { cwd: OUTPUTS });
  child.stderr.on("data", (text: Buffer) => child.stdout.destroy(new Error(String(text))));
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const times = [];
  for (const entry of ENTRIES) {
    const begun = performance.now();
    child.stdin.write(`${entry}\n`);
    if ((await answers.next()).done) throw new Error(`the REPL did not answer ${entry}`);
    times.push(performance.now() - begun);
  }
  child.stdin.end();
  await once(child, "close");
  return times;
}

async function showDelays(): Promise<void> {
  const command = [nativeCompiler, "run", "--vm", path.join(root, "examples/hello.gleam")];
  const [hello] = await bestOf(SHORT_RUNS, [command], "Hello, world!\n");
  const sessions: number[][] = [];
  for (let run = 0; run < SHORT_RUNS; run++) sessions.push(await timeEntries());
  const entries = ENTRIES.map((entry, index) => [
    `${index === 0 ? "starting the REPL, and " : ""}\`${entry}\``,
    Math.min(...sessions.map((times) => times[index])).toFixed(1),
  ]);
  console.log(
    markdown(["virtual machine", "ms"], [["`run --vm hello.gleam`", (hello.seconds * 1000).toFixed(1)], ...entries]),
  );
}

/** xo's time includes compiling the source; OCaml's does not. */
async function race(program: string): Promise<Row> {
  console.error(`measuring ${program} as bytecode`);
  const source = (extension: string) => path.join(SOURCES, program + extension);
  // ocamlc writes beside its source.
  fs.copyFileSync(source(".ml"), path.join(OUTPUTS, `${program}.ml`));
  await succeed("ocamlc", ["-w", "-a", `${program}.ml`, "-o", `${program}.byte`], { cwd: OUTPUTS });
  const commands = [
    [nativeCompiler, "run", "--vm", source(".gleam")],
    ["ocamlrun", path.join(OUTPUTS, `${program}.byte`)],
  ];
  const [vm, ocamlrun] = await bestOf(LONG_RUNS, commands, fs.readFileSync(source(".out"), "utf8"));
  return { program, measurements: new Map(Object.entries({ vm, ocamlrun })) };
}

export default async function (): Promise<void> {
  await showDelays();
  const rows = [];
  for (const file of fs.globSync("*.ml", { cwd: SOURCES }).sort()) {
    if (file !== "empty.ml") rows.push(await race(path.parse(file).name));
  }
  console.log([timeTable(rows), ratioTable([{ ours: "vm", peers: ["ocamlrun"] }], rows)].join("\n"));
}
