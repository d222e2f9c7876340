// The modules that `build` writes, as a host sees them.
import assert from "node:assert/strict";
import path from "node:path";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { assertOneError, assertPrints, FIB, HELLO, program } from "./common.ts";

const test = group("commands/module");

const LIBRARY = `pub const answer = 42
pub const half = 0.5
pub const enabled = True
const hidden = 2

pub fn scale(count: Int, by: Int) -> Int { count * by * secret() }
pub fn mean(a: Float, b: Float) -> Float { { a +. b } *. half }
pub fn is_even(n: Int) -> Bool { n % 2 == 0 }
fn secret() -> Int { hidden }
`;

interface Library {
  answer: WebAssembly.Global;
  half: WebAssembly.Global;
  enabled: WebAssembly.Global;
  scale(count: bigint, by: bigint): bigint;
  mean(a: number, b: number): number;
  is_even(n: bigint): number;
}

async function compile(scratch: Scratch, ...args: string[]): Promise<WebAssembly.Module> {
  return new WebAssembly.Module(await scratch.build(...args));
}

function names(items: { name: string }[]): string[] {
  return items.map(({ name }) => name).sort();
}

for (const level of ["-O0", "-O2", "-Oz"]) {
  test(`a library exports functions and immutable constants at ${level}`, async (scratch) => {
    scratch.write("library.gleam", LIBRARY);
    const module = await compile(scratch, "library.gleam", level);
    assert.deepEqual(WebAssembly.Module.imports(module), []);
    const exported = names(WebAssembly.Module.exports(module)).filter((name) => name !== "memory");
    assert.deepEqual(exported, ["answer", "enabled", "half", "is_even", "mean", "scale"]);

    const library = new WebAssembly.Instance(module).exports as unknown as Library;
    assert.deepEqual([library.answer.value, library.half.value, library.enabled.value], [42n, 0.5, 1]);
    assert.throws(() => (library.answer.value = 0n), /immutable/);
    assert.deepEqual([library.mean(1, 2), library.is_even(4n), library.is_even(5n)], [1.5, 1, 0]);
    assert.throws(() => library.scale(2n ** 62n, 1n), WebAssembly.RuntimeError);
    assert.equal(library.scale(2n ** 40n, -3n), -6n * 2n ** 40n);
  });

  test(`a command exports _start and memory, and imports only WASI at ${level}`, async (scratch) => {
    scratch.write("main.gleam", `${program('io.println("one")')}\n${LIBRARY}`);
    const module = await compile(scratch, "main.gleam", level);
    assert.deepEqual(names(WebAssembly.Module.exports(module)), ["_start", "memory"]);
    const imports = WebAssembly.Module.imports(module);
    assert.deepEqual([...new Set(imports.map((item) => item.module))], ["wasi_snapshot_preview1"]);
    assert.deepEqual(
      names(imports).filter((name) => name !== "proc_exit"),
      ["fd_write", "poll_oneoff"],
    );
  });

  test(`-g keeps names at ${level}`, async (scratch) => {
    assert.equal(WebAssembly.Module.customSections(await compile(scratch, FIB, level), "name").length, 0);
    assert.equal(WebAssembly.Module.customSections(await compile(scratch, FIB, level, "-g"), "name").length, 1);
  });

  test(`--no-tail-calls leaves no such instruction at ${level}`, async (scratch) => {
    const source = path.join(root, "tests/programs/run/beam_tail_calls_closures.gleam");
    await scratch.build(source, level, "--no-tail-calls");
    assert.doesNotMatch(await succeed("wasm2wat", ["--enable-tail-call", scratch.path("out.wasm")]), /return_call/);
  });

  test(`an Int grows, fails or wraps at ${level}`, async (scratch) => {
    scratch.write("main.gleam", program("io.println(int.to_string(9_223_372_036_854_775_807 + 1))", "gleam/int"));
    assertPrints(await scratch.xo(["run", "main.gleam", level]), "9223372036854775808\n");
    const trapped = await scratch.xo(["run", "main.gleam", level, "--overflow", "trap"]);
    assertStatus(trapped, 101);
    assert.match(trapped.stderr, /overflow/);
    assert.match(trapped.stderr, /main\.gleam:5\b/);
    assertPrints(await scratch.xo(["run", "main.gleam", level, "--overflow", "wrap"]), "-9223372036854775808\n");
  });
}

test("only a fixed Int is too small for a literal", async (scratch) => {
  scratch.write("main.gleam", "pub const huge = 9_223_372_036_854_775_808\npub fn main() { Nil }\n");
  assertPrints(await scratch.xo(["check", "main.gleam"]), "");
  const { stderr } = await scratch.xo(["check", "main.gleam", "--overflow", "trap"]);
  assert.match(stderr, /^warning\[int-too-large\][^]*main\.gleam:1:18/);
});

test("--lib exports main, and such a module does not run", async (scratch) => {
  scratch.write("main.gleam", "pub fn main() -> Int { 7 }\n");
  const { exports } = new WebAssembly.Instance(await compile(scratch, "main.gleam", "--lib"));
  assert.equal((exports.main as () => bigint)(), 7n);
  assertOneError(await scratch.xo(["run", "out.wasm"]), 1, /is a library/);
  assertOneError(await scratch.xo(["run", FIB]), 1, /is a library/);
});

test("endless recursion is a clear failure", async (scratch) => {
  const climb = "fn climb(n: Int) -> Int { climb(n + 1) - climb(n) }";
  scratch.write("main.gleam", program('io.println("before")\n  climb(0)') + climb);
  const outcome = await scratch.xo(["run", "main.gleam", "-g"]);
  assertStatus(outcome, 101);
  assert.equal(outcome.stdout, "before\n");
  assert.match(outcome.stderr, /^error: stack overflow in \S*climb/m);
});

test("hello world at -Oz is at most 400 bytes", async (scratch) => {
  const { length } = await scratch.build(HELLO, "-Oz");
  assert.ok(length <= 400, `${length} bytes`);
});

for (const [overflow, limit] of Object.entries({ trap: 200, grow: 2600 })) {
  test(`a library of fib at -Oz is at most ${limit} bytes with --overflow ${overflow}`, async (scratch) => {
    const bytes = await scratch.build(FIB, "-Oz", "--overflow", overflow);
    assert.ok(bytes.length <= limit, `${bytes.length} bytes`);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
    assert.equal((exports.fib as (n: bigint) => bigint)(20n), 6765n);
  });
}
