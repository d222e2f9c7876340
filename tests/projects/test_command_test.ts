import assert from "node:assert/strict";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { writeApp } from "./common.ts";

const test = group("projects/test");

const SUMS = `import app
import gleam/io
import gleam/list
import gleeunit/should

pub fn passing_test() {
  assert app.double(2) == 4
}

pub fn compare_test() {
  assert app.double(2) == 5 as "two and two"
}

pub fn should_test() {
  Ok("a") |> should.be_ok |> should.equal("b")
}

pub fn call_test() {
  assert !list.contains([1, 2], any: 2)
}

pub fn pattern_test() {
  let assert [_] = [#(1.5, "x"), #(2.5, "y")]
}

pub fn talking_test() {
  io.print("no line end")
}

pub fn helper() {
  panic
}

pub fn parameter_test(_x) {
  panic
}
`;

const REPORT = `.
--- app/sums_test.compare_test
test/app/sums_test.gleam:11: assertion failed: two and two
   left: 4
  right: 5
FAILED

--- app/sums_test.should_test
test/app/sums_test.gleam:15: should be equal
   left: "a"
  right: "b"
FAILED

--- app/sums_test.call_test
test/app/sums_test.gleam:19: assertion failed
  argument 1: [1, 2]
  argument 2: 2
FAILED

--- app/sums_test.pattern_test
test/app/sums_test.gleam:23: pattern match failed
  value: [#(1.5, "x"), #(2.5, "y")]
FAILED

--- app/sums_test.talking_test
no line end
.
FAIL app/sums_test.compare_test (test/app/sums_test.gleam:10)
FAIL app/sums_test.should_test (test/app/sums_test.gleam:14)
FAIL app/sums_test.call_test (test/app/sums_test.gleam:18)
FAIL app/sums_test.pattern_test (test/app/sums_test.gleam:22)
2 passed, 4 failed
`;

const TROUBLE = `import xo/process

@external(erlang, "erlang", "system_profile")
fn node() -> Int

fn endless(n) { endless(n + 1) + 1 }

pub fn foreign_test() { node() }
pub fn exit_test() { process.exit(0) }
pub fn overflow_test() { endless(0) }
pub fn last_test() { Nil }
`;

for (const engine of ["xo -O0", "xo -O2 --gc", "native -O2", "native --jit"]) {
  const [tool, ...flags] = engine.split(" ") as ["xo" | "native", ...string[]];

  test(`failures show their values and stop no other test, ${engine}`, async (scratch) => {
    writeApp(scratch, SUMS);
    assert.deepEqual(await scratch[tool](["test", "app", ...flags]), { status: 1, stdout: REPORT, stderr: "" });
  });
}

for (const tool of ["xo", "native"] as const) {
  test(`a test that cannot run or does not return fails alone, ${tool}`, async (scratch) => {
    writeApp(scratch, TROUBLE);
    const outcome = await scratch[tool](["test", "app"]);
    assertStatus(outcome, 1);
    assertContains(outcome.stderr, "warning[needs-polyfill]");
    assert.match(
      outcome.stdout,
      /has no implementation[^]*ended with status 0[^]*stack overflow[^]*\n1 passed, 3 failed\n$/,
    );
  });
}

const COUNTED = `import xo/failure

let mut runs = 0

fn count() {
  runs = runs + 1
  assert runs == 0
}

pub fn first_test() { count() Nil }
pub fn caught_test() {
  let assert Error(caught) = failure.rescue(count)
  assert failure.message(caught) == "assertion failed"
}
pub fn last_test() { assert runs == 2 }
`;

for (const engine of ["xo -g --check-leaks", "xo -g --gc", "xo -g --js", "native -g --check-leaks", "native --vm"]) {
  const [tool, ...flags] = engine.split(" ") as ["xo" | "native", ...string[]];

  test(`tests go on in the same process, after a trace, ${engine}`, async (scratch) => {
    scratch.write("counted.xo", COUNTED);
    const { stdout } = await scratch[tool](["test", "counted.xo", ...flags]);
    assertContains(
      stdout,
      " right: 0\n  at counted.count (counted.xo:7)\n  at counted.first_test (counted.xo:10)\nFAILED\n",
    );
    assert.match(stdout, /\n2 passed, 1 failed\n$/);
  });
}

test("a filter, a module or a file picks tests", async (scratch) => {
  writeApp(scratch, SUMS);
  assertPrints(
    await scratch.xo(["test", "app", "--filter", "sums_test.pass", "--check-leaks"]),
    ".\n1 passed, 0 failed\n",
  );
  assertOneError(await scratch.xo(["test", "app", "--module", "app_test"]), 1, /there are no tests/);
  assert.equal((await scratch.xo(["test", "app/test/app/sums_test.gleam"])).stdout, REPORT);
  assertOneError(await scratch.xo(["test", "app", "--filter", "absent"]), 1, /no test's name contains `absent`/);
});

test("a failure before the first test is reported once", async (scratch) => {
  scratch.write("early.xo", 'panic as "early"\npub fn one_test() { Nil }\npub fn two_test() { Nil }\n');
  const outcome = await scratch.xo(["test", "early.xo"]);
  assertStatus(outcome, 1);
  assert.match(outcome.stdout, /^early.xo:1: .*early\nFAIL outside any test.*\n0 passed, 1 failed\n$/);
});
