// Builds many generated programs as one, runs that in several ways, and compares what they print.
import fs from "node:fs";
import path from "node:path";
import { emitOptions, runEmitted, TOOLCHAINS } from "../runner/emitted.ts";
import { type Scratch, splitMessages } from "../runner/harness.ts";
import { execute, type Outcome } from "../runner/process.ts";
import type { Code } from "./generator/code.ts";
import { failingModule } from "./generator/failures.ts";
import { generate, source } from "./generator/program.ts";
import { Random } from "./generator/random.ts";
import type { Dialect } from "./generator/scope.ts";

/** Whether the programs raise and catch failures, and whether they look into those. */
export const FAILURES = ["none", "caught", "examined"] as const;
export type Failures = (typeof FAILURES)[number];

export interface Batch {
  dialect: Dialect;
  failures: Failures;
  programs: { seed: number; code: Code }[];
}

/** `xo` or `xo-wasm` with the options of `run`; `emit` with the name of a toolchain; or else a shell command that runs `main.gleam`. */
export interface Way {
  tool: "xo" | "xo-wasm" | "emit" | "reference";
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

const RUNAWAY_SECONDS = 10;
/** Half of it is the stack. */
const RUNAWAY_KILOBYTES = 2_000_000;
const STATUS_OF_TIMEOUT = 124;

export function makeBatch(dialect: Dialect, failures: Failures, first: number, count: number): Batch {
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  return {
    dialect,
    failures,
    programs: seeds.map((seed) => ({ seed, code: generate(seed, dialect, failures !== "none") })),
  };
}

const pickEach = (random: Random, ...choices: string[][]): string => choices.map((each) => random.pick(each)).join(" ");

/** Every engine at -O0. The seed picks the rarer options. */
export function plainWays(seed: number): Way[] {
  const random = new Random(seed);
  return [
    { tool: "xo-wasm", options: pickEach(random, ["-O0", "-O0", "-O0 -g", "-O0 --no-tail-calls"], ["--check-leaks"]) },
    { tool: "xo-wasm", options: "-O0 --gc" },
    { tool: "xo", options: pickEach(random, ["-O0", "-O0 -g", "-O0 --jit"], ["--check-leaks"]) },
  ];
}

/** Linear wasm, WasmGC and native. The seed picks the levels. */
export function optimisedWays(seed: number): Way[] {
  const random = new Random(seed);
  return [
    { tool: "xo-wasm", options: pickEach(random, ["-O1", "-O2", "-O2", "-O3", "-Oz"], ["--check-leaks"]) },
    { tool: "xo-wasm", options: pickEach(random, ["-O1", "-O2", "-Oz"], ["--gc"]) },
    { tool: "xo", options: pickEach(random, ["-O1", "-O2", "-Oz -g"], ["--check-leaks"]) },
  ];
}

export function writeBatch(scratch: Scratch, { dialect, failures, programs }: Batch): void {
  for (const name of scratch.list()) fs.rmSync(scratch.path(name), { recursive: true });
  fs.copyFileSync(path.join(import.meta.dirname, "generator/support.gleam"), scratch.path("support.gleam"));
  for (const { seed, code } of programs)
    scratch.write(`p${seed}.${dialect === "gleam" ? "gleam" : "xo"}`, source(code));
  const fails = failures !== "none";
  if (fails) scratch.write("failing.gleam", failingModule(failures === "examined"));
  scratch.write(
    "main.gleam",
    `${fails ? "import failing\n" : ""}import gleam/io
import gleam/list
import gleam/string
${programs.map(({ seed }) => `import p${seed}\n`).join("")}
pub fn main() {
  use #(name, run) <- list.each([${programs.map(({ seed }) => `#("p${seed}", p${seed}.run)`).join(", ")}])
  io.println("== " <> name)
  ${fails ? "use <- failing.rescue(_, fn() { Nil })" : ""}
  run(string.length("ab"), string.reverse("cba"), list.reverse([3, 2, 1]))
}
`,
  );
}

async function run(scratch: Scratch, dialect: Dialect, { tool, options }: Way): Promise<Outcome> {
  if (tool === "reference") return execute("sh", ["-c", options], { cwd: scratch.directory });
  const args = ["main.gleam", "--verify", "--message-format", "json"];
  if (dialect === "wrapping") args.push("--overflow", "wrap");
  if (tool !== "emit") return scratch[tool === "xo" ? "native" : "xo"](["run", ...args, ...options.split(" ")]);
  const toolchain = TOOLCHAINS[options as keyof typeof TOOLCHAINS];
  const built = await scratch.xo(["build", ...args, "--check-leaks", ...emitOptions(toolchain, scratch.path("out"))]);
  if (built.status !== 0) return built;
  return runEmitted(toolchain, scratch.path("out")).catch((error: Error) => ({
    ...built,
    status: 1,
    stderr: error.message,
  }));
}

/**
 * A tree that holds another several times grows exponentially, so a rare program is too large to print. Gives the seed
 * of the first that the VM cannot finish within bounds that are far above the usual needs of a whole batch.
 */
export async function findRunaway(scratch: Scratch, batch: Batch): Promise<number | undefined> {
  writeBatch(scratch, batch);
  const overflow = batch.dialect === "wrapping" ? "--overflow wrap" : "";
  const run = `timeout ${RUNAWAY_SECONDS} "$NATIVE" run --vm main.gleam ${overflow}`;
  const { status, stdout, stderr } = await scratch.shell(`ulimit -d ${RUNAWAY_KILOBYTES}; ${run} | grep -a '^== p'`);
  if (status !== STATUS_OF_TIMEOUT && !/^out of memory$/m.test(stderr)) return undefined;
  return batch.programs[stdout.split("\n").length - 2]?.seed;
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
