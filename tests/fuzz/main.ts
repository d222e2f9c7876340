// The long run of generated programs, for `./dev fuzz`.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { TOOLCHAINS } from "../runner/emitted.ts";
import { Scratch } from "../runner/harness.ts";
import { root } from "../runner/process.ts";
import {
  type Batch,
  checkBatch,
  describe,
  FAILURES,
  type Finding,
  findRunaway,
  makeBatch,
  optimisedWays,
  plainWays,
  type Way,
  writeBatch,
} from "./batch.ts";
import { source } from "./generator/program.ts";
import { DIALECTS } from "./generator/scope.ts";
import { shrink } from "./shrink.ts";

const BATCH_SIZE = 50;

function refuse(message: string): never {
  console.error(`fuzz: ${message}`);
  process.exit(2);
}

function readOptions() {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const options = {
    seed: text,
    count: text,
    reference: text,
    way: { ...text, multiple: true },
    failing: flag,
    "no-shrink": flag,
  } as const;
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse((error as Error).message);
  }
}

function wholeNumber(name: string, text: string): number {
  return /^\d{1,15}$/.test(text) ? Number(text) : refuse(`--${name} needs a whole number, not "${text}"`);
}

function parseWay(text: string): Way {
  const [tool, ...options] = text.trim().split(/\s+/);
  if (tool === "emit" && Object.hasOwn(TOOLCHAINS, options.join(" "))) return { tool, options: options[0] };
  if (tool !== "xo" && tool !== "xo-wasm")
    refuse(`--way needs xo or xo-wasm and its options, or emit and a toolchain, not "${text}"`);
  return { tool, options: options.join(" ") || "-O0" };
}

/** Binaryen and LLVM take most of the time, and xo's optimiser is the same for all, so the engines take turns at it. */
function waysFor(seed: number): Way[] {
  const [linear, gc, native] = optimisedWays(seed);
  return [...plainWays(seed), [linear, gc, linear, native][Math.floor(seed / BATCH_SIZE) % 4]];
}

/** Leaves the smallest batch with the same fault in `scratch`. */
async function reduce(scratch: Scratch, batch: Batch, finding: Finding): Promise<void> {
  let last = finding;
  const smallest = await shrink(batch, async (smaller) => {
    const found = await checkBatch(scratch, smaller, [finding.way]);
    if (found?.way !== finding.way || found.symptom !== finding.symptom) return false;
    last = found;
    return true;
  });
  writeBatch(scratch, smallest);
  for (const { code } of smallest.programs) console.log(`\n${source(code)}`);
  console.log(describe(last));
}

const options = readOptions();
const first = wholeNumber("seed", options.seed ?? "0");
const count = wholeNumber("count", options.count ?? "20000");
const chosen: Way[] = (options.way ?? []).map(parseWay);
if (options.reference) chosen.push({ tool: "reference", options: options.reference });

for (let seed = first, agreed = 0; agreed < count; seed += BATCH_SIZE) {
  const dialect = options.reference ? "gleam" : DIALECTS[Math.floor(seed / BATCH_SIZE) % DIALECTS.length];
  const kinds = options.reference ? FAILURES.slice(0, 1) : FAILURES.slice(options.failing ? 1 : 0);
  const failures = kinds[Math.floor(seed / BATCH_SIZE / DIALECTS.length) % kinds.length];
  const batch = makeBatch(dialect, failures, seed, Math.min(BATCH_SIZE, count - agreed));
  const scratch = new Scratch(path.join(root, "build/fuzz/programs", `${dialect}-${seed}`));
  fs.mkdirSync(scratch.directory, { recursive: true });
  // Only one: more in a batch would point to a fault of the VM.
  const runaway = await findRunaway(scratch, batch);
  if (runaway !== undefined) console.log(`The program of --seed ${runaway} is too large to run, and is left out`);
  batch.programs = batch.programs.filter((program) => program.seed !== runaway);
  const finding = await checkBatch(scratch, batch, chosen.length > 0 ? chosen : waysFor(seed));
  if (finding) {
    console.log(`The batch of --seed ${seed} has a fault: ${describe(finding)}`);
    if (!options["no-shrink"]) await reduce(scratch, batch, finding);
    console.log(`The files are in ${path.relative(process.cwd(), scratch.directory)}`);
    process.exit(1);
  }
  fs.rmSync(scratch.directory, { recursive: true });
  agreed += batch.programs.length;
  console.log(`${agreed} programs agree`);
}
