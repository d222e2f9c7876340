// Code that is long but not nested, some of it enough to meet the limits of WebAssembly engines.
import assert from "node:assert/strict";
import { group } from "../runner/harness.ts";
import { assertPrints, program, repeat } from "./common.ts";
import { LONG_PROGRAMS, ONE } from "./long_programs.ts";

const test = group("commands/long_input");

const CHECKS = ["--check-leaks", "--verify"];

test("a list of 20,000 computed strings keeps its order", async (scratch) => {
  const items = repeat(20_000, (index) => `int.to_string(k + ${index})`, ", ");
  const body = `${ONE}\nio.println(string.join([${items}, ..["end"]], " "))`;
  scratch.write("long.gleam", program(body, "gleam/int", "gleam/string"));
  const expected = `${repeat(20_000, (index) => `${index + 1}`, " ")} end\n`;
  assertPrints(await scratch.xo(["run", "long.gleam", ...CHECKS]), expected);
});

test("15,000 branching statements share their locals", async (scratch) => {
  const steps = repeat(15_000, () => "let k = case k % 2 { 0 -> k + 1  _ -> k + 3 }", "\n");
  scratch.write("long.gleam", program(`${ONE}\n${steps}\nio.println(int.to_string(k))`, "gleam/int", "gleam/string"));
  assertPrints(await scratch.xo(["run", "long.gleam", ...CHECKS]), "30001\n");
});

for (const { name, length, make } of LONG_PROGRAMS) {
  test(`${name} compile and run`, async (scratch) => {
    const { source, output } = make(length);
    scratch.write("long.gleam", source);
    assertPrints(await scratch.xo(["run", "long.gleam", ...CHECKS]), output);
    assert.ok(WebAssembly.validate(await scratch.build("long.gleam", "-O2", ...CHECKS)));
    assertPrints(await scratch.native(["run", "long.gleam", "--vm"]), output);
  });
}
