// `run` as a WASI host. The modules are in the text format, so that they can do what compiled Gleam does not.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { compiler, start, succeed } from "../runner/process.ts";
import { PLAIN_HOST } from "../runner/programs.ts";
import { assertOneError, assertPrints } from "./common.ts";

const test = group("commands/host");

/** Writes `main.wasm`, whose `_start` has this body. The first 1024 bytes of its memory are for `$print`. */
async function assemble(scratch: Scratch, body: string): Promise<void> {
  const imports = Object.entries({ fd_write: 4, fd_read: 4, args_get: 2, environ_get: 2 }).map(
    ([name, arity]) =>
      `(import "wasi_snapshot_preview1" "${name}" (func $${name} (param ${"i32 ".repeat(arity)}) (result i32)))`,
  );
  const input = `(module ${imports.join("\n")}
    (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
    (memory (export "memory") 20)
    (func $print (param $at i32) (param $length i32)
      (i32.store (i32.const 0) (local.get $at))
      (i32.store (i32.const 4) (local.get $length))
      (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8))))
    (func $descend (param $depth i32) (result i32)
      (if (result i32) (local.get $depth)
        (then (i32.add (call $descend (i32.sub (local.get $depth) (i32.const 1))) (i32.const 1)))
        (else (i32.const 0))))
    (func (export "_start") ${body}))`;
  await succeed("wat2wasm", ["-", "-o", scratch.path("main.wasm")], { input });
}

const PRINT_MEGABYTE = "(call $print (i32.const 1024) (i32.const 1000000))";

/** Prints a byte so many times that output is buffered by the end. */
const PRINT_OFTEN = `(local $count i32)
  (i32.store (i32.const 1024) (i32.const 0x6261))
  (loop
    (call $print (i32.const 1024) (i32.const 1))
    (br_if 0 (i32.lt_u (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 100000))))`;
const PRINTED_OFTEN = "a".repeat(100_000);

// With a hard limit on the main stack, the program runs on a worker's.
for (const [thread, limit] of [
  ["main thread", ""],
  ["worker", "ulimit -s 8192;"],
]) {
  const run = `${limit} "$XO" run main.wasm`;

  test(`arguments on the ${thread}`, async (scratch) => {
    const expected = "main.wasm\0--eval\0two é\0\0--\0\0";
    const print = `(call $print (i32.const 2048) (i32.const ${Buffer.byteLength(expected)}))`;
    await assemble(scratch, `(drop (call $args_get (i32.const 1024) (i32.const 2048))) ${print}`);
    assertPrints(await scratch.shell(`${run} -- --eval 'two é' '' --`), expected);
  });

  test(`the exit status on the ${thread}`, async (scratch) => {
    await assemble(scratch, "(call $exit (i32.const 42))");
    assert.deepEqual(await scratch.shell(run), { status: 42, stdout: "", stderr: "" });
  });

  test(`ten million frames on the ${thread}`, async (scratch) => {
    await assemble(scratch, "(call $exit (i32.div_u (call $descend (i32.const 10000000)) (i32.const 1000000)))");
    assertStatus(await scratch.shell(run), 10);
  });

  test(`a stack overflow on the ${thread}`, async (scratch) => {
    await assemble(scratch, "(drop (call $descend (i32.const -1)))");
    const outcome = await scratch.shell(run);
    assertStatus(outcome, 101);
    assert.match(outcome.stderr, /^error: stack overflow\nhint: .*\n$/);
  });

  test(`a closed pipe on the ${thread}`, async (scratch) => {
    await assemble(scratch, `(loop ${PRINT_MEGABYTE} (br 0))`);
    assert.deepEqual(await scratch.shell(`${run} | head -c 1`), { status: 141, stdout: "\0", stderr: "" });
  });

  test(`many writes stay in order with all else on the ${thread}`, async (scratch) => {
    const complain = "(drop (call $fd_write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 8)))";
    const printB = "(call $print (i32.const 1025) (i32.const 1))";
    const printMuch = "(call $print (i32.const 2048) (i32.const 70000))";
    const body = `${PRINT_OFTEN} (drop (memory.grow (i32.const 1))) ${printB} ${complain} ${printB} ${printMuch} ${printB}`;
    const printed = `${PRINTED_OFTEN}bbb${"\0".repeat(70_000)}b`;
    for (const [ending, status, report] of [
      ["", 0, ""],
      ["(call $exit (i32.const 3))", 3, ""],
      ["unreachable", 101, "error: the program trapped: unreachable\n"],
    ] as const) {
      await assemble(scratch, `${body} ${ending}`);
      assert.deepEqual(await scratch.shell(`${run} 2>&1`), { status, stdout: printed + report, stderr: "" });
    }
  });

  test(`many writes to a closed pipe or a file that cannot grow on the ${thread}`, async (scratch) => {
    await assemble(scratch, "(loop (call $print (i32.const 1024) (i32.const 1)) (br 0))");
    assert.deepEqual(await scratch.shell(`${run} | head -c 100000 | wc -c`), {
      status: 141,
      stdout: "100000\n",
      stderr: "",
    });
    const outcome = await scratch.shell(`ulimit -f 100; trap "" XFSZ; ${run} > out`);
    assert.deepEqual(outcome, { status: 101, stdout: "", stderr: "error: cannot write to standard output\n" });
  });

  test(`a full, non-blocking pipe on the ${thread}`, async (scratch) => {
    await assemble(scratch, PRINT_MEGABYTE);
    const unblock = "dd oflag=nonblock count=0 status=none";
    assertPrints(await scratch.shell(`(${unblock}; ${run}) | (sleep 1; wc -c)`), "1000000\n");
  });
}

