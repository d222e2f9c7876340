// Ints that outgrow a word, where they meet a host.
import assert from "node:assert/strict";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { execute, succeed } from "../runner/process.ts";
import { library, MODES } from "./common.ts";

const test = group("embedding/integers");

const LIBRARY = `import gleam/list
pub fn square(n: Int) -> Int { n * n }
pub fn squares(all: List(Int)) -> List(Int) { list.map(all, square) }
pub fn negate(n: Int) -> Int { 0 - n }
`;

const HOSTED = `${LIBRARY}@external(wasm, "host", "twice")
fn twice(n: Int) -> Int
pub fn through(n: Int, change: fn(Int) -> Int) -> Int { change(twice(n)) + 1 }
pub const googol = 10${"0".repeat(99)}
`;

const GAME = `import gleam/int
import gleam/io
pub fn init() { #(1, -9_223_372_036_854_775_808) }
pub fn update(state: #(Int, Int), _seconds: Float) { #(state.0 * -1_000_000_007, state.1) }
pub fn draw(state: #(Int, Int)) { io.println(int.to_string(state.0) <> " " <> int.to_string(state.1)) }
`;

// The lowest words stand for larger numbers as they cross.
const EDGES = [53n, 63n, 64n, 128n, 1000n]
  .flatMap((bits) => [-1n, 0n, 1n, -(2n ** 32n)].map((offset) => 2n ** bits + offset))
  .flatMap((number) => [number, -number]);

for (const flags of MODES) {
  const at = `at ${flags.join(" ")}`;

  test(`the bindings take and give a bigint of any size ${at}`, async (scratch) => {
    const logic = await library(scratch, HOSTED, flags, { host: { twice: (n: bigint) => 2n * BigInt(n) } });
    for (const number of EDGES) {
      assert.equal(logic.square(number), number * number);
      assert.equal(BigInt(logic.negate(number) as bigint), -number);
      const result = logic.through(number, (n: bigint) => BigInt(n) * 3n);
      assert.equal(result, number * 6n + 1n);
    }
    assert.deepEqual(logic.squares([3, ...EDGES]), [9, ...EDGES.map((number) => number * number)]);
    assert.equal(logic.googol, 10n ** 100n);
    assert.throws(() => logic.square(1n << 3_000_000n), { message: "logic.gleam:2: integer overflow" });
  });

  test(`a snapshot holds large Ints ${at}`, async (scratch) => {
    let printed = "";
    const game = await library(scratch, GAME, flags, { xo: { write: (_: number, text: string) => (printed += text) } });
    game.init();
    for (let frame = 0; frame < 9; frame++) game.update(0);
    const snapshot = game.snapshot();
    game.init();
    game.restore(snapshot);
    game.draw();
    assert.equal(printed, `${(-1_000_000_007n) ** 9n} ${-(2n ** 63n)}\n`);
  });
}

test("the plain ABI refuses what does not fit, and says where", async (scratch) => {
  scratch.write("library.gleam", LIBRARY);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(await scratch.build("library.gleam")));
  const { square, negate } = exports as Record<string, (n: bigint) => bigint>;
  const failedLine = () => new Uint32Array((exports.memory as WebAssembly.Memory).buffer)[0];
  assert.equal(square(3_037_000_499n), 3_037_000_499n ** 2n);
  assert.throws(() => square(3_037_000_500n), WebAssembly.RuntimeError);
  assert.equal(failedLine(), 2);
  assert.equal(negate(2n ** 63n - 1n), 1n - 2n ** 63n);
  assert.throws(() => negate(-(2n ** 63n)), WebAssembly.RuntimeError);
  assert.equal(failedLine(), 4);
});

const C_HOST = `#include <inttypes.h>
#include <stdio.h>
#include "numbers.h"
int main(void) {
  int64_t result = 0;
  int failed = numbers_square(3037000499, &result);
  printf("%d %" PRId64 "\\n", failed, result);
  failed = numbers_square(3037000500, &result);
  printf("%d %s\\n", failed, numbers_xoFailure());
}
`;

test("C is refused what does not fit, and told where", async (scratch) => {
  scratch.write("host.c", C_HOST);
  scratch.write("numbers.gleam", LIBRARY);
  assertPrints(await scratch.native(["build", "-O2", "--verify", "numbers.gleam"]), "");
  await succeed("clang", ["--no-default-config", "host.c", "libnumbers.a", "-o", "host"], { cwd: scratch.directory });
  assertPrints(await execute(scratch.path("host"), []), "0 9223372030926249001\n1 numbers.gleam:2: integer overflow\n");
});

test("--int-as-number gives only numbers", async (scratch) => {
  const source = `${LIBRARY}@external(wasm, "host", "note")\nfn note(n: Int) -> Int\npub fn tell(n: Int) { note(n * n) }`;
  const logic = await library(scratch, source, ["--int-as-number"], { host: { note: (n: number) => n + 1 } });
  assert.deepEqual(
    [logic.negate(2 ** 53 - 1), logic.squares([3, 2 ** 26]), logic.tell(3)],
    [1 - 2 ** 53, [9, 2 ** 52], 10],
  );
  for (const bits of [27, 40]) {
    const error = new RangeError(`Gleam gave the Int ${4n ** BigInt(bits)}, which is not a safe integer`);
    assert.throws(() => logic.square(2 ** bits), error);
    assert.throws(() => logic.squares([1, 2 ** bits]), error);
    assert.throws(() => logic.tell(2 ** bits), error);
  }
  assert.throws(() => logic.square(2n), /`n` must be a safe integer, not 2/);
  assert.throws(() => logic.square(2 ** 53), TypeError);
  assert.equal(logic.square(4), 16);
  assert.match(scratch.read("logic.d.mts").toString(), /^export type Int = number;$/m);
  assertOneError(await scratch.xo(["build", "--int-as-number", "logic.gleam"]), 2, /is for the bindings of `--js`/);
});
