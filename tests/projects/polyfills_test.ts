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
    "gleam.toml": 'name = "app"\ndependencies.birdie = "1.0.0"\n',
    "src/app.gleam": program("io.print(birdie.system())\n  birdie.exit(3)", "birdie"),
    "build/packages/birdie/src/birdie.gleam": `@external(erlang, "a", "b")\nfn is_windows() -> Bool
@external(erlang, "a", "c")\npub fn exit(status: Int) -> Nil
pub fn system() { case is_windows() { True -> "windows" False -> "other" } }\n`,
  });
  assert.deepEqual(await scratch.xo(["run"]), { status: 3, stdout: "other", stderr: "" });
  scratch.write("polyfills/birdie.polyfill.gleam", "fn is_windows() { True }\n");
  assert.deepEqual(await scratch.xo(["run"]), { status: 3, stdout: "windows", stderr: "" });
});

test("a bundled one leaves alone what it does not fit", async (scratch) => {
  scratch.write(
    "lib/birdie.gleam",
    '@external(erlang, "birdie_ffi", "b")\npub fn exit(why: String) -> String { why }\n',
  );
  scratch.write("main.gleam", program('io.print(birdie.exit("own"))', "birdie"));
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

test("a misfit leaves the polyfill's variables to the parts that fit", async (scratch) => {
  // `set_level` assigns what the misfit `describe` gives to the variable that `log` reads.
  const logging = `pub type LogLevel { Quiet Loud }
@external(erlang, "logging_ffi", "a")\npub fn set_level(_level: LogLevel) -> Nil { Nil }
@external(erlang, "logging_ffi", "b")\npub fn configure() -> Nil
@external(erlang, "logging_ffi", "c")\npub fn log(level: LogLevel, message: String) -> Nil\n`;
  writePackage(scratch, "logging", "logging", logging, 'logging.set_level(logging.Loud)\n  io.print("done")');
  assertPrints(await scratch.xo(["run", "--verify"]), "done");
  const listed = (await scratch.xo(["check", "--polyfills"])).stderr;
  assert.equal(listed.match(/does not fit the package/g)?.length, 4, listed);
  scratch.write("src/app.gleam", program('logging.log(logging.Loud, "")\n  io.print("")', "logging"));
  assertOneError(await scratch.xo(["build"]), 1, /logging.log/);
});

test("what needs a misfit takes the package's own declaration of that name", async (scratch) => {
  // The bundled `receive` takes only an `Int` as its timeout, and `receive_forever` calls it.
  const process = `pub type Subject(message) { Subject(message) }
pub fn receive(subject: Subject(message), _timeout: a) -> Result(message, Nil) { let Subject(own) = subject Ok(own) }
@external(erlang, "gleam_erlang_ffi", "a")\npub fn receive_forever(subject: Subject(message)) -> message\n`;
  const body = 'io.print(process.receive_forever(process.Subject("own")))';
  writePackage(scratch, "gleam_erlang", "gleam/erlang/process", process, body);
  assertPrints(await scratch.xo(["run", "--verify"]), "own");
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

test("processes are named as the obstacle", async (scratch) => {
  scratch.write("gleam/erlang/process.gleam", '@external(erlang, "erlang", "spawn")\npub fn spawn() -> Int\n');
  scratch.write("main.gleam", "import gleam/erlang/process\npub fn main() { process.spawn() }\n");
  assertOneError(await scratch.xo(["build", "main.gleam"]), 1, /need Erlang's virtual machine/);
});

test("old versions of simplifile and gleam_json keep their own errors", async (scratch) => {
  writeAll(scratch, {
    "lib/simplifile.gleam": `pub type FileError { Enoent Eisdir Unknown }
@external(erlang, "simplifile_erl", "read_file")
pub fn do_read_bits(path: String) -> Result(BitArray, FileError)
@external(erlang, "simplifile_erl", "write_file")
pub fn do_write_bits(content: BitArray, path: String) -> Result(Nil, FileError)
`,
    "lib/gleam/json.gleam": `import gleam/dynamic.{type Dynamic}
pub type DecodeError { UnexpectedEndOfInput UnexpectedByte(String, Int) UnexpectedSequence(String, Int) }
@external(erlang, "gleam_json_ffi", "decode")
pub fn decode_to_dynamic(source: BitArray) -> Result(Dynamic, DecodeError)
`,
    "main.gleam": program(
      `let assert Ok(Nil) = simplifile.do_write_bits(<<"[1, }">>, "data")
  let assert Ok(data) = simplifile.do_read_bits("data")
  io.print(string.inspect(#(simplifile.do_read_bits("absent"), json.decode_to_dynamic(data))))`,
      ...["gleam/json", "gleam/string", "simplifile"],
    ),
  });
  assertPrints(await scratch.xo(["run", "main.gleam", "-Ilib"]), '#(Error(Enoent), Error(UnexpectedByte("0x7D", 4)))');
});

test("logging shows the levels that it is asked for", async (scratch) => {
  writeAll(scratch, {
    "lib/logging.gleam": `pub type LogLevel { Emergency Alert Critical Error Warning Notice Info Debug }
@external(erlang, "logging_ffi", "b")\npub fn log(level: LogLevel, message: String) -> Nil
@external(erlang, "a", "c")\npub fn set_level(level: LogLevel) -> Nil\n`,
    "main.xo": `import logging.{Alert, Debug, Info, Warning, log}
log(Debug, "a")\nlog(Info, "b")\nlogging.set_level(Warning)\nlog(Info, "c")\nlog(Alert, "d")\n`,
  });
  assertPrints(await scratch.xo(["run", "main.xo", "-Ilib"]), "INFO b\nALRT d\n");
});
