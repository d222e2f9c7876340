// Calls and frames leave the module's memory, and the host's, as they were.
import assert from "node:assert/strict";
import path from "node:path";
import { matrix, type Scratch } from "../runner/harness.ts";
import { succeed } from "../runner/process.ts";
import { bind, MODES } from "./common.ts";
import type { Usage } from "./memory-host.ts";

const test = matrix("embedding/memory");

const CALLS = `pub type Person { Person(name: String, age: Int, tags: List(String)) }
pub type Element
pub opaque type Box { Box(Person) }
@external(wasm, "host", "rename")
fn rename(person: Person, element: Element) -> String
pub fn birthday(person: Person, title: String, element: Element) -> Person {
  Person(..person, name: title <> rename(person, element), age: person.age + 1)
}
pub fn box(person: Person, check: fn(String) -> Bool) -> Box {
  assert check(person.name)
  Box(person)
}
`;

const GAME = `import gleam/int
import gleam/list
@external(wasm, "host", "show")
fn show(text: String) -> Nil
pub type State { State(frame: Int, sparks: List(#(Float, String))) }
fn init() { State(0, []) }
fn update(state: State, seconds: Float) {
  let sparks = list.map(list.take(state.sparks, 20), fn(spark) { #(spark.0 +. seconds, spark.1) })
  State(state.frame + 1, [#(0.0, int.to_string(state.frame)), ..sparks])
}
fn draw(state: State) { show("frame " <> int.to_string(state.frame)) }
`;

// If its state were shared during `update`, each frame would copy the whole list, and the memory would double.
const LARGE_STATE = `import gleam/list
fn init() { list.repeat(1, 1_000_000) }
fn update(cells: List(Int), _) { bump(cells) }
fn draw(_) { Nil }
fn bump(cells) { case cells { [] -> [] [cell, ..rest] -> [cell + 1, ..bump(rest)] } }
`;

const FAILURES = `import gleam/int
import gleam/list
import gleam/string
pub type Tree { Leaf Node(Tree, String) }
pub type Element
@external(wasm, "host", "refuse")
fn refuse(text: String) -> Int
@external(wasm, "host", "refuse")
fn refuse_element(text: String, element: Element) -> String
pub fn checked(text: String) -> String {
  let assert Ok(_) = int.parse(text) as { "not a number: " <> text }
  text
}
pub fn product(words: List(String)) -> Int {
  list.fold(words, 1, fn(total, word) { total * string.byte_size(word <> "!") })
}
pub fn ask(text: String, tree: Tree) -> #(Int, Tree) { #(refuse(text <> "?"), tree) }
pub fn show(text: String, element: Element) -> String { text <> refuse_element(text, element) }
pub fn each(words: List(String), visit: fn(String) -> String) -> List(String) { list.map(words, visit) }
`;

// Compiled code and the engine's own tables take some. A leak of one value in each step would take more.
const HEAP_ALLOWANCE = 1 << 20;

async function assertFlat(scratch: Scratch, source: string, flags: string[], workload: string): Promise<void> {
  scratch.write("logic.gleam", source);
  await bind(scratch, "logic.gleam", ...flags);
  const host = path.join(import.meta.dirname, "memory-host.ts");
  const output = await succeed("node", ["--expose-gc", host, scratch.path("logic.mjs"), workload]);
  const [before, after] = JSON.parse(output) as Usage[];
  assert.equal(after.linear, before.linear);
  assert.ok(after.heap - before.heap < HEAP_ALLOWANCE, `the heap grew from ${before.heap} to ${after.heap}`);
}

for (const flags of MODES) {
  const at = `at ${flags.join(" ")}`;
  test("a million calls with strings and records", at, (scratch) => assertFlat(scratch, CALLS, flags, "calls"));
  test("100,000 frames with snapshots", at, (scratch) => assertFlat(scratch, GAME, flags, "frames"));
  test("calls that fail or throw", at, (scratch) =>
    assertFlat(scratch, FAILURES, [...flags, "--overflow", "trap"], "failures"),
  );
  if (flags.includes("--gc")) continue;
  test("the state is updated in place", at, (scratch) => assertFlat(scratch, LARGE_STATE, flags, "update"));
}
