// A short run of generated programs, with fixed seeds, and tests of the machinery that runs them.
import assert from "node:assert/strict";
import { group } from "../runner/harness.ts";
import { nativeCompiler } from "../runner/process.ts";
import {
  type Batch,
  checkBatch,
  describe,
  findRunaway,
  makeBatch,
  optimisedWays,
  plainWays,
  type Way,
} from "./batch.ts";
import { source } from "./generator/program.ts";
import { shrink } from "./shrink.ts";

const test = group("fuzz/generated");

const PROGRAMS = 20;

// As `./dev fuzz` has them, for these seeds.
const BATCHES = [
  { seed: 0, dialect: "gleam", failures: "none" },
  { seed: 50, dialect: "xo", failures: "none" },
  { seed: 100, dialect: "wrapping", failures: "none" },
  { seed: 150, dialect: "gleam", failures: "caught" },
  { seed: 350, dialect: "xo", failures: "examined" },
] as const;

for (const { seed, dialect, failures } of BATCHES) {
  const kind = failures === "none" ? "programs" : `programs with ${failures} failures`;
  test(`${dialect} ${kind} print the same on every engine`, async (scratch) => {
    const ways = [...plainWays(seed), ...optimisedWays(seed)];
    const finding = await checkBatch(scratch, makeBatch(dialect, failures, seed, PROGRAMS), ways);
    if (!finding) return;
    const again = `./dev fuzz --seed ${seed} --count ${PROGRAMS} --way "${finding.way.tool} ${finding.way.options}"`;
    assert.fail(`${describe(finding)}\nTo shrink it: ${again}`);
  });
}

for (const options of ["js", "gcc", "rust", "ocaml"]) {
  test(`programs that are emitted print the same through ${options}`, async (scratch) => {
    const finding = await checkBatch(scratch, makeBatch("xo", "examined", 350, 4), [{ tool: "emit", options }]);
    if (finding) assert.fail(describe(finding));
  });
}

test("a seed always gives the same program", () => {
  const texts = (): string[] => makeBatch("xo", "caught", 7, 2).programs.map(({ code }) => source(code));
  const [first, second] = texts();
  assert.deepEqual(texts(), [first, second]);
  assert.notEqual(first, second);
  return Promise.resolve();
});

test("a reference that prints something else, or fails, is a finding", async (scratch) => {
  const symptom = async (options: string): Promise<string | undefined> => {
    const way: Way = { tool: "reference", options };
    return (await checkBatch(scratch, makeBatch("gleam", "none", 0, 1), [way]))?.symptom;
  };
  assert.equal(await symptom(`"${nativeCompiler}" run --vm main.gleam`), undefined);
  assert.equal(await symptom(`"${nativeCompiler}" run --vm main.gleam | sed '$d'`), "prints something else");
  assert.equal(await symptom("echo broken >&2; exit 3"), "ends with 3: broken");
});

test("a program that grows without bound is told from the others", async (scratch) => {
  const batch = makeBatch("gleam", "none", 5, 3);
  assert.equal(await findRunaway(scratch, batch), undefined);
  batch.programs[1].code = {
    parts: ["pub fn run(n: Int, text: String, items: List(Int)) -> Nil { run(n, text <> text, items) }"],
  };
  assert.equal(await findRunaway(scratch, batch), 6);
});

test("shrinking leaves little but the fault", async (scratch) => {
  const hasFault = (batch: Batch): boolean => batch.programs.some(({ code }) => source(code).includes("list.reverse("));
  const isFaulty = async (batch: Batch): Promise<boolean> => hasFault(batch) && !(await checkBatch(scratch, batch, []));
  const { programs } = await shrink(makeBatch("gleam", "none", 0, 30), isFaulty);
  assert.equal(programs.length, 1);
  assert.ok(hasFault({ dialect: "gleam", failures: "none", programs }));
  assert.ok(source(programs[0].code).length < 800, source(programs[0].code));
});
