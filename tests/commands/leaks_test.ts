// `--check-leaks` guards every program test, so it must be seen to fail.
import assert from "node:assert/strict";
import { WASI } from "node:wasi";
import { group, type Scratch } from "../runner/harness.ts";
import { program } from "./common.ts";

const test = group("commands/leaks");

/** A buffer's count lies this far before its bytes. */
const COUNT_OFFSET = 12;

interface Run {
  status: number;
  text: string;
  memorySize: number;
}

/** Runs a command whose host may add one to the count of the first text that it prints. */
async function run(bytes: Buffer<ArrayBuffer>, retains = false): Promise<Run> {
  const wasi = new WASI({ version: "preview1", returnOnExit: true });
  let text = "";
  const fd_write = (_descriptor: number, parts: number, count: number, written: number): number => {
    const { buffer } = instance.exports.memory as WebAssembly.Memory;
    const view = new DataView(buffer);
    const word = (address: number): number => view.getUint32(address, true);
    const counted = word(parts) - COUNT_OFFSET;
    if (retains && text === "") view.setUint32(counted, word(counted) + 1, true);
    const before = text.length;
    for (let part = parts; part < parts + 8 * count; part += 8) {
      text += Buffer.from(buffer, word(part), word(part + 4)).toString();
    }
    view.setUint32(written, text.length - before, true);
    return 0;
  };
  const { instance } = await WebAssembly.instantiate(bytes, {
    wasi_snapshot_preview1: { ...wasi.wasiImport, fd_write },
  });
  const status = wasi.start(instance);
  return { status, text, memorySize: (instance.exports.memory as WebAssembly.Memory).buffer.byteLength };
}

/** Makes cycles of a megabyte each, and drops them. */
const cycles = (rounds: number): string => `import gleam/io
import xo/array.{type Array}
import xo/bytes.{type Bytes}

type Node { Node(links: Array(Node), load: Bytes) }

fn through_array() {
  let node = Node(array.from_list([]), bytes.new(1_000_000, 1))
  array.push(node.links, node)
}

fn through_variable() {
  let load = bytes.new(1_000_000, 1)
  let mut next = fn(n) { n }
  next = fn(n) { if n > 0 { next(n - 1) } else { load[0] } }
  next(1)
}

for _ in 1..${rounds} { through_array() through_variable() }
io.print("done")
`;

async function memoryAfter(scratch: Scratch, source: string, level: string): Promise<number> {
  scratch.write("cycles.xo", source);
  const { text, memorySize } = await run(await scratch.build("cycles.xo", level));
  assert.equal(text, "done");
  return memorySize;
}

for (const level of ["-O0", "-O2"]) {
  test(`a count that is too high is a leak at ${level}`, async (scratch) => {
    scratch.write(
      "main.gleam",
      program('io.println(string.repeat("ab", 20 + int.random(1)))', "gleam/int", "gleam/string"),
    );
    const bytes = await scratch.build("main.gleam", level, "--check-leaks");
    assert.partialDeepStrictEqual(await run(bytes), { status: 0, text: `${"ab".repeat(20)}\n` });
    const leaky = await run(bytes, true);
    assert.equal(leaky.status, 101);
    assert.match(leaky.text, /memory leak/);
  });

  test(`dead cycles do not grow the heap at ${level}`, async (scratch) => {
    assert.equal(await memoryAfter(scratch, cycles(500), level), await memoryAfter(scratch, cycles(50), level));
  });
}
