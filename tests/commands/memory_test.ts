// Running out of memory, under a limit that each host is given.
import assert from "node:assert/strict";
import { assertStatus, group } from "../runner/harness.ts";

const test = group("commands/memory");

const GREEDY = `import gleam/io
import gleam/list

pub fn main() {
  io.println("start")
  echo list.length(list.repeat(#(1, 2, 3, 4, 5, 6), 1_000_000_000))
}
`;

const limitedNode = (flag: string) => `printf '#!/bin/sh\\nexec node ${flag} "$@"' >limited && chmod +x limited`;

for (const [host, script] of Object.entries({
  "linear memory": `${limitedNode("--wasm-max-mem-pages=500")} && XO_NODE=./limited "$XO" run greedy.gleam`,
  WasmGC: `${limitedNode("--max-old-space-size=32")} && XO_NODE=./limited "$XO" run --gc greedy.gleam`,
  "a native program": '"$NATIVE" build greedy.gleam && ulimit -v 200000 && ./greedy',
})) {
  test(`is a clear failure for ${host}`, async (scratch) => {
    scratch.write("greedy.gleam", GREEDY);
    const outcome = await scratch.shell(script);
    assertStatus(outcome, 101);
    assert.deepEqual([outcome.stdout, outcome.stderr], ["start\n", "out of memory\n"]);
  });
}
