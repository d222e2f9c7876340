// The ABI as docs/abi.md gives it, used with no bindings.
import assert from "node:assert/strict";
import { WASI } from "node:wasi";
import { group, type Scratch } from "../runner/harness.ts";
import { MODES } from "./common.ts";

const test = group("embedding/plain ABI");

const LIBRARY = `pub type Colour { Red Green Blue }
pub type Shape { Dot Label(text: String, at: #(Int, Float), on: Bool) }
pub opaque type Box { Box(Int) }
pub opaque type Bag { Bag }
pub fn join(left: String, right: String) -> String { left <> right }
pub fn frame(data: BitArray, extra: Int) -> BitArray { <<data:bits, 0:size(extra)>> }
pub fn next(colour: Colour, flip: Bool) -> Colour { case colour, flip { Red, True -> Blue _, _ -> Green } }
pub fn turn(shapes: List(Shape)) -> List(Shape) { case shapes { [a, b] -> [b, a] _ -> panic as "not two" } }
pub fn box(n: Int) -> Box { Box(n) }
pub fn bag() -> Bag { Bag }
pub fn unbox(box: Box) -> Int { let Box(n) = box  n }
pub fn adder(n: Int) -> fn(Int) -> Int { fn(x) { x + n } }
`;

const HOSTED = `pub type File
@external(wasm, "env", "open")
fn open(name: String, mode: String) -> File
@external(wasm, "env", "read")
fn read(file: File) -> String
pub fn load(change: fn(Int) -> Int) -> String {
  assert change(1) == 2
  read(open("a.txt", "r"))
}
`;

type Exports = Record<string, (...words: (number | bigint)[]) => never> & { memory: WebAssembly.Memory };

async function instantiate(scratch: Scratch, source: string, flags: string[], imports: WebAssembly.Imports = {}) {
  scratch.write("library.gleam", source);
  const module = new WebAssembly.Module(await scratch.build("library.gleam", "--verify", ...flags));
  const wasm = new WebAssembly.Instance(module, imports).exports as Exports;
  const take = ([address, size]: number[]) => Buffer.from(Buffer.from(wasm.memory.buffer, address, size));
  function give(data: string | number[] | Buffer): [number, number] {
    const bytes = Buffer.from(data);
    const address = wasm.xoReserve(bytes.length);
    bytes.copy(new Uint8Array(wasm.memory.buffer), address);
    return [address, bytes.length];
  }
  function failure(action: () => unknown): string {
    assert.throws(action, WebAssembly.RuntimeError);
    const [site, ...words] = new Uint32Array(wasm.memory.buffer, 0, 7);
    const [paths, kind, message] = [0, 2, 4].map((index) => take(words.slice(index)).toString());
    const files = paths.split("\n").slice(0, -1);
    return [site && `${files[site % files.length]}:${Math.floor(site / files.length)}`, kind, message].join("|");
  }
  return { module, wasm, take, give, failure };
}

for (const flags of MODES.filter((flags) => !flags.includes("--split"))) {
  const at = `at ${flags.join(" ")}`;

  test(`values cross as documented, with no imports, ${at}`, async (scratch) => {
    const { module, wasm, take, give, failure } = await instantiate(scratch, LIBRARY, flags);
    assert.deepEqual(WebAssembly.Module.imports(module), []);
    const [address] = give("éa");
    assert.equal(take(wasm.join(address + 2, 1, address, 2)).toString(), "aé");
    assert.deepEqual([...take(wasm.frame(...give([255]), 8n))], [255, 0]);
    assert.deepEqual([wasm.next(0, 7), wasm.next(0, 0)], [2, 1]);

    const [count, dot] = ["02000000", "00000000"];
    const label = "01000000" + "020000006869" + "feffffffffffffff" + "000000000000f83f" + "01000000";
    const turn = (hex: string) => take(wasm.turn(...give(Buffer.from(hex, "hex")))).toString("hex");
    assert.equal(turn(count + dot + label), count + label + dot);

    const box = wasm.box(5n);
    assert.deepEqual([wasm.unbox(box), wasm["xoCall fn(Int) -> Int"](wasm.adder(2n), 3n)], [5n, 5n]);
    wasm.xoRelease(box);

    assert.equal(
      failure(() => turn("00000000")),
      "library.gleam:8|panic|not two",
    );
    const refusals: [() => unknown, RegExp][] = [
      [() => wasm.join(...give([0xff]), 0, 0), /invalid UTF-8/],
      [() => wasm.frame(0, 0, 1n), /whole bytes/],
      [() => wasm.next(3, 0), /variant/],
      [() => turn(count + dot + "02000000"), /variant/],
      [() => turn(count + dot + label.slice(0, -2)), /wrong size/],
      [() => turn(count + dot + dot + "00"), /wrong size/],
      [() => turn(count + dot + "01000000ffffffff"), /wrong size/],
      [() => wasm.unbox(box), /handle/],
      [() => wasm.xoRelease(box), /handle/],
      [() => wasm.unbox(0), /handle/],
      [() => wasm.unbox(wasm.bag()), /handle/],
    ];
    for (const [action, reason] of refusals) assert.match(failure(action), reason);
    assert.equal(turn(count + label + dot), count + dot + label);
  });

  test(`each handle on a host value is released once ${at}`, async (scratch) => {
    const counts = new Map([[1, 1]]);
    const retain = (handle: number) => (counts.set(handle, (counts.get(handle) ?? 0) + 1), handle);
    const release = (handle: number) => counts.set(handle, (counts.get(handle) ?? 0) - 1);
    const toValue = (handle: number) => (release(handle), { handle });
    const toHandle = ({ handle }: { handle: number }) => retain(handle);
    const values: WebAssembly.ModuleImports = flags.includes("--gc")
      ? { take: toValue, give: toHandle }
      : { retain, release };
    const opened: string[] = [];
    const { wasm, take, give } = await instantiate(scratch, HOSTED, flags, {
      xo: { ...values, "call fn(Int) -> Int": (handle: number, n: bigint) => (release(handle), n + 1n) },
      env: {
        open: (...words: number[]): number => (
          opened.push(`${take(words).toString()} ${take(words.slice(2)).toString()}`),
          retain(9)
        ),
        read: (handle: number): number[] => (release(handle), give(`file ${handle}`)),
      },
    });
    assert.equal(take(wasm.load(1)).toString(), "file 9");
    assert.deepEqual(
      [opened, [...counts]],
      [
        ["a.txt r"],
        [
          [1, 0],
          [9, 0],
        ],
      ],
    );
  });
}

test("a library that needs WASI is a reactor", async (scratch) => {
  scratch.write("library.gleam", "import gleam/int\npub fn roll() -> Int { int.random(6) }");
  const module = new WebAssembly.Module(await scratch.build("library.gleam"));
  const wasi = new WASI({ version: "preview1" });
  const instance = new WebAssembly.Instance(module, wasi.getImportObject() as WebAssembly.Imports);
  assert.deepEqual(Object.keys(instance.exports).sort(), ["_initialize", "memory", "roll"]);
  wasi.initialize(instance);
  const roll = (instance.exports.roll as () => bigint)();
  assert.ok(roll >= 0n && roll < 6n);
});
