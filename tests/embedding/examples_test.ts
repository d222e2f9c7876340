// The hosts in examples/.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertPrints } from "../commands/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { execute, root, succeed } from "../runner/process.ts";
import { bind } from "./common.ts";
import { DECLARATIONS, KINDS } from "./values.ts";

const test = group("embedding/examples");

const FORMULAS = `Multiply(2, Add(width, height)) [ 'height', 'width' ]
{ ok: true, value: 15 }
{ ok: false, error: 'height' }
[ 32, 212 ]
SyntaxError: unexpected *
Error: formula.gleam:LINE: pattern match failed: the formula has another variable
`;

const SNAKE_AND_SLUGS = `at first: SNAKE
after Space: (playing)
ten seconds later: GAME OVER
rewound: (playing)
2024/hello-world, 2 words from hello
slug.gleam:31: assertion failed: a title needs a word
2024/crème-brûlée-2, 3 words from crème
`;

const TYPED = `import gleam/dict.{type Dict}
import gleam/option.{type Option}
import gleam/set.{type Set}
import gleam/string_tree.{type StringTree}
${DECLARATIONS}
pub type Promise { Promise(class: Array) }
pub opaque type Array { Array }
pub opaque type Handle { Handle }
pub const limit = 3
@external(wasm, "env", "log")
fn log(person: Person) -> Bool
/// Ends a comment: */
pub fn report(new: Person, promise: Promise) -> Bool { log(new) && promise.class == Array }
pub fn array() -> Array { Array }
pub fn handle() -> Handle { Handle }
pub fn apply(f: fn(Float) -> Option(String)) -> List(Option(String)) { [f(1.0)] }
${KINDS.map(({ type }, index) => `pub fn same_${index}(value: ${type}) -> ${type} { value }`).join("\n")}
`;

const TYPED_USES = `import load, { type Person } from "./typed.mjs";
const typed = await load({ env: { log: (person) => person.colour === "Red" } });
const ada: Person = { name: "Ada", age: 36n, colour: "Red" };
export const reported: boolean = typed.report(ada, { class: typed.array() });
export const texts: (string | null)[] = typed.apply((number) => number.toFixed());
// @ts-expect-error
await load();
// @ts-expect-error
typed.report({ ...ada, colour: "Pink" }, { class: typed.array() });
// @ts-expect-error
typed.report(ada, { class: typed.handle() });
// @ts-expect-error
typed.limit = 4;
`;

function literal(value: unknown): string {
  if (value instanceof Uint8Array) return "new Uint8Array()";
  if (value instanceof Set) return `new Set(${literal([...value])})`;
  // TypeScript takes the type of a Map's keys from the first.
  if (value instanceof Map) return `new Map(${literal([...value].slice(0, 1))})`;
  if (Array.isArray(value)) return `[${value.map(literal).join()}]`;
  if (typeof value === "object" && value)
    return `{${Object.entries(value)
      .map(([key, part]) => `${key}: ${literal(part)}`)
      .join()}}`;
  return typeof value === "string" ? JSON.stringify(value) : typeof value === "bigint" ? `${value}n` : String(value);
}

function checkTypes(scratch: Scratch): Promise<string> {
  return succeed(path.join(root, "node_modules/.bin/tsc"), [], { cwd: scratch.directory });
}

function copyTypeScriptExample(scratch: Scratch): void {
  for (const name of ["formula.gleam", "main.ts", "package.json", "tsconfig.json"]) {
    scratch.write(name, fs.readFileSync(path.join(root, "examples/typescript", name)));
  }
}

test("a library is called from TypeScript", async (scratch) => {
  copyTypeScriptExample(scratch);
  await bind(scratch, "formula.gleam", "-O2");
  assert.equal(await checkTypes(scratch), "");
  const line =
    scratch
      .read("formula.gleam")
      .toString()
      .split("\n")
      .findIndex((text) => text.includes("let assert")) + 1;
  assertPrints(await execute("node", [scratch.path("main.ts")]), FORMULAS.replace("LINE", `${line}`));
});

test("the declarations take every value that crosses, and refuse wrong ones", async (scratch) => {
  copyTypeScriptExample(scratch);
  scratch.write("typed.gleam", TYPED);
  await bind(scratch, "typed.gleam");
  const calls = KINDS.flatMap(({ make }, index) =>
    [1, 2, 3].map((size) => `typed.same_${index}(${literal(make(size).value)});`),
  );
  scratch.write("main.ts", TYPED_USES + calls.join("\n"));
  assert.equal(await checkTypes(scratch), "");
});

for (const host of ["native-host", "wasm2c-host"]) {
  test(`the C ${host} drives Snake and a plug-in`, async (scratch) => {
    const settings = [`OUT=${scratch.directory}`, "CFLAGS=-O0 -Wall -Werror -Wno-unused"];
    const env = { XO_CACHE_DIR: scratch.path("cache") };
    await succeed("make", ["-C", path.join(root, "examples/c"), ...settings, scratch.path(host)], { env });
    assertPrints(await execute(scratch.path(host), ["Hello, World!", "?!", "Crème Brûlée (2)"]), SNAKE_AND_SLUGS);
  });
}
