// Programs that call C: how it is compiled and called, and what becomes of their output.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertStatus, group } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";

const test = group("native/c_calls");

const VARIADIC = `import gleam/float
import gleam/io
@external(c, "c", "strdup")
fn pointer_to(text: String) -> Int
@external(c, "c", "printf")
fn print_one(format: Int, value: Float) -> I32
@external(c, "c", "printf")
fn print_three(format: Int, first: Float, second: Int, third: Float) -> I32
@external(c, "./sum.c", "sum")
fn sum(count: Int, a: Float, b: Float, c: Float, d: Float, e: Float, f: Float, g: Float, h: Float, i: Float) -> Float
print_one(pointer_to("%.1f\\n"), 2.5)
print_three(pointer_to("%.1f %ld %.1f\\n"), 0.5, 7, 1.5)
io.println(float.to_string(sum(9, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0)))
`;

const SUM = `#include <stdarg.h>
double sum(long count, ...) {
  va_list numbers;
  va_start(numbers, count);
  double total = 0;
  while (count-- > 0) total += va_arg(numbers, double);
  va_end(numbers);
  return total;
}`;

for (const level of ["-O0", "-O2"]) {
  test(`variadic functions get their floats at ${level}`, async (scratch) => {
    scratch.write("main.xo", VARIADIC);
    scratch.write("sum.c", SUM);
    const expected = "2.5\n0.5 7 1.5\n45.0\n";
    assertPrints(await scratch.native(["run", level, "main.xo"]), expected);
    assertPrints(await scratch.native(["build", level, "--target", "aarch64-linux-gnu", "--static", "main.xo"]), "");
    assertPrints(await execute("qemu-execve-aarch64", [scratch.path("main")]), expected);
  });
}

test("one file under several paths is compiled once, and two of one name both are", async (scratch) => {
  const external = (file: string, name: string) => `@external(c, "${file}", "${name}")\npub fn ${name}() -> Int\n`;
  scratch.write("one.c", "long one(void) { return 1; }\nlong two(void) { return 2; }");
  scratch.write("sub/one.c", "long four(void) { return 4; }");
  fs.symlinkSync("one.c", scratch.path("link.c"));
  scratch.write("sub/other.gleam", external("../one.c", "one") + external("./one.c", "four"));
  const externals = external("./one.c", "one") + external("./link.c", "two");
  scratch.write("main.xo", `import sub/other\n${externals}return one() + two() + other.one() + other.four()\n`);
  assertStatus(await scratch.native(["run", "main.xo"]), 8);
});

const ECHOER =
  'import gleam/io\n@external(c, "./same.c", "same")\nfn same(text: String) -> String\nio.println(same("hi"))\n';
const SAME = "xo_text same(const char* text, size_t size) { return (xo_text){text, size}; }\n";
const OWN_TYPE = "#include <stddef.h>\ntypedef struct { const char* data; size_t size; } xo_text;\n";

test("a source has the types of results, whether or not it declares them", async (scratch) => {
  scratch.write("main.xo", ECHOER);
  const features = "#define _GNU_SOURCE\n#include <fcntl.h>\nint flag = O_PATH;\nxo_F32_array none;\n";
  for (const start of ["", '#include "xo.h"\n', OWN_TYPE, features]) {
    scratch.write("same.c", start + SAME);
    assertPrints(await scratch.native(["run", "main.xo"]), "hi\n");
  }
});

test("a source that does not compile, or is missing, is named", async (scratch) => {
  scratch.write("main.xo", ECHOER);
  assertOneError(await scratch.native(["build", "main.xo"]), 1, /cannot read `same\.c`/);
  for (const start of ["", OWN_TYPE]) {
    scratch.write("same.c", `${start}${SAME}int broken = misspelt;\n`);
    const outcome = await scratch.native(["build", "main.xo"]);
    assertOneError(
      outcome,
      1,
      /cannot-compile-c.*the C compiler rejected `same\.c`[^]*same\.c:\d:\d+: error: .*misspelt/,
    );
    assert.doesNotMatch(outcome.stderr, /linker|xo_text/);
  }
  assert.match((await scratch.native(["run", "--jit", "main.xo"])).stderr, /only shared libraries: .*same\.c/);
});

