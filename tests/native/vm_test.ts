// `--vm`: stack traces, limits, bytecode files, and code that outgrows the narrow operands.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertOneError, assertPrints, GREETING, HELLO, program, repeat } from "../commands/common.ts";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { execute, nativeCompiler } from "../runner/process.ts";

const test = group("native/vm");

const FAILING = `import gleam/list

fn check(n: Int) -> Int {
  assert n < 2 as "too large"
  n
}

pub fn main() {
  let checked = list.map([1, 2], fn(n) {
    check(n) + 1
  })
  list.length(checked)
}
`;

test("a failure shows a stack trace, also from a bytecode file without its source", async (scratch) => {
  scratch.write("fail.gleam", FAILING);
  const outcome = await scratch.native(["run", "--vm", "fail.gleam"]);
  assertStatus(outcome, 101);
  assert.deepEqual(outcome.stderr.replace(/\(gleam\/list.*/, "").split("\n"), [
    "fail.gleam:4: assertion failed: too large",
    "  at fail.check (fail.gleam:4)",
    "  at fail.main/1 (fail.gleam:10)",
    "  at gleam/list.map ",
    "  at fail.main (fail.gleam:9)",
    "",
  ]);
  assertPrints(await scratch.native(["build", "--vm", "fail.gleam"]), "");
  fs.rmSync(scratch.path("fail.gleam"));
  assert.deepEqual(await scratch.native(["run", "fail.xob"]), outcome);
});

test("endless recursion is a stack overflow, and output is kept", async (scratch) => {
  scratch.write("deep.xo", 'import gleam/io\nfn down(n) { 1 + down(n + 1) }\nio.println("before")\necho down(0)\n');
  const stderr = `error: stack overflow\n${"  at deep.down (deep.xo:2)\n".repeat(32)}  ...\n`;
  assert.deepEqual(await scratch.native(["run", "--vm", "deep.xo"]), { status: 101, stdout: "before\n", stderr });
});

test("a size that no memory could hold is a failure", async (scratch) => {
  scratch.write("huge.xo", "import xo/array\narray.new(9_000_000_000_000_000_000, 0)\n");
  const outcome = await scratch.native(["run", "--vm", "huge.xo"]);
  assertStatus(outcome, 101);
  assert.match(outcome.stderr, /^out of memory\n/);
});

test("tail calls, through a constructor too, and garbage take no lasting memory", async (scratch) => {
  const source = `import gleam/io
fn evens(n) { if n == 0 { [] } else { [n, ..odds(n - 1)] } }
fn odds(n) { evens(n) }
fn spin(n, again) { if n == 0 { "done" } else { again([n, n - 1]) } }
fn turn(items) { let assert [_, n] = items  spin(n, turn) }
io.println(spin(20_000_000, turn))
let assert [first, ..] = evens(1_000_000)
assert first == 1_000_000
`;
  scratch.write("loops.xo", source);
  const script = `"$NATIVE" build --vm loops.xo && ulimit -d 1900000 && "$NATIVE" run loops.xob`;
  assertPrints(await scratch.shell(script), "done\n");
  const listing = await scratch.native(["ir", "--stage", "bytecode", "loops.xo"]);
  assert.match(listing.stdout, /^loops\.evens:\n(?: .*\n)*? .*Link(?:.*\n)+? .*TailCall.*loops\.odds\n/m);
});

test("long functions, wide records and large or sparse switches keep their meaning", async (scratch) => {
  const key = (index: number) => (index - 150) ** 3;
  const functions = `
fn sparse(n) { case n {\n${repeat(300, (index) => `${key(index)} -> ${index}`)}\n_ -> -1 } }
fn huge(n) { case n { 1 -> 1  5_000_000_000 -> 2  -5_000_000_000 -> 3  _ -> 4 } }
fn wide(${repeat(300, (index) => `p${index}`, ", ")}) { #(${repeat(300, (index) => `p${299 - index}`, ", ")}) }
`;
  const body = `let first = int.to_string(0)
${repeat(5000, (index) => `let first_${index} = first <> int.to_string(${index})`)}
let row = wide(${repeat(300, (index) => `first_${index}`, ", ")})
let all = [${repeat(5000, (index) => `first_${index}`, ", ")}]
let keys = [${repeat(300, (index) => `${key(index)}`, ", ")}, 2]
let found = list.map(keys, sparse) == list.append(int.range(299, -1, [], list.prepend), [-1])
let long = list.map([1, 5_000_000_000, -5_000_000_000, 705_032_704], huge)
io.println(string.inspect(#(first, row.0, row.299, list.last(all), found, long)))`;
  const long = `case sparse(0) {\n150 -> {\n${body}\n}\n_ -> Nil\n}`;
  scratch.write("long.gleam", program(long, "gleam/int", "gleam/list", "gleam/string") + functions);
  assertPrints(
    await scratch.native(["run", "--vm", "long.gleam"]),
    '#("0", "0299", "00", Ok("04999"), True, [1, 2, 3, 4])\n',
  );
});

test("a foreign function is refused where it is declared, unless it has a body", async (scratch) => {
  const external = '@external(c, "m", "cos")\nfn cosine(x: Float) -> Float';
  const main = program("io.println(float.to_string(cosine(0.5)))", "gleam/float");
  scratch.write("foreign.gleam", `${external}\n${main}`);
  const refusal = /unsupported-feature.*foreign function `foreign\.cosine`[^]*foreign\.gleam:2:1/;
  assertOneError(await scratch.native(["run", "--vm", "foreign.gleam"]), 1, refusal);
  scratch.write("foreign.gleam", `${external} { x }\n${main}`);
  assertPrints(await scratch.native(["run", "--vm", "foreign.gleam"]), "0.5\n");
});

test("a library, and options for native code, are refused", async (scratch) => {
  scratch.write("library.gleam", "pub fn one() { 1 }\n");
  assertOneError(await scratch.native(["run", "--vm", "library.gleam"]), 1, /is a library/);
  assertOneError(await scratch.native(["run", "--vm", "--jit", HELLO]), 2, /takes none of `--jit`/);
  assertOneError(await scratch.native(["ir", "--vm", "--stage", "mir", HELLO]), 2, /no such stage/);
});

test("a bytecode file that is damaged, or from another build, is refused", async (scratch) => {
  assertPrints(await scratch.native(["build", "--vm", HELLO]), "");
  assertPrints(await scratch.native(["run", "hello.xob"]), GREETING);
  const whole = scratch.read("hello.xob");
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  const faults: [Uint8Array, RegExp][] = [
    [flipped, /is damaged/],
    [whole.subarray(0, -1), /is damaged/],
    [whole.subarray(0, 20), /is damaged/],
    [Buffer.alloc(0), /is not a bytecode file/],
  ];
  for (const [bytes, fault] of faults) {
    scratch.write("bad.xob", bytes);
    assertOneError(await scratch.native(["run", "bad.xob"]), 1, fault);
  }
  assertOneError(await scratch.native(["run", "none.xob"]), 1, /cannot read `none\.xob`/);

  // A build is told by its size and the time at which it was made.
  fs.copyFileSync(nativeCompiler, scratch.path("other"));
  const other = await execute(scratch.path("other"), ["run", scratch.path("hello.xob")]);
  assertOneError(other, 1, /was written by another build of xo/);
});

test("both compilers list the same bytecode", async (scratch) => {
  const listing = await scratch.native(["ir", "--vm", HELLO]);
  assertContains(listing.stdout, "hello.main:\n");
  assertPrints(await scratch.xo(["ir", "--stage", "bytecode", HELLO]), listing.stdout);
});

test("`test` goes on after a failure, and shows its trace", async (scratch) => {
  scratch.write("gleam.toml", 'name = "app"\n');
  scratch.write("test/app_test.gleam", "pub fn bad_test() {\n  assert 1 + 1 == 3\n}\n\npub fn good_test() { Nil }\n");
  const outcome = await scratch.native(["test", "--vm"]);
  assertStatus(outcome, 1);
  assertContains(outcome.stdout, "  at app_test.bad_test (test/app_test.gleam:2)\n");
  assertContains(outcome.stdout, "1 passed, 1 failed\n");
});
