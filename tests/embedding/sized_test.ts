// Sized numbers, arrays of numbers and effects, as JavaScript, a plain wasm host and C see them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertPrints } from "../commands/common.ts";
import { assertContains, group, type Scratch } from "../runner/harness.ts";
import { execute, succeed } from "../runner/process.ts";
import { bind, type Functions, MODES } from "./common.ts";

const test = group("embedding/sized");

const C_OUTPUT = `4294967040 -128 0.1
3999995489 18446744073709551615 -128 7 0.5
3 -255 0
2 9 255
adjust -2 65535
204.5
`;

function copyFiles(scratch: Scratch): void {
  fs.cpSync(path.join(import.meta.dirname, "sized"), scratch.directory, { recursive: true });
}

async function loadWidths(scratch: Scratch, flags: string[], adjust: (level: number, gain: number) => number) {
  copyFiles(scratch);
  const filter = (samples: Float32Array) => Float64Array.from(samples, (sample) => sample * 3);
  return (await bind(scratch, "widths.xo", ...flags))({ widths: { adjust, filter } });
}

for (const flags of MODES) {
  test(`they cross to JavaScript at ${flags.join(" ")}`, async (scratch) => {
    const widths = await loadWidths(scratch, flags, (level, gain) => (level === -2 && gain === 65535 ? 200 : 0));
    assert.deepEqual([widths.mask, widths.least, widths.tenth], [0xffffff00, -128, Math.fround(0.1)]);
    assert.equal(widths.sum(-1, 255, -300, 65535, -70000, 4e9), 3999995489n);
    assert.deepEqual([widths.before(0), widths.before(2n ** 64n - 1n)], [2n ** 64n - 1n, 2n ** 64n - 2n]);
    assert.deepEqual([widths.flip(1), widths.next(127), widths.third(1)], [2 ** 32 - 2, -128, Math.fround(1 / 3)]);

    const levels = Int16Array.of(9, -32768, 9).subarray(1, 2);
    assert.deepEqual(widths.twist({ tint: -3, depth: 65535, weight: -0.75, id: 0n, levels }), {
      tint: -3,
      depth: 0,
      weight: -1.5,
      id: 2n ** 64n - 1n,
      levels: Int16Array.of(-32768, -3),
    });
    const singles = Float32Array.of(0.1, -0, 1e-45, -1e-39, 2 ** -126, 3.4e38, Infinity, -Infinity, NaN);
    assert.deepEqual([...(widths.same(singles) as Float32Array)], [...singles]);
    assert.deepEqual(widths.same(new Float32Array()), new Float32Array());
    assert.deepEqual(widths.widen(Uint8Array.of(1, 255)), BigInt64Array.of(-1n, -255n));
    assert.deepEqual(widths.grow(Uint8Array.of(9)), Uint8Array.of(9, 255));
    assert.equal(widths.probe(), 204.5);
  });
}

test("bindings declare their types, and refuse what does not fit", async (scratch) => {
  const widths = await loadWidths(scratch, [], () => 256);
  for (const wrong of [128, -129, 1.5, "1"]) assert.throws(() => widths.next(wrong), /an integer from -128 to 127/);
  assert.throws(() => widths.before(2n ** 64n), /an integer from 0 to 18446744073709551615/);
  assert.throws(() => widths.same(new Float64Array(1)), /`values` must be a Float32Array/);
  assert.throws(() => widths.probe(), /`result` must be an integer from 0 to 255, not 256/);
  const declarations = scratch.read("widths.d.ts").toString();
  assertContains(declarations, "{ tint: number; depth: number; weight: number; id: bigint; levels: Int16Array }");
  assertContains(declarations, "widen: (values: Uint8Array) => BigInt64Array;");
  assertContains(declarations, '"filter": (samples: Float32Array) => Float64Array;');
});

test("without bindings, only the low bits count, and an array's size is its length", async (scratch) => {
  copyFiles(scratch);
  const module = new WebAssembly.Module(await scratch.build("--verify", "-O2", "widths.xo"));
  const { exports } = new WebAssembly.Instance(module, { widths: { adjust: () => 0, filter: () => [0, 0] } });
  const widths = exports as Functions;
  assert.equal(widths.sum(0x1ff, -1, 0x18000, -1, 0, 0), BigInt(-1 + 255 - 32768 + 65535));
  const address = widths.xoReserve(8) as number;
  const view = () => new DataView((exports.memory as WebAssembly.Memory).buffer);
  view().setFloat32(address + 4, 2.5, true);
  const [start, length] = widths.same(address, 2) as number[];
  assert.deepEqual([view().getFloat32(start + 4, true), length], [2.5, 2]);
});

for (const level of ["-O0", "-O2"]) {
  test(`they cross to C at ${level}`, async (scratch) => {
    copyFiles(scratch);
    assertPrints(await scratch.native(["build", "--lib", "--verify", level, "widths.xo"]), "");
    const flags = ["-O2", "-Wall", "-Werror", "-pedantic", "--no-default-config"];
    await succeed("clang", [...flags, "host.c", "libwidths.a", "-o", "host"], { cwd: scratch.directory });
    assertPrints(await execute(scratch.path("host"), []), C_OUTPUT);
  });
}

test("a C function can take and give them", async (scratch) => {
  const source = `import xo/array.{type Array}
@external(c, "c", "abs")
fn absolute(n: I32) -> I32
@external(c, "m", "fmaxf")
fn larger(a: F32, b: F32) -> F32
@external(c, "c", "strnlen")
fn leading(bytes: Array(U8)) -> U64
assert #(absolute(-7), larger(0.5, 1.5), leading(array.from_list([1, 2, 0, 3]))) == #(7, 1.5, 2)
`;
  scratch.write("caller.xo", source);
  assertPrints(await scratch.native(["run", "--verify", "caller.xo"]), "");
});
