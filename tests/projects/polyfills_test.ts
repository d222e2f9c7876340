import assert from "node:assert/strict";
import { assertOneError, assertPrints, program } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { writeAll } from "./common.ts";

const test = group("projects/polyfills");

const STACK = `pub type Stack(a)

const greeting = "hello"

@external(erlang, "stack", "new")
pub fn new() -> Stack(a)

@external(erlang, "stack", "push")
pub fn push(onto stack: Stack(a), item item: a) -> Stack(a)

pub fn describe(_stack: Stack(a)) -> String {
  "a stack"
}

@external(erlang, "stack", "unused")
pub fn unused() -> Nil

pub fn untouched() {
  greeting
}
`;

const POLYFILL = `import gleam/string

pub type Stack(a) = List(a)

pub fn new() { [] }

pub fn push(stack, item) { [item, ..stack] }

pub fn describe(stack) { greeting <> string.inspect(stack) }
`;

function writeApp(scratch: Scratch): void {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\ndependencies.stack = "1.0.0"\n',
    "build/packages/stack/gleam.toml": 'name = "stack"\n',
    "build/packages/stack/src/stack.gleam": STACK,
    "src/app.gleam": program(
      "let show = stack.describe\n  io.println(show(stack.push(item: 1.5, onto: stack.new())) <> stack.untouched())",
      "stack",
    ),
  });
}

for (const [place, flags] of [["polyfills"], ["src"], ["elsewhere", "-Ielsewhere"]]) {
  test(`one in ${place} replaces functions and types, and sees private names`, async (scratch) => {
    writeApp(scratch);
    scratch.write(`${place}/stack.polyfill.gleam`, POLYFILL);
    assertPrints(await scratch.xo(["run", flags ?? "-O2"]), "hello[1.5]hello\n");
  });
}

test("one beside a lone file may be .xo, and may supply a body that is left out", async (scratch) => {
  writeAll(scratch, {
    "main.gleam": `${program("io.print(word())")}fn word() -> String\n`,
    "main.polyfill.xo": 'fn word() {\n  let mut text = ""\n  for _ in 1..3 { text = text <> "a" }\n  text\n}\n',
  });
  assertPrints(await scratch.xo(["run", "main.gleam"]), "aaa");
});

test("the project's wins over a bundled one, function by function", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\ndependencies.envoy = "1.0.0"\n',
    "src/app.gleam": program(
      'envoy.set("WORD", "set")\n  let assert Ok(word) = envoy.get("WORD")\n  io.print(word)',
      "envoy",
    ),
    "build/packages/envoy/src/envoy.gleam": `@external(erlang, "a", "b")\npub fn get(name: String) -> Result(String, Nil)
@external(erlang, "a", "c")\npub fn set(name: String, value: String) -> Nil\n`,
  });
  assertPrints(await scratch.xo(["run"]), "set");
  scratch.write("polyfills/envoy.polyfill.gleam", 'pub fn get(_) { Ok("own") }\n');
  assertPrints(await scratch.xo(["run"]), "own");
});

test("a bundled one leaves alone what it does not fit", async (scratch) => {
  scratch.write(
    "lib/envoy.gleam",
    '@external(erlang, "envoy_ffi", "b")\npub fn unset(why: String) -> String { why }\n',
  );
  scratch.write("main.gleam", program('io.print(envoy.unset("own"))', "envoy"));
  assertPrints(await scratch.xo(["run", "main.gleam", "-Ilib"]), "own");
  assertContains(
    (await scratch.xo(["check", "main.gleam", "-Ilib", "--polyfills"])).stderr,
    "does not fit the package",
  );
});

function writePackage(scratch: Scratch, name: string, module: string, source: string, body: string): void {
  writeAll(scratch, {
    "gleam.toml": `name = "app"\ndependencies.${name} = "1.0.0"\n`,
    [`build/packages/${name}/src/${module}.gleam`]: source,
    "src/app.gleam": program(body, module),
  });
}

test("what needs a misfit takes the package's own declaration of that name", async (scratch) => {
  // The bundled `from_list` takes only a list, and `new` calls it.
  const glearray = `pub type Array(a)\npub fn from_list(_items: items) -> Array(a) { panic as "own" }
@external(erlang, "glearray_ffi", "a")\npub fn new() -> Array(a)\n`;
  writePackage(scratch, "glearray", "glearray", glearray, 'glearray.new()\n  io.print("")');
  const outcome = await scratch.xo(["run", "--verify"]);
  assertStatus(outcome, 101);
  assertContains(outcome.stderr, "panic: own");
});

test("a bundled type gives way to one that is not external", async (scratch) => {
  const glearray = `pub type Array(a) { Row(List(a)) }
@external(erlang, "glearray_ffi", "a")\npub fn length(_array: Array(a)) -> Int { 7 }\n`;
  writePackage(
    scratch,
    "glearray",
    "glearray",
    glearray,
    'let assert 7 = glearray.length(glearray.Row([1]))\n  io.print("own")',
  );
  assertPrints(await scratch.xo(["run", "--verify"]), "own");
});

const MISTAKES: [name: string, from: string, to: string, message: RegExp][] = [
  ["another signature", "push(stack, item)", "push(item, stack)", /type-mismatch.*polyfill of `push` has another type/],
  ["a narrower type", "new() { [] }", "new() { [1] }", /polyfill of `new` has another type/],
  ["another label", "push(stack, item)", "push(item stack, onto item)", /label must be `onto`/],
  ["a type of another size", "Stack(a) = List(a)", "Stack = List(Int)", /`Stack` must have 1 parameter/],
];
for (const [name, from, to, message] of MISTAKES) {
  test(`${name} is an error`, async (scratch) => {
    writeApp(scratch);
    scratch.write("polyfills/stack.polyfill.gleam", POLYFILL.replace(from, to));
    const outcome = await scratch.xo(["check"]);
    assertStatus(outcome, 1);
    assert.match(outcome.stderr, message);
  });
}

test("a public function that replaces nothing gives a warning", async (scratch) => {
  writeApp(scratch);
  scratch.write("polyfills/stack.polyfill.gleam", `${POLYFILL}pub fn unusde() { Nil }\n`);
  assert.match((await scratch.xo(["check"])).stderr, /^warning\[unused-polyfill\][^]*did you mean `unused`/);
});

test("what is missing is one error, and check lists it", async (scratch) => {
  writeApp(scratch);
  const built = await scratch.xo(["build"]);
  assertOneError(built, 1, /reaches it through:\n +app.main: .*\n +stack.(new|push): /);
  assert.match(built.stderr, /also reaches[^]*write it in `polyfills\/stack.polyfill.gleam`/);
  assertPrints(await scratch.xo(["check"]), "");
  const listed = await scratch.xo(["check", "--polyfills"]);
  assert.match(listed.stderr, /`stack` has 2 functions that need a polyfill[^]*fn new\(\)[^]*fn push\(onto/);
  scratch.write("polyfills/stack.polyfill.gleam", POLYFILL);
  assertPrints(await scratch.xo(["check", "--polyfills"]), "");
});

test("where a bundled one does not fit, the package's Erlang serves", async (scratch) => {
  const source = '@external(erlang, "envoy_ffi", "get")\npub fn get(name: String) -> String\n';
  writePackage(scratch, "envoy", "envoy", source, 'io.print(envoy.get("a"))');
  scratch.write(
    "build/packages/envoy/src/envoy_ffi.erl",
    '-module(envoy_ffi).\n-export([get/1]).\nget(Name) -> <<Name/binary, "!">>.\n',
  );
  assertPrints(await scratch.xo(["run", "--verify"]), "a!");
});
