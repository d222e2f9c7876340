// A run of the tests passes only if it ran all that `gleam test` would.
import assert from "node:assert/strict";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { writeApp } from "./common.ts";

const test = group("projects/frameworks");

const runner = (body: string): string =>
  `import gleam/io\nimport gleeunit\nimport xo/file\nimport xo/process\npub fn main() {\n${body}\n}\n`;
const PASSING = "pub fn only_test() { Nil }\n";

async function assertFails(scratch: Scratch, report: RegExp): Promise<void> {
  const outcome = await scratch.xo(["test", "app"]);
  assertStatus(outcome, 1);
  assert.match(outcome.stdout, report);
}

async function passingReport(scratch: Scratch, ...words: string[]): Promise<string> {
  const outcome = await scratch.xo(["test", ...words]);
  assertStatus(outcome, 0);
  return outcome.stdout;
}

const AROUND = runner(`io.println("before")
let assert Ok(Nil) = file.write("state", "ready")
gleeunit.main()
io.println("after")
let assert Ok(Nil) = file.write("state", "gone")`);
const READY = 'import xo/file\npub fn ready_test() { assert file.read("state") == Ok("ready") }\n';

test("the tests run inside gleeunit.main, whichever are chosen", async (scratch) => {
  writeApp(scratch, READY, AROUND);
  for (const words of [["app", "--check-leaks"], ["app", "--filter", "ready"], ["app/test/app/sums_test.gleam"]]) {
    const report = await passingReport(scratch, ...words);
    assert.equal(report, "--- app_test.main\nbefore\n.\n--- app_test.main\nafter\n1 passed, 0 failed\n");
    assert.equal(scratch.read("app/state").toString(), "gone");
  }
  const outcome = await scratch.xo(["run", "app", "--module", "app_test"]);
  assertStatus(outcome, 101);
  assertContains(outcome.stderr, "run tests with `xo test`");
});

test("after a failure the set-up holds for the rest, and the tear-down runs", async (scratch) => {
  writeApp(scratch, `pub fn first_test() { panic }\n${READY}pub fn last_test() { panic }\n`, AROUND);
  await assertFails(scratch, /^--- app_test.main\nbefore\n(?![^]*before)[^]*\nafter\n[^]*\n1 passed, 2 failed\n$/);
  assert.equal(scratch.read("app/state").toString(), "gone");
});

const MAINS: [name: string, body: string, report: RegExp][] = [
  ["fails before the tests", "panic\ngleeunit.main()", /main \(.*\), before the tests ran\n0 passed, 1 failed\n$/],
  ["exits before the tests", "process.exit(0)\ngleeunit.main()", /status 0[^]*\n0 passed, 1 failed\n$/],
  ["fails after the tests", "gleeunit.main()\npanic", /FAIL app_test.main \(.*\)\n1 passed, 1 failed\n$/],
];
for (const [name, body, report] of MAINS) {
  test(`a main that ${name} fails the run`, async (scratch) => {
    writeApp(scratch, PASSING, runner(body));
    await assertFails(scratch, report);
  });
}

test("the tests run once, however often main calls gleeunit", async (scratch) => {
  for (const body of ["Nil", "gleeunit.main()\ngleeunit.main()", "gleeunit.main()\nprocess.exit(0)"]) {
    writeApp(scratch, PASSING, runner(body));
    assert.equal(await passingReport(scratch, "app"), ".\n1 passed, 0 failed\n");
  }
});

test("a main with a framework of its own is a test beside the others", async (scratch) => {
  const exiting = (status: number): string =>
    `import xo/process\npub fn all_tests() { ${status} }\npub fn main() { process.exit(all_tests()) }\n`;
  writeApp(scratch, PASSING, exiting(0));
  assertPrints(await scratch.xo(["test", "app"]), "..\n2 passed, 0 failed\n");
  writeApp(scratch, PASSING, exiting(1));
  await assertFails(scratch, /status 1[^]*FAIL app_test.main .*\n1 passed, 1 failed\n$/);
});

test("finding no test is an error", async (scratch) => {
  writeApp(scratch, "pub fn helper() { Nil }\n");
  assertOneError(await scratch.xo(["test", "app"]), 1, /there are no tests/);
  writeApp(scratch, "pub fn none_test_() { [] }\n");
  await assertFails(scratch, /gave no tests\n0 passed, 1 failed\n$/);
});

