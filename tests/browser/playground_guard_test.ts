// The code that the playground adds to a module, tried outside a browser on the programs of the suite.
import assert from "node:assert/strict";
import fs from "node:fs";
import { instrument } from "../../playground/src/run/guard/instrument.ts";
import { assertPrints } from "../commands/common.ts";
import { findCases, group } from "../runner/harness.ts";
import { compiler, succeed } from "../runner/process.ts";

const test = group("playground/guard");

/** Between them they have over a hundred types, and most of the instructions that xo emits. */
const NAMES = ["decode_combinators", "dict_and_set_api", "bits_floats", "sized_numbers"];

for (const options of [[], ["--gc"], ["-O2"], ["-Oz", "--gc"]]) {
  test(`a program prints the same with the added code, at ${options.join(" ") || "-O0"}`, async (scratch) => {
    const cases = findCases("programs/run").filter(({ name }) => NAMES.includes(name));
    assert.equal(cases.length, NAMES.length);
    for (const { cwd, entry, sibling } of cases) {
      await succeed(compiler, ["build", ...options, entry, "-o", scratch.path("plain.wasm")], { cwd });
      scratch.write("guarded.wasm", instrument(scratch.read("plain.wasm"), true).bytes);
      assertPrints(await scratch.xo(["run", "guarded.wasm"]), fs.readFileSync(sibling(".out"), "utf8"));
    }
  });
}
