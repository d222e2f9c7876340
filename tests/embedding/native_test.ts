// `xo build --lib`, and calls of C.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints, FIB, program } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { binaries, execute, succeed } from "../runner/process.ts";

const test = group("embedding/native");

const STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic", "--no-default-config"];

const HOST_OUTPUT = `42 0.5 1 xo
Hello, Zoë
printed by Gleam
printed by C
3 0 1 2
1: kit.xo:22: panic: too hot: 101
1: kit.xo:18: integer overflow
1: the host passed invalid UTF-8
-1 2
7 12 0
inner: kit.xo:22: panic: too hot: 500
50 6765
flat
`;

const CALLER_OUTPUT = 'first\nsecond\nthird\n#(5, 8.0, 12, True, False, Green)\n#("SHOUT", <<3, 2, 1>>, 3)\n';

function copyFiles(scratch: Scratch): void {
  fs.cpSync(path.join(import.meta.dirname, "native"), scratch.directory, { recursive: true });
}

for (const flags of [["-O0"], ["-O0", "-g"], ["-O2"], ["-Oz", "-g"]]) {
  test(`two libraries serve one C program at ${flags.join(" ")}`, async (scratch) => {
    copyFiles(scratch);
    for (const file of ["kit.xo", FIB])
      assertPrints(await scratch.native(["build", "--lib", "--verify", file, ...flags]), "");
    await succeed("clang", [...STRICT, "host.c", "libkit.a", "libfib.a", "-o", "host"], { cwd: scratch.directory });
    assertPrints(await execute(scratch.path("host"), []), HOST_OUTPUT);
  });
}

test("a library for AArch64 works there", async (scratch) => {
  copyFiles(scratch);
  for (const file of ["kit.xo", FIB]) await scratch.native(["build", "-O2", "--target", "aarch64-linux-gnu", file]);
  const sysroot = path.join(binaries, "../lib/aarch64-linux-gnu/sysroot");
  const cross = ["--target=aarch64-linux-gnu", `--sysroot=${sysroot}`, "-fuse-ld=lld", "-static"];
  await succeed("clang", [...STRICT, ...cross, "host.c", "libkit.a", "libfib.a"], { cwd: scratch.directory });
  assertPrints(await execute("qemu-execve-aarch64", [scratch.path("a.out")]), HOST_OUTPUT);
});

test("the header is C++ too, and the archive can go into a shared library", async (scratch) => {
  assertPrints(await scratch.native(["build", FIB]), "");
  scratch.write("user.cpp", '#include "fib.h"\nint64_t twenty() { int64_t n = 0; fib_fib(20, &n); return n; }\n');
  const shared = ["-shared", "-fPIC", "-Wl,--no-undefined", "-x", "c++", "user.cpp", "-x", "none", "libfib.a"];
  await succeed("clang", [...STRICT, ...shared], { cwd: scratch.directory });
});

const STRUCTS_OUTPUT = `Person("Zoë", 36, Blue, True, Nil, ["a", "b"], <<255, 5:size(3)>>)
Zoë 37 2 1 b 11 255
[Dot, Line(2.5, True), Named("x"), Group([Dot, Named("y")])]
one=1 two=2 7 -3 1.5 3
0 5 1 no
asked for 2: 4
depth 300000
refused: 2 2 1
all damaged messages were handled
`;

test("records, variants and lists cross as structs", async (scratch) => {
  copyFiles(scratch);
  for (const file of ["shapes.xo", "kit.xo"]) assertPrints(await scratch.native(["build", "--lib", file]), "");
  const cwd = scratch.directory;
  const flags = [...STRICT, "-std=c99", "-Wconversion", "-Wcast-qual", "-fsanitize=undefined", "-fsanitize-trap=all"];
  await succeed("clang", [...flags, "structs.c", "libshapes.a", "-o", "host"], { cwd });
  assertPrints(await execute(scratch.path("host"), []), STRUCTS_OUTPUT);
  scratch.write("both.cpp", '#include "kit.h"\n#include "shapes.h"\nxo_arena arena = XO_ARENA;\n');
  await succeed("clang", [...STRICT, "-fsyntax-only", "both.cpp"], { cwd });
});

test("a library whose statements fail refuses every call", async (scratch) => {
  scratch.write("kit.xo", 'let name: String = panic as "no name"\npub fn greet() -> String { name }');
  scratch.write(
    "host.c",
    `#include <stdio.h>\n#include "kit.h"
int main(void) { for (int call = 0; call < 2; ++call) if (kit_greet(NULL) == 1) puts(kit_xoFailure()); }\n`,
  );
  assertStatus(await scratch.native(["build", "--lib", "kit.xo"]), 0);
  await succeed("clang", [...STRICT, "host.c", "libkit.a", "-o", "host"], { cwd: scratch.directory });
  assertPrints(await execute(scratch.path("host"), []), "kit.xo:1: panic: no name\n".repeat(2));
});

test("-o names the archive or its directory, and nobody's header is replaced", async (scratch) => {
  for (const output of ["libone.a", "libone.a", "two", "out/"])
    assertPrints(await scratch.native(["build", FIB, "-o", output]), "");
  assert.deepEqual(scratch.list(), ["cache", "libone.a", "libtwo.a", "one.h", "out", "two.h"]);
  assert.deepEqual(scratch.read("out/fib.h"), scratch.read("one.h"));
  scratch.write("fib.h", "// Mine\n");
  assertOneError(await scratch.native(["build", FIB]), 1, /would replace `fib.h`/);
  assertOneError(await scratch.native(["run", FIB]), 1, /is a library/);
});

for (const flags of [["-O0"], ["-O2"], ["--jit"]]) {
  test(`a program calls C, with ${flags[0]}`, async (scratch) => {
    copyFiles(scratch);
    await succeed("clang", [...STRICT, "-shared", "-fPIC", "helper.c", "-o", "helper.so"], { cwd: scratch.directory });
    assertPrints(await scratch.native(["run", "--verify", "caller.gleam", ...flags]), CALLER_OUTPUT);
  });
}

test("a changed C file is linked again", async (scratch) => {
  scratch.write(
    "src/main.gleam",
    `${program("io.println(int.to_string(n()))", "gleam/int")}@external(c, "./n.c", "n")\nfn n() -> Int`,
  );
  for (const number of [1, 2]) {
    scratch.write("src/n.c", `long n(void) { return ${number}; }`);
    assertPrints(await scratch.native(["run", "src/main.gleam"]), `${number}\n`);
  }
});

test("faults in calls of C are named", async (scratch) => {
  scratch.write("list.gleam", '@external(c, "c", "sum")\nfn sum(items: List(Int)) -> Int\npub fn main() { sum([]) }');
  assertOneError(
    await scratch.native(["build", "list.gleam"]),
    1,
    /`List\(Int\)` cannot cross to or from C[^]*list.gleam:2/,
  );
  scratch.write("absent.gleam", '@external(c, "c", "no_such_symbol")\nfn absent() -> Int\npub fn main() { absent() }');
  assertOneError(await scratch.native(["build", "absent.gleam"]), 1, /no_such_symbol[^]*@external\(c/);
  assertStatus(await scratch.native(["run", "--jit", "absent.gleam"]), 1);
});
