// Code that is long but not nested, some of it enough to meet the limits of WebAssembly engines.
import { group } from "../runner/harness.ts";
import { assertOneError, assertPrints, program, repeat } from "./common.ts";

const test = group("commands/long_input");

const CHECKS = ["--check-leaks", "--verify"];
const ONE = "let k = string.length(int.to_string(7))";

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

test("a function with too many words of parameters is a located error", async (scratch) => {
  const wide = `fn wide(${repeat(250, (index) => `_p${index}`, ", ")}) { "done" }\n`;
  scratch.write("wide.gleam", wide + program(`io.println(wide(${repeat(250, () => '#("a", "b")', ", ")}))`));
  assertOneError(await scratch.xo(["build", "wide.gleam"]), 1, /unsupported-feature.*too large[^]*wide\.gleam:1:1/);
});

/** Each is some declarations, an expression of type Int that may use `k`, and its value. */
const LONG: Record<string, [string, string, number]> = {
  "100,000 list elements": ["", `list.fold([${repeat(100_000, (n) => `${n}`, ", ")}], k, int.add)`, 4_999_950_001],
  "10,000 pipeline steps": ["fn next(n) { n + 1 }", `k${" |> next".repeat(10_000)}`, 10_001],
  "10,000 operands of `<>`": ["", `let s = int.to_string(k)  string.length(s${" <> s".repeat(9_999)})`, 10_000],
  "10,000 case clauses": ["", `case k + 9_998 {\n${repeat(10_000, (n) => `${n} -> k + ${n * 2}`)}\n_ -> 0 }`, 19_999],
  "1,000 lines of `use`": ["fn step(n, next) { next(n + 1) }", `${"use k <- step(k)\n".repeat(1_000)}k`, 1_001],
  "1,000 variants": [
    `pub type Big {\n${repeat(1_000, (n) => `V${n}(Int)`)}\n}\nfn last(n) -> Big { V999(n) }`,
    `let big = last(k)  assert big != V0(k)  case big {\n${repeat(1_000, (n) => `V${n}(n) -> n + ${n}`)}\n}`,
    1_000,
  ],
};

for (const [name, [declarations, expression, value]] of Object.entries(LONG)) {
  test(`${name} compile and run`, async (scratch) => {
    const main = program(
      `${ONE}\nio.println(int.to_string(long(list.length([k]))))`,
      "gleam/int",
      "gleam/list",
      "gleam/string",
    );
    scratch.write("long.gleam", `${main}\n${declarations}\nfn long(k: Int) -> Int {\n${expression}\n}\n`);
    assertPrints(await scratch.xo(["run", "long.gleam", ...CHECKS]), `${value}\n`);
  });
}
