// What xo accepts, Node's engine must too. tests/unit/engine_limits_test.cpp has the limits of a module that only a
// huge program can reach.
import assert from "node:assert/strict";
import { PACKAGES } from "../polyfills/common.ts";
import { assertStatus, group } from "../runner/harness.ts";
import { assertOneError, assertPrints, program, repeat } from "./common.ts";
import { ONE } from "./long_programs.ts";

const test = group("commands/engine_limits");

interface Limit {
  within: number;
  beyond: number;
  fault: RegExp;
  /** The engine takes minutes to compile so much, so it only validates the module. */
  isTooSlow?: boolean;
  flags?: string[];
  imports?: string[];
  /** Declares `fn measure(k: Int) -> Int`, which gives `amount` when `k` is 1. */
  make: (amount: number) => string;
}

function limit(name: string, { within, beyond, fault, isTooSlow, flags = [], imports = [], make }: Limit): void {
  test(name, async (scratch) => {
    const main = program(`${ONE}\nio.println(int.to_string(measure(k)))`, "gleam/int", "gleam/string", ...imports);
    const write = (amount: number) => scratch.write("large.xo", `${main}\n${make(amount)}\nmain()\n`);
    const args = ["large.xo", "-I", PACKAGES, ...flags];
    write(within);
    if (isTooSlow) assert.ok(WebAssembly.validate(await scratch.build(...args)));
    else assertPrints(await scratch.xo(["run", ...args]), `${within}\n`);
    write(beyond);
    assertOneError(await scratch.xo(["build", ...args]), 1, new RegExp(`too-large-for-wasm[^]*${fault.source}`));
  });
}

const list = (length: number, item: (index: number) => string) => repeat(length, item, ", ");

limit("the parameters of a function", {
  within: 1000,
  beyond: 1001,
  fault: /large\.xo:\d+:1[^]*1001 machine words of parameters/,
  make: (count) => `fn wide(${list(count, (n) => `p${n}`)}) { ${repeat(count, (n) => `p${n}`, " + ")} }
    fn measure(k) { wide(${list(count, () => "k")}) }`,
});

test("parameters are counted in machine words", async (scratch) => {
  const wide = `fn wide(${list(250, (index) => `_p${index}`)}) { "done" }\n`;
  scratch.write("wide.gleam", wide + program(`io.println(wide(${list(250, () => '#("a", "b")')}))`));
  assertOneError(
    await scratch.xo(["build", "--no-simplify", "wide.gleam"]),
    1,
    /too-large-for-wasm.*too large[^]*wide\.gleam:1:1/,
  );
});

test("a lambda that is too large is named where it is", async (scratch) => {
  const parameters = list(300, (index) => `p${index}`);
  const lambda = `let wide = fn(${parameters}) { [${parameters}] }\nio.println(string.inspect(wide(${list(300, () => '#("a", "b")')})))`;
  scratch.write("wide.gleam", program(`${"\n".repeat(100)}${lambda}`, "gleam/string"));
  const outcome = await scratch.xo(["build", "--no-simplify", "wide.gleam"]);
  assertStatus(outcome, 1);
  assert.match(outcome.stderr, /too-large-for-wasm.*\n.*wide\.gleam:105:12/);
});

limit("the parameters of a type of function", {
  flags: ["--no-simplify"],
  within: 999,
  beyond: 1000,
  fault: /1001 machine words of parameters for one type/,
  make: (count) => `fn call(all: List(fn(${list(count, () => "Int")}) -> Int), k) {
      case all { [first, ..] -> first(${list(count, () => "k")})  [] -> ${count} }
    }
    fn measure(k) { call([], k) }`,
});

limit("the locals of a function", {
  within: 49_900,
  beyond: 50_001,
  isTooSlow: true,
  fault: /large\.xo:\d+:5[^]*local variables, and engines allow 50000/,
  make: (count) => `fn same(k) { k }
    fn measure(k) {\n${repeat(count, (n) => `let v${n} = same(k)`)}\n${repeat(count, (n) => `v${n}`, " + ")} }`,
});

const longChain = (count: number) => `fn measure(k) {\nlet n = 0\n${"let n = n * k + k\n".repeat(count)}n }`;

limit("the code of a function", {
  within: 95_000,
  beyond: 100_000,
  fault: /large\.xo:\d+:1[^]*bytes of code, and engines allow 7000000/,
  flags: ["--overflow", "trap"],
  make: longChain,
});

test("a long function whose Ints may grow", async (scratch) => {
  const main = program(`${ONE}\nio.println(int.to_string(measure(k)))`, "gleam/int", "gleam/string");
  scratch.write("large.xo", `${main}\n${longChain(95_000)}\nmain()\n`);
  assertPrints(await scratch.xo(["run", "large.xo"]), "95000\n");
});

limit("the fields of a record under --gc", {
  within: 10_000,
  beyond: 10_001,
  fault: /10001 machine words in one record/,
  flags: ["--gc", "--no-simplify"],
  make: (count) => `type Wide { Wide(${list(count, (n) => `f${n}: Int`)}) }
    fn last(wide: Wide) { wide.f${count - 1} }
    fn measure(k) { last(Wide(${list(count, () => "k")})) * ${count} }`,
});

limit("a constant array under --gc", {
  within: 10_000,
  beyond: 10_001,
  fault: /10001 elements in one constant array/,
  flags: ["--gc"],
  imports: ["gleam/list", "glearray"],
  make: (count) => `const ones = glearray.from_list(list.repeat(1, ${count}))
    fn measure(k) { int.sum(glearray.to_list(ones)) * k }`,
});
