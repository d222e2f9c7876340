// `xo build` and `xo run`: what they make, and how it behaves as a process.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { assertOneError, assertPrints, GREETING, HELLO, ILL_TYPED, program } from "../commands/common.ts";
import { assertContains, group } from "../runner/harness.ts";
import { binaries, execute, nativeCompiler, start, succeed } from "../runner/process.ts";

const test = group("native/executable");

const ENDLESS_RECURSION = `${program('io.println("before")\n  down(0)')}\nfn down(n) { 1 + down(n + 1) + down(n) }\n`;
const ARM = ["--target", "aarch64-linux-gnu"];

test("hello world is small, and needs only the C library", async (scratch) => {
  assertPrints(await scratch.native(["build", "-O2", HELLO]), "");
  const executable = scratch.path("hello");
  await succeed("strip", [executable]);
  assertPrints(await execute(executable, []), GREETING);
  assert.ok(fs.statSync(executable).size <= 30_000);
  const dynamic = await succeed("readelf", ["-d", executable]);
  assert.deepEqual(
    dynamic.match(/\(NEEDED\).*/g)?.map((line) => /\[(.*)\]/.exec(line)?.[1]),
    ["libc.so.6"],
  );
  assert.doesNotMatch(dynamic, /RPATH|RUNPATH/);
});

test("--static links the C library in", async (scratch) => {
  assertPrints(await scratch.native(["build", "--static", "--target", "x86_64-linux-gnu", HELLO]), "");
  assertPrints(await execute(scratch.path("hello"), []), GREETING);
  assertContains(await succeed("readelf", ["-d", scratch.path("hello")]), "no dynamic section");
});

test("an AArch64 program can use a sysroot's shared C library", async (scratch) => {
  const sysroot = fs.realpathSync(path.join(binaries, "../lib/aarch64-linux-gnu/sysroot"));
  assertPrints(await scratch.native(["build", ...ARM, "--sysroot", sysroot, HELLO]), "");
  assertPrints(await execute("qemu-execve-aarch64", ["-L", sysroot, scratch.path("hello")]), GREETING);

  fs.mkdirSync(scratch.path("empty"));
  assertOneError(
    await scratch.native(["build", ...ARM, "--sysroot", "empty", HELLO]),
    1,
    /`--sysroot` with that machine/,
  );
  assertOneError(await scratch.native(["build", ...ARM, "--sysroot", "none", HELLO]), 1, /`none` is not a directory/);
});

for (const flags of [["-O0"], ["-O2"], ["--jit"]]) {
  test(`endless recursion is a stack overflow with ${flags.join(" ")}`, async (scratch) => {
    scratch.write("deep.gleam", ENDLESS_RECURSION);
    const outcome = await scratch.native(["run", ...flags, "deep.gleam"]);
    assert.deepEqual(outcome, { status: 101, stdout: "before\n", stderr: "error: stack overflow\n" });
  });

  test(`a signal ends the program, and its output is kept, with ${flags.join(" ")}`, async (scratch) => {
    scratch.write("spin.xo", 'import gleam/io\nio.println_error("ready")\nio.println("kept")\nloop { Nil }\n');
    const env = { XO_CACHE_DIR: scratch.path("cache") };
    const child = start(nativeCompiler, ["run", ...flags, "spin.xo"], { cwd: scratch.directory, env });
    await once(child.stderr, "data");
    // Signals can come close together.
    setTimeout(() => {
      for (let count = 0; count < 50; count++) child.kill("SIGTERM");
    }, 300);
    const [stdout] = await Promise.all([text(child.stdout), once(child, "close")]);
    assert.deepEqual([stdout, child.signalCode], ["kept\n", "SIGTERM"]);
  });
}

test("a stack overflow on AArch64", async (scratch) => {
  scratch.write("deep.gleam", ENDLESS_RECURSION);
  assertPrints(await scratch.native(["build", ...ARM, "--static", "-O2", "deep.gleam"]), "");
  const outcome = await execute("qemu-execve-aarch64", [scratch.path("deep")]);
  assert.deepEqual(outcome, { status: 101, stdout: "before\n", stderr: "error: stack overflow\n" });
});

test("run passes on arguments, standard input and the exit status, and leaves nothing behind", async (scratch) => {
  // The process is the program, so what the system shows of it is what the program was given.
  scratch.write("wait.xo", 'import gleam/io\nio.println_error("ready")\nloop { Nil }\n');
  scratch.write("input.txt", "");
  const outcome = await scratch.shell(`mkdir temporary; mkfifo ready
    TMPDIR=$PWD/temporary "$NATIVE" run wait.xo -- one 'two words' --jit <input.txt 2>ready &
    read <ready; tr '\\0' '|' </proc/$!/cmdline; basename "$(readlink /proc/$!/fd/0)"; kill $!; ls -A temporary`);
  assertPrints(outcome, "wait|one|two words|--jit|input.txt\n");

  scratch.write("status.xo", 'import gleam/io\nio.println("out")\nreturn 7\n');
  for (const flags of [[], ["--jit"]]) {
    assert.deepEqual(await scratch.native(["run", ...flags, "status.xo"]), { status: 7, stdout: "out\n", stderr: "" });
  }
});