const MIXED = `import gleam/io
import xo/process
@external(c, "c", "puts")
fn puts(text: String) -> I32
@external(c, "c", "system")
fn system(command: String) -> I32
@external(c, "c", "_exit")
fn quit(status: Int) -> Nil
@external(c, "c", "raise")
fn raise(signal: Int) -> Nil
fn down(n: Int) -> Int { 1 + down(n + 1) + down(n) }
for step in process.arguments() {
  case step {
    "puts" -> { let _ = puts("C") Nil }
    "system" -> { let _ = system("echo shell") Nil }
    "quit" -> quit(3)
    "raise" -> raise(15)
    "overflow" -> process.exit(down(0))
    "exit" -> process.exit(0)
    "panic" -> panic
    _ -> io.println(step)
  }
}
`;

test("output keeps its order, and is written however the program ends", async (scratch) => {
  scratch.write("main.xo", MIXED);
  assertPrints(await scratch.native(["build", "main.xo"]), "");
  const ordered = "1\nC\n2\nshell\n3\n";
  assertPrints(await scratch.native(["run", "--jit", "main.xo", "--", "1", "puts", "2", "system", "3"]), ordered);
  for (const [steps, status, stdout] of [
    ["1 puts 2 system 3", 0, ordered],
    ["1 quit", 3, "1\n"],
    ["1 puts raise", "SIGTERM", "1\nC\n"],
    ["1 puts overflow", 101, "1\nC\n"],
    ["puts 1 overflow", 101, "C\n1\n"],
    ["1 puts panic", 101, "1\nC\n"],
  ] as const) {
    const outcome = await execute("bash", ["-c", `ulimit -v 200000; exec ./main ${steps}`], { cwd: scratch.directory });
    assert.deepEqual([outcome.status, outcome.stdout], [status, stdout], steps);
  }
  const stderr = "error: cannot write to standard output: the disk is full\n";
  for (const steps of ["1", "puts", "puts exit", "puts ".repeat(2049)]) {
    assert.deepEqual(await scratch.shell(`./main ${steps} >/dev/full`), { status: 101, stdout: "", stderr });
  }
  assertPrints(await scratch.shell("./main 1 puts 2 >&-"), "");
});

test("C and Gleam share one environment", async (scratch) => {
  scratch.write(
    "lib/envoy.gleam",
    `@external(erlang, "envoy_ffi", "get")\npub fn get(name: String) -> Result(String, Nil)
@external(erlang, "envoy_ffi", "set")\npub fn set(name: String, value: String) -> Nil\n`,
  );
  scratch.write(
    "main.xo",
    `import envoy
@external(c, "c", "system")\nfn system(command: String) -> I32
@external(c, "c", "unsetenv")\nfn remove(name: String) -> I32
envoy.set("WORD", "seen")\nsystem("echo $WORD")\nremove("WORD")\nassert envoy.get("WORD") == Error(Nil)\n`,
  );
  assertPrints(await scratch.native(["run", "-I", "lib", "main.xo"]), "seen\n");
});

test("a library keeps its files clear of a closed stream, and fails on a full disk", async (scratch) => {
  scratch.write(
    "saver.gleam",
    'import gleam/io\nimport xo/file\npub fn save() -> Bool {\n  io.println("progress")\n  file.write("data", "payload") == Ok(Nil)\n}\n',
  );
  scratch.write(
    "host.c",
    '#include <stdio.h>\n#include "saver.h"\nint main(void) { if (saver_save(0)) fputs(saver_xoFailure(), stderr); }\n',
  );
  const script = 'set -e; "$NATIVE" build --lib saver.gleam; clang host.c libsaver.a -o host; ./host >&-; cat data';
  assertPrints(await scratch.shell(script), "payload");
  assertPrints(await scratch.shell("./host 2>&1 >/dev/full"), "cannot write to standard output");
});