test("a framework can find its tests by reflection", async (scratch) => {
  const main =
    '@external(erlang, "finder", "run")\nfn run(module: String) -> Int\npub fn main() { assert run("app@sums_test") == 3 }\n';
  writeApp(scratch, "pub fn one_tests() { 1 }\npub fn two_tests() { 2 }\npub fn other() { 4 }\n", main);
  scratch.write(
    "app/test/finder.erl",
    `-module(finder).\n-export([run/1]).
run(Name) ->
    Module = binary_to_atom(Name),
    lists:sum([Module:F() || {F, 0} <- Module:module_info(exports), lists:suffix("_tests", atom_to_list(F))]).\n`,
  );
  assertPrints(await scratch.xo(["test", "app"]), ".\n1 passed, 0 failed\n");
});

test("a framework can call tests whose names it has read", async (scratch) => {
  const main = `@external(erlang, "finder", "run")\nfn run(file: String) -> Int\npub fn main() { assert run("names") == 2 }\n`;
  writeApp(scratch, "pub fn second() { 2 }\n", main);
  scratch.write("app/names", "app@sums_test. second.");
  scratch.write(
    "app/test/finder.erl",
    "-module(finder).\n-export([run/1]).\nrun(File) -> {ok, [Module, Name]} = file:consult(File), Module:Name().\n",
  );
  assertPrints(await scratch.xo(["test", "app"]), ".\n1 passed, 0 failed\n");
});

test("the tests run where a main hands their modules to EUnit", async (scratch) => {
  const main = `type Module { AppTest }\n@external(erlang, "eunit", "test")\nfn run(modules: List(Module)) -> Nil\n`;
  writeApp(
    scratch,
    PASSING,
    `${runner('run([AppTest])\nio.println("after")').replace("import gleeunit\n", "")}${main}`,
  );
  assert.equal(await passingReport(scratch, "app"), ".\n--- app_test.main\nafter\n1 passed, 0 failed\n");
});

test("tests in Erlang run, with EUnit's macros", async (scratch) => {
  writeApp(scratch, PASSING);
  scratch.write(
    "app/test/raw.erl",
    `-module(raw).\n-include_lib("eunit/include/eunit.hrl").\n% old_test() -> ok.
right_test() -> ?assertEqual(4, app:double(2)).\nwrong_test() -> ?assertMatch({ok, _}, app:double(2)).\n`,
  );
  await assertFails(scratch, /test\/raw.erl:5: [^]*\nFAIL raw.wrong_test \(test\/raw.erl:5\)\n2 passed, 1 failed\n$/);
});

const GENERATORS = `import gleam/int
import gleam/io
import gleam/list

pub type Group(a) {
  Timeout(Float, a)
  Inparallel(a)
  Generator(fn() -> a)
}

pub type Fixture(state, tests) {
  Setup(fn() -> state, fn(state) -> Nil, tests)
  Foreach(fn() -> state, tests)
}

pub type Tag {
  Inorder
  With
}

fn is_even(n: Int) {
  #(int.to_string(n), fn() { assert n % 2 == 0 })
}

pub fn listed_test_() {
  Timeout(0.5, Inparallel(Generator(fn() { list.map([2, 3, 4], is_even) })))
}

pub fn fixture_test_() {
  let close = fn(name) { io.println("closed " <> name) }
  Setup(fn() { "db" }, close, fn(name) { #("uses", Inorder, [fn() { panic as name }, fn() { Nil }]) })
}

pub fn each_test_() {
  Foreach(fn() { 7 }, [#(With, [fn(n) { assert n == 7 }, fn(n) { assert n > 0 }])])
}

pub fn wrong_test_() {
  [1.5]
}

pub fn broken_test_() -> List(fn() -> Nil) {
  panic
}
`;

const GENERATED = `.
--- app/sums_test.listed_test_ 2 "3"
test/app/sums_test.gleam:22: assertion failed
   left: 1
  right: 0
FAILED

.
--- app/sums_test.fixture_test_ "uses" 1
test/app/sums_test.gleam:31: panic: db
FAILED

.
--- app/sums_test.fixture_test_
closed db
..
--- app/sums_test.wrong_test_ 1
not a test that xo can run: 1.5
FAILED

--- app/sums_test.broken_test_
test/app/sums_test.gleam:43: panic
FAILED

FAIL app/sums_test.listed_test_ 2 "3" (test/app/sums_test.gleam:25)
FAIL app/sums_test.fixture_test_ "uses" 1 (test/app/sums_test.gleam:29)
FAIL app/sums_test.wrong_test_ 1 (test/app/sums_test.gleam:38)
FAIL app/sums_test.broken_test_ (test/app/sums_test.gleam:42)
5 passed, 4 failed
`;

for (const engine of ["xo -O0", "xo --gc", "native -O0"]) {
  const [tool, flag] = engine.split(" ") as ["xo" | "native", string];
  test(`EUnit's generators run, ${engine}`, async (scratch) => {
    writeApp(scratch, GENERATORS);
    assert.deepEqual(await scratch[tool](["test", "app", flag]), { status: 1, stdout: GENERATED, stderr: "" });
  });
}
