// stress.gleam, on every engine and on several threads.
import assert from "node:assert/strict";
import path from "node:path";
import { assertStatus, group, matrix, type Scratch } from "../runner/harness.ts";
import { execute, type Outcome } from "../runner/process.ts";

const test = group("processes/stress");
const inEachWay = matrix("processes/stress");

const STRESS = path.join(import.meta.dirname, "stress.gleam");
const CHECKED = ["--verify", "--check-leaks", STRESS];
const ASKED_FOR = /^.*stress\.gleam:\d+: panic: asked to\n {2}in process <.*>\n( {2}(at .*|\.\.\.)\n)*/gm;

/** Gives the hash of the order of events. The only failures are those that the program asks for, each a whole report. */
function passed(outcome: Outcome): string {
  assert.equal(outcome.stderr.replace(ASKED_FOR, ""), "");
  assertStatus(outcome, 0);
  assert.match(outcome.stderr, ASKED_FOR);
  assert.match(outcome.stdout, /^\d{2,} spawned, order \d+\n$/);
  return outcome.stdout;
}

async function buildNatively(scratch: Scratch, ...flags: string[]): Promise<string> {
  assertStatus(await scratch.native(["build", ...CHECKED, ...flags, "-o", "stress"]), 0);
  return scratch.path("stress");
}

const on = (schedulers: number) => ({ env: { XO_SCHEDULERS: String(schedulers) } });

for (const way of ["-O0", "-O2", "-Oz", "--gc", "--gc -O2", "--small-stack", "--vm"]) {
  inEachWay("a seed gives one order", way, async (scratch) => {
    const run = async (seed: string) =>
      passed(await scratch.xo(["run", ...way.split(" "), ...CHECKED, "--", seed, "1500"]));
    const first = await run("11");
    assert.equal(await run("11"), first);
    assert.notEqual(await run("12"), first);
  });
}

test("natively, on 1, 2 and 8 schedulers", async (scratch) => {
  const stress = await buildNatively(scratch, "-O2");
  for (let seed = 1; seed <= 10; seed++) {
    const run = async (schedulers: number) => passed(await execute(stress, [String(seed), "2000"], on(schedulers)));
    assert.equal(await run(1), await run(1));
    await run(2);
    await run(8);
  }
});

test("on AArch64's threads", async (scratch) => {
  const stress = await buildNatively(scratch, "--target", "aarch64-linux-gnu", "--static");
  for (const seed of ["1", "2"]) passed(await execute("qemu-execve-aarch64", [stress, seed, "1000"], on(4)));
});

test("the threads have no data race", async (scratch) => {
  const detector = ["--tool=drd", "--fair-sched=yes", "--trace-fork-join=yes", `--log-file=${scratch.path("races")}`];
  passed(await execute("valgrind", [...detector, await buildNatively(scratch), "3", "300"], on(3)));
  const log = scratch.read("races").toString();
  assert.match(log, /created = 3/);
  assert.match(log, /ERROR SUMMARY: 0 errors/);
});
