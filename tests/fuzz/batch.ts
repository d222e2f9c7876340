// Builds many generated programs as one, runs that in several ways, and compares what they print.
import fs from "node:fs";
import path from "node:path";
import { type Scratch, splitMessages } from "../runner/harness.ts";
import { execute, type Outcome } from "../runner/process.ts";
import type { Code } from "./generator/code.ts";
import { generate, source } from "./generator/program.ts";
import { Random } from "./generator/random.ts";
import type { Dialect } from "./generator/scope.ts";

export interface Batch {
  dialect: Dialect;
  programs: { seed: number; code: Code }[];
}

/** `xo` or `xo-wasm` with the options of `run`, or else a shell command that runs `main.gleam`. */
export interface Way {
  tool: "xo" | "xo-wasm" | "reference";
  options: string;
}

export interface Finding {
  way: Way;
  /** The kind of fault, without its details. Shrinking keeps it. */
  symptom: string;
  details: string;
}

/** The others are compared with it, because it shares no optimiser, layout or memory manager with them. */
const BASELINE: Way = { tool: "xo", options: "--vm" };

export function makeBatch(dialect: Dialect, first: number, count: number): Batch {
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  return { dialect, programs: seeds.map((seed) => ({ seed, code: generate(seed, dialect) })) };
}

/** Every engine. Linear wasm runs both unoptimised and optimised; the seed picks the levels and the rarer options. */
export function waysFor(seed: number): Way[] {
  const random = new Random(seed);
  const options = (...choices: string[][]): string => choices.map((each) => random.pick(each)).join(" ");
  return [
    { tool: "xo-wasm", options: options(["-O0", "-O0", "-O0 -g", "-O0 --no-tail-calls"], ["--check-leaks"]) },
    { tool: "xo-wasm", options: options(["-O1", "-O2", "-O2", "-O3", "-Oz"], ["--check-leaks"]) },
    { tool: "xo-wasm", options: options(["-O0", "-O0", "-O1", "-O2", "-Oz"], ["--gc"]) },
    { tool: "xo", options: options(["-O0", "-O0 -g", "-O0 --jit", "-O1", "-O2", "-Oz -g"], ["--check-leaks"]) },
  ];
}

export function writeBatch(scratch: Scratch, { dialect, programs }: Batch): void {
  for (const name of scratch.list()) fs.rmSync(scratch.path(name), { recursive: true });
  fs.copyFileSync(path.join(import.meta.dirname, "generator/support.gleam"), scratch.path("support.gleam"));
  for (const { seed, code } of programs)
    scratch.write(`p${seed}.${dialect === "gleam" ? "gleam" : "xo"}`, source(code));
  scratch.write(
    "main.gleam",
    `import gleam/io
import gleam/list
import gleam/string
${programs.map(({ seed }) => `import p${seed}\n`).join("")}
pub fn main() {
  use #(name, run) <- list.each([${programs.map(({ seed }) => `#("p${seed}", p${seed}.run)`).join(", ")}])
  io.println("== " <> name)
  run(string.length("ab"), string.reverse("cba"), list.reverse([3, 2, 1]))
}
`,
  );
}

function run(scratch: Scratch, dialect: Dialect, { tool, options }: Way): Promise<Outcome> {
  if (tool === "reference") return execute("sh", ["-c", options], { cwd: scratch.directory });
  const args = ["run", "main.gleam", ...options.split(" "), "--verify", "--message-format", "json"];
  if (dialect === "wrapping") args.push("--overflow", "wrap");
  return tool === "xo" ? scratch.native(args) : scratch.xo(args);
}

function failure(way: Way, { status, stderr }: Outcome): Finding {
  const { messages, rest } = splitMessages(stderr);
  const error = messages.find(({ severity }) => severity === "error");
  const details = error ? `${error.file}:${error.line}: ${error.message}\n${rest}` : rest;
  const cause = error?.code ?? rest.split("\n")[0].replace(/\d+/g, "");
  return { way, symptom: `ends with ${status}: ${cause}`, details };
}

function difference(way: Way, expected: string, actual: string): Finding {
  const [wanted, got] = [expected.split("\n"), actual.split("\n")];
  const line = wanted.findIndex((text, index) => text !== got[index]);
  const program = wanted.slice(0, line).findLast((text) => text.startsWith("== "));
  return {
    way,
    symptom: "prints something else",
    details: `${program}\nthe VM: ${wanted[line]}\nthis:   ${got[line]}`,
  };
}

/** The first fault, if there is one. */
export async function checkBatch(scratch: Scratch, batch: Batch, ways: Way[]): Promise<Finding | undefined> {
  writeBatch(scratch, batch);
  const baseline = await run(scratch, batch.dialect, BASELINE);
  if (baseline.status !== 0) return failure(BASELINE, baseline);
  if (baseline.stdout.match(/^== p/gm)?.length !== batch.programs.length) {
    return { way: BASELINE, symptom: "skips a program", details: baseline.stdout };
  }
  for (const way of ways.filter((each) => each !== BASELINE)) {
    const outcome = await run(scratch, batch.dialect, way);
    if (outcome.status !== 0) return failure(way, outcome);
    if (outcome.stdout !== baseline.stdout) return difference(way, baseline.stdout, outcome.stdout);
  }
  return undefined;
}

export function describe({ way, symptom, details }: Finding): string {
  return `${way.tool} ${way.options} ${symptom}\n${details.slice(0, 2000).trimEnd()}`;
}