test("the environment", async (scratch) => {
  await assemble(scratch, `(drop (call $environ_get (i32.const 1024) (i32.const 65536))) ${PRINT_MEGABYTE}`);
  const outcome = await scratch.xo(["run", "main.wasm"], { env: { FLAVOUR: "crème brûlée" } });
  assert.ok(outcome.stdout.includes("FLAVOUR=crème brûlée\0"), "the variable did not arrive");
});

test("standard input, late and non-blocking", async (scratch) => {
  await assemble(
    scratch,
    `(i32.store (i32.const 16) (i32.const 1024)) (i32.store (i32.const 20) (i32.const 100))
     (drop (call $fd_read (i32.const 0) (i32.const 16) (i32.const 1) (i32.const 24)))
     (call $print (i32.const 1024) (i32.load (i32.const 24)))`,
  );
  const unblock = "dd iflag=nonblock count=0 status=none";
  assertPrints(await scratch.shell(`(sleep 1; echo typed) | (${unblock}; "$XO" run main.wasm)`), "typed\n");
});

test("a trap", async (scratch) => {
  await assemble(scratch, "unreachable");
  const stderr = "error: the program trapped: unreachable\n";
  assert.deepEqual(await scratch.xo(["run", "main.wasm"]), { status: 101, stdout: "", stderr });
});

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  test(`${signal} ends a busy program`, async (scratch) => {
    await assemble(scratch, "(call $print (i32.const 1024) (i32.const 1)) (loop (br 0))");
    const child = start(compiler, ["run", scratch.path("main.wasm")]);
    const ended = once(child, "exit");
    await Promise.race([once(child.stdout, "data"), ended]);
    child.kill(signal);
    assert.deepEqual(await ended, [null, signal]);
  });
}

test("a busy program's last write is not kept back", async (scratch) => {
  await assemble(scratch, `${PRINT_OFTEN} (call $print (i32.const 1025) (i32.const 1)) (loop (br 0))`);
  const child = start(compiler, ["run", scratch.path("main.wasm")]);
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += String(chunk);
    if (printed.endsWith("b")) child.kill();
  }
  assert.equal(printed, `${PRINTED_OFTEN}b`);
});

test("a module that is missing or is not one", async (scratch) => {
  assertOneError(await scratch.xo(["run", "main.wasm"]), 1, /cannot read `main.wasm`/);
  scratch.write("main.wasm", "not a module");
  assertOneError(await scratch.xo(["run", "main.wasm"]), 1, /cannot load `main.wasm`/);
});

test("Node is XO_NODE, or else is on PATH", async (scratch) => {
  await assemble(scratch, "");
  const PATH = scratch.directory;
  assertOneError(await scratch.xo(["run", "main.wasm"], { env: { PATH } }), 1, /cannot start Node[^]*XO_NODE/);
  assertOneError(await scratch.xo(["run", "main.wasm"], { env: { XO_NODE: "./absent" } }), 1, /`\.\/absent`/);
  fs.symlinkSync(process.execPath, scratch.path("my node"));
  assertPrints(await scratch.xo(["run", "main.wasm"], { env: { PATH, XO_NODE: "./my node" } }), "");
});

test("a closed pipe ends a program quietly on other WASI hosts too", async (scratch) => {
  scratch.write("flood.xo", 'import gleam/io\nloop { io.println("y") }\n');
  await scratch.build("flood.xo", "--no-tail-calls");
  const plainNode = `node --no-warnings ${PLAIN_HOST}`;
  for (const host of [plainNode, "WASMER_DIR=wasmer wasmer run --quiet"]) {
    assert.deepEqual(await scratch.shell(`${host} out.wasm | head -n 1`), { status: 141, stdout: "y\n", stderr: "" });
  }
});