test("the two streams keep their order, and a closed pipe ends the program quietly", async (scratch) => {
  scratch.write("both.gleam", program('io.println("1")\n  io.println_error("2")\n  io.print("3")'));
  assertPrints(await scratch.shell('"$NATIVE" run both.gleam 2>&1'), "1\n2\n3");
  scratch.write("flood.xo", 'import gleam/io\nloop { io.println("y") }\n');
  for (const signal of ["--default-signal=PIPE", "--ignore-signal=PIPE"]) {
    for (const engine of ["", "--vm"]) {
      const outcome = await scratch.shell(`env ${signal} "$NATIVE" run ${engine} flood.xo | head -n 1`);
      assert.deepEqual(outcome, { status: 141, stdout: "y\n", stderr: "" });
    }
  }
});

test("output to a full disk is a failure on every engine, and output to a closed stream is not", async (scratch) => {
  const stderr = "error: cannot write to standard output: the disk is full\n";
  for (const run of ['"$NATIVE" run', '"$NATIVE" run --jit', '"$NATIVE" run --vm', '"$XO" run', '"$XO" run --gc']) {
    assert.deepEqual(await scratch.shell(`${run} ${HELLO} >/dev/full`), { status: 101, stdout: "", stderr }, run);
  }
  assertPrints(await scratch.shell(`"$NATIVE" build ${HELLO} -o hello && ./hello >&-`), "");
});

test("the linker is XO_CLANG, else clang, else cc; without one, `run` and `test` use the JIT", async (scratch) => {
  const env = { PATH: scratch.path("bin") };
  assertOneError(await scratch.native(["build", HELLO], { env }), 1, /neither `clang` nor `cc`[^]*XO_CLANG/);
  assertOneError(await scratch.native(["run", HELLO], { env: { XO_CLANG: "absent" } }), 1, /linker `absent`/);
  assertPrints(await scratch.native(["run", HELLO], { env }), GREETING);
  scratch.write("sum.gleam", "pub fn sum_test() {\n  assert 1 + 1 == 2\n}\n");
  assert.match((await scratch.native(["test", "sum.gleam"], { env })).stdout, /1 passed/);

  scratch.write("bin/cc", `#!/bin/sh\nPATH='${process.env.PATH}' exec clang "$@"\n`);
  fs.chmodSync(scratch.path("bin/cc"), 0o755);
  assertPrints(await scratch.native(["build", HELLO], { env }), "");
});

test("a clang from before version 16 can link", async (scratch) => {
  scratch.write("clang-14", `#!/bin/sh\ncase "$*" in *default-config*) exit 1 ;; esac\nexec clang "$@"\n`);
  fs.chmodSync(scratch.path("clang-14"), 0o755);
  assertPrints(await scratch.native(["run", HELLO], { env: { XO_CLANG: scratch.path("clang-14") } }), GREETING);
});

test("a runtime that is missing or from another version is named", async (scratch) => {
  const run = () => scratch.native(["run", HELLO], { env: { XO_RUNTIME_LIB: "other.a" } });
  assertOneError(await run(), 1, /cannot read xo's runtime at `.*other\.a`[^]*XO_RUNTIME_LIB/);
  const archive = fs.readFileSync(path.join(binaries, "../lib/libxo_runtime.a"), "latin1");
  scratch.write("other.a", Buffer.from(archive, "latin1"));
  assertPrints(await run(), GREETING);
  scratch.write("other.a", Buffer.from(archive.replaceAll(/(?<=xo_run_v)\d/g, "0"), "latin1"));
  assertOneError(await run(), 1, /other\.a` is not the runtime of this version/);
});

test("wrong usage, and compile errors", async (scratch) => {
  assertOneError(await scratch.native(["build", "--target", "mips", HELLO]), 2, /x86_64-linux-gnu or aarch64/);
  assertOneError(await scratch.native(["run", ...ARM, HELLO]), 2, /cannot run on this machine/);
  assertOneError(await scratch.native(["build", "--jit", HELLO]), 2, /only `run`/);
  scratch.write("bad.gleam", ILL_TYPED);
  scratch.write("bad", "earlier");
  for (const command of ["check", "build", "run", "ir"]) {
    assertOneError(await scratch.native([command, "bad.gleam"]), 1, /bad\.gleam:2/);
  }
  assert.equal(scratch.read("bad").toString(), "earlier");
});

test("ir prints LLVM IR, in which a Result travels in registers", async (scratch) => {
  const half = "fn half(n) { case n % 2 { 0 -> Ok(n / 2)\n _ -> Error(Nil) } }\n";
  scratch.write("half.gleam", `pub fn main() { half(4) }\n${half}`);
  assertContains((await scratch.native(["ir", "-g", "half.gleam"])).stdout, " { i32, i64 } @half.half(i64 ");
  assertContains((await scratch.native(["ir", "--stage", "core", "half.gleam"])).stdout, "fn half.half(");
  const phases = async (level: string) => (await scratch.native(["ir", level, "--timings", HELLO])).stderr;
  assert.doesNotMatch(await phases("-O0"), /optimise/);
  for (const level of ["-O1", "-O2", "-O3", "-Oz"]) assert.match(await phases(level), /verify\n.*optimise\n.*verify\n/);
});
