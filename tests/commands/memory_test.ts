// How programs take memory: under a limit, and beside a host that takes some too.
import assert from "node:assert/strict";
import { assertStatus, group } from "../runner/harness.ts";
import { assertPrints, limitedNode } from "./common.ts";

const test = group("commands/memory");

const GREEDY = `import gleam/io
import gleam/list

pub fn main() {
  io.println("start")
  echo list.length(list.repeat(#(1, 2, 3, 4, 5, 6), 1_000_000_000))
}
`;

for (const [host, script] of Object.entries({
  "linear memory": `${limitedNode("--wasm-max-mem-pages=500")} && XO_NODE=./limited "$XO" run greedy.gleam`,
  WasmGC: `${limitedNode("--max-old-space-size=32")} && XO_NODE=./limited "$XO" run --gc greedy.gleam`,
  "a given module with WasmGC": `${limitedNode("--max-old-space-size=32")} && "$XO" build --gc greedy.gleam && XO_NODE=./limited "$XO" run greedy.wasm`,
  "a native program": '"$NATIVE" build greedy.gleam && ulimit -v 200000 && ./greedy',
})) {
  test(`is a clear failure for ${host}`, async (scratch) => {
    scratch.write("greedy.gleam", GREEDY);
    const outcome = await scratch.shell(script);
    assertStatus(outcome, 101);
    assert.deepEqual([outcome.stdout, outcome.stderr], ["start\n", "out of memory\n"]);
  });
}

test("a larger limit on memory never makes a program fail", async (scratch) => {
  scratch.write("main.xo", "import xo/bytes\nlet block = bytes.new(150_000_000, 1)\nreturn block[149_999_999] - 1\n");
  const script = `"$NATIVE" build main.xo && for limit in -v -d; do
    for megabytes in 250 300 520 600 1000 1100 1250 1400 2100; do
      (ulimit $limit $((megabytes * 1024)); ./main) || echo "$limit $megabytes"
    done
  done`;
  assertPrints(await scratch.shell(script), "");
});

for (const engine of ["--jit", "--vm"]) {
  test(`a larger limit on memory never makes ${engine} fail`, async (scratch) => {
    scratch.write("main.xo", "import xo/bytes\nlet block = bytes.new(30_000_000, 1)\nreturn block[29_999_999] - 1\n");
    const script = `for megabytes in 1000 1200 1300 1700 1800 2300 2800; do
      (ulimit -v $((megabytes * 1024)); "$NATIVE" run ${engine} main.xo) || echo $megabytes
    done`;
    assertPrints(await scratch.shell(script), "");
  });
}

const GROWING_HOST = `const wasi = new (require("node:wasi").WASI)({ version: "preview1" });
const compiled = new WebAssembly.Module(require("node:fs").readFileSync("out.wasm"));
const pages = [];
const page = (start) => new Uint8Array(instance.exports.memory.buffer, start, 65536);
function grow() {
  pages.push(instance.exports.memory.grow(1) * 65536);
  page(pages.at(-1)).fill(0xaa);
}
const fd_write = (...words) => (grow(), wasi.wasiImport.fd_write(...words));
const instance = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: { ...wasi.wasiImport, fd_write } });
grow();
process.exitCode = wasi.start(instance);
if (!pages.every((start) => page(start).every((byte) => byte === 0xaa))) throw new Error("a page was taken");`;

for (const flags of [["--check-leaks"], ["--check-leaks", "-O2"], ["--gc"]]) {
  test(`what a host adds to the memory stays its own, with ${flags.join(" ")}`, async (scratch) => {
    scratch.write(
      "main.xo",
      `import gleam/io
      import gleam/list
      import gleam/string
      let mut kept = []
      for round in 1..6 {
        kept = [list.repeat(round, 20_000), ..kept]
        io.print(string.repeat("x", round * round * 10_000))
      }
      assert list.fold(list.flatten(kept), 0, fn(sum, number) { sum + number }) == 420_000`,
    );
    scratch.write("host.cjs", GROWING_HOST);
    await scratch.build("main.xo", ...flags);
    assertPrints(await scratch.shell("node --no-warnings host.cjs | tr -cd x | wc -c"), "910000\n");
  });
}

test("a library goes on after an allocation that failed", async (scratch) => {
  scratch.write(
    "block.gleam",
    'import gleam/string\npub fn fill(size: Int) -> Int { string.byte_size(string.repeat("x", size)) }\n',
  );
  scratch.write(
    "host.mjs",
    `const { fill } = await (await import("./block.mjs")).default();
    for (const size of [2e9, 1e6, 2e9, 5e6]) try { console.log(fill(size)); } catch (error) { console.log(error.message); }`,
  );
  scratch.write(
    "host.c",
    `#include <stdio.h>
    #include "block.h"
    int main(void) {
      const int64_t sizes[] = {2e9, 1e6, 2e9, 5e6};
      for (int64_t index = 0, size; index < 4; ++index)
        if (block_fill(sizes[index], &size) == 0) printf("%ld\\n", size); else puts(block_xoFailure());
    }`,
  );
  const script = `set -e; "$XO" build --js block.gleam; node --wasm-max-mem-pages=500 host.mjs
    "$NATIVE" build --lib block.gleam; clang host.c libblock.a -o host; ulimit -v 200000; ./host`;
  assertPrints(await scratch.shell(script), "out of memory\n1000000\nout of memory\n5000000\n".repeat(2));
});

test("an array that cannot grow keeps its elements", async (scratch) => {
  scratch.write(
    "row.xo",
    `import xo/array
    let items = array.from_list(["first"])
    pub fn flood() -> Nil { loop { array.push(items, "more") } }
    pub fn ends() -> String { items[0] <> items[array.length(items) - 1] }`,
  );
  scratch.write(
    "host.mjs",
    `const { flood, ends } = await (await import("./row.mjs")).default();
    try { flood(); } catch (error) { console.log(error.message, ends()); }`,
  );
  const script = '"$XO" build --js row.xo && node --wasm-max-mem-pages=200 host.mjs';
  assertPrints(await scratch.shell(script), "out of memory firstmore\n");
});

// The host's own pages put the heap there without touching any memory.
test("files, arguments and output work in a heap above 2 GiB", async (scratch) => {
  scratch.write(
    "main.xo",
    `import gleam/io
    import gleam/list
    import gleam/string
    import xo/file
    import xo/process
    let low = list.repeat(1, 10_000)
    let text = string.repeat("é", 5000)
    assert file.write("data", text) == Ok(Nil) && file.read("data") == Ok(text)
    assert file.list_directory(".") == Ok(["data", "high.cjs", "main.xo"])
    assert process.read_line() == Ok("in") && list.length(low) == 10_000
    io.println(string.concat(process.arguments()))`,
  );
  scratch.write(
    "high.cjs",
    `const { Instance } = WebAssembly;
    const raised = (instance) => (instance.exports.memory.grow(33_000), instance);
    WebAssembly.Instance = function (...given) { return raised(new Instance(...given)); };
    WebAssembly.instantiate = async (...given) => new WebAssembly.Instance(...given);`,
  );
  for (const flags of [[], ["--js"], ["--gc"]]) {
    const options = { env: { NODE_OPTIONS: "--require ./high.cjs" }, input: "in\n" };
    assertPrints(await scratch.xo(["run", ...flags, "main.xo", "--", "a", "b"], options), "ab\n");
  }
});
