// Functions that are long enough to meet the limits of WebAssembly engines.
import { group } from "../runner/harness.ts";
import { assertOneError, assertPrints, program } from "./common.ts";

const test = group("commands/long_input");

const CHECKS = ["--check-leaks", "--verify"];
const ONE = "let k = string.length(int.to_string(7))";

function repeat(count: number, item: (index: number) => string, separator: string): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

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
