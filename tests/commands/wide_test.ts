// Wide records and long chains of lambdas: they mean what narrow ones do, and their code is linear.
import assert from "node:assert/strict";
import { group, matrix, type Scratch } from "../runner/harness.ts";
import { assertPrints, repeat } from "./common.ts";

const test = group("commands/wide");
const testEachWay = matrix("commands/wide");

const IMPORTS = "import gleam/int\nimport gleam/io\nimport gleam/list\nimport gleam/string\n";
const isText = (index: number) => index % 2 === 0;

/** Sets each field in turn, and keeps every third version. Prints those, the last, and the constant it began with. */
function updates(width: number): [string, string] {
  const fields = (each: (index: number) => string) => repeat(width, each, ", ");
  const source = `${IMPORTS}
pub type Model {
  Other(Int)
  Model(${fields((n) => `f${n}: ${isText(n) ? "String" : "Int"}`)})
}
const first = Model(${fields((n) => (isText(n) ? '"-"' : "0"))})
fn update(model, field, value) {
  let assert Model(..) = model
  case field {
${repeat(width, (n) => `    ${n} -> Model(..model, f${n}: ${isText(n) ? "int.to_string(value)" : "value"})`)}
    _ -> Other(value)
  }
}
pub fn main() {
  let #(last, kept) = {
    use #(model, kept), n <- int.range(0, ${width}, #(first, []))
    #(update(model, n, int.bitwise_shift_left(1, 3 * n)), case n % 3 { 0 -> [model, ..kept]  _ -> kept })
  }
  list.each([last, first, ..kept], fn(model) { io.println(string.inspect(model)) })
}
`;
  const field = (n: number, isSet: boolean) => {
    if (isText(n)) return isSet ? `"${1n << BigInt(3 * n)}"` : '"-"';
    return isSet ? `${1n << BigInt(3 * n)}` : "0";
  };
  const kept = Array.from({ length: Math.ceil(width / 3) }, (_, index) => 3 * index).reverse();
  return [source, [width, 0, ...kept].map((set) => `Model(${fields((n) => field(n, n < set))})\n`).join("")];
}

/** Every tenth step reads the first name, and one in the middle makes a closure that captures all but that. */
function chain(length: number): [string, string] {
  const names = (from: number, until: number) => repeat(until - from, (n) => `v${from + n}`, ", ");
  const step = (n: number) => `  use v${n} <- step(${n > 0 && n % 10 === 0 ? "v0" : "text"} <> "${n}")`;
  const half = length / 2;
  const source = `${IMPORTS}
fn step(value, next: fn(String) -> #(fn() -> List(String), List(String))) {
  case string.starts_with(value, "!") {
    True -> #(fn() { [] }, list.flat_map([1, 2], fn(_) { next(value).1 }))
    False -> next(value)
  }
}
fn run(text, other) {
${repeat(half, (n) => (n === 0 ? "  use v0 <- step(other)" : step(n)))}
  let part = fn() { step("", fn(_) { #(fn() { [] }, [${names(1, half)}]) }).1 }
${repeat(half, (n) => step(half + n))}
  #(part, [${names(0, length)}])
}
pub fn main() {
  let text = int.to_string(list.length([Nil]))
  let #(part, all) = run(text, "a")
  io.println(string.join(list.append(part(), all), " "))
  io.println(string.inspect([part == run(text, "a").0, part == run("2", "a").0]))
}
`;
  const values = Array.from({ length }, (_, n) => (n === 0 ? "a" : `${n % 10 === 0 ? "a" : 1}${n}`));
  return [source, `${[...values.slice(1, half), ...values].join(" ")}\n[True, False]\n`];
}

async function sizeOf(scratch: Scratch, [source]: [string, string], flags: string[]): Promise<number> {
  scratch.write("main.gleam", source);
  assertPrints(await scratch.xo(["build", "main.gleam", "-o", "main.wasm", ...flags]), "");
  return scratch.read("main.wasm").length;
}

for (const [name, make] of Object.entries({ "updates of a record": updates, "a chain of lambdas": chain })) {
  for (const way of ["-O0 --check-leaks", "-O0 -g", "-Oz --check-leaks", "-O2 --gc", "--vm", "native -O2"]) {
    testEachWay(name, way, async (scratch) => {
      const [source, printed] = make(80);
      scratch.write("main.gleam", source);
      const words = ["run", "main.gleam", "--verify", ...way.split(" ").filter((word) => word !== "native")];
      assertPrints(await (way.startsWith("native") ? scratch.native(words) : scratch.xo(words)), printed);
    });
  }

  test(`the code for ${name} is linear`, async (scratch) => {
    for (const flags of [[], ["--gc"]]) {
      const sizes = [];
      for (const width of [60, 120, 240]) sizes.push(await sizeOf(scratch, make(width), flags));
      assert.ok(sizes[2] - sizes[1] < 2.5 * (sizes[1] - sizes[0]), sizes.join(", "));
    }
  });
}

test("a chain may bind more names than a function can take", async (scratch) => {
  const [source, printed] = chain(400);
  scratch.write("main.gleam", source);
  assertPrints(await scratch.xo(["run", "main.gleam"]), printed);
});

test("instances with the same code are kept once", async (scratch) => {
  const instances = (count: number): [string, string] => [
    `${IMPORTS}
${repeat(count, (n) => `pub type T${n} { T${n}(Int, String) }`)}
fn twice(items, n) { case n { 0 -> items  _ -> twice(list.append(list.reverse(items), items), n - 1) } }
fn count(items) { case items { [] -> 0  [_, ..rest] -> 1 + count(rest) + count(twice(rest, 0)) } }
pub fn main() {
  let n = string.length("ab")
${repeat(count, (n) => `  io.println(int.to_string(count(twice([T${n}(n, "")], n))))`)}
}
`,
    "",
  ];
  const [few, many] = [await sizeOf(scratch, instances(20), []), await sizeOf(scratch, instances(40), [])];
  assert.ok(many - few < 20 * 200, `${few}, ${many}`);
});
