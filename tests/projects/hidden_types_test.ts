// Outside polyfills, an external type has its own name and nothing of what replaces it.
import assert from "node:assert/strict";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { writeAll } from "./common.ts";

const test = group("projects/hidden_types");

test("a bundled polyfill's type shows in no error and no interface", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\ndependencies.gleam_json = "3.0.0"\n',
    "build/packages/gleam_json/gleam.toml": 'name = "gleam_json"\n',
    "build/packages/gleam_json/src/gleam/json.gleam": `pub type Json
@external(erlang, "gleam_json_ffi", "int")
fn do_int(input: Int) -> Json
pub fn int(input) { do_int(input) }
`,
    "src/app.gleam": "import gleam/json\npub fn one() { [json.int(1)] }\n",
  });
  assertPrints(await scratch.xo(["ir", "--stage", "interface"]), "pub fn one() -> List(json.Json)\n");
  const typed = await scratch.xo(["ir", "--stage", "typed", "--message-format", "json"]);
  assertContains(typed.stdout, '"Json"');
  assert.doesNotMatch(typed.stdout, /xo\/internal/);
  scratch.write("src/app.gleam", "import gleam/json.{type Json}\npub fn one(_: Json) -> Int { json.int(1) }\n");
  assertOneError(await scratch.xo(["check"]), 1, /expected `Int`, found `Json`/);
});

function writeStore(scratch: Scratch): void {
  writeAll(scratch, {
    "store.gleam": `pub type Key
pub type Slot(a)
pub type Entry(a) { Entry(key: Key, slot: Slot(a)) }
@external(erlang, "store", "key")\npub fn key() -> Key
@external(erlang, "store", "slot")\npub fn slot(value: a) -> Slot(a)
pub fn entry(value) { Entry(key(), slot(value)) }
`,
    "store.polyfill.gleam":
      "pub type Key = Int\npub type Slot(a) = #(a, Key)\npub fn key() { 3 }\npub fn slot(a) { #(a, key() + 1) }\n",
  });
}

test("every polyfill sees what the others make of their types", async (scratch) => {
  writeStore(scratch);
  writeAll(scratch, {
    "main.xo": `import gleam/io
import store
trait Named(a) { fn name(value: a) -> String }
impl Named(store.Key) { fn name(_) { "key" } }
fn total(entry: store.Entry(Int)) -> Int
assert total(store.entry(10)) == 30
io.print(name(store.key()))
`,
    "main.polyfill.gleam": `fn total(entry: store.Entry(Int)) {
  let store.Entry(key:, ..) = entry
  entry.slot.0 + entry.slot.1 + key + store.slot(9).0 + store.key() + 1
}\n`,
  });
  assertPrints(await scratch.xo(["run", "main.xo"]), "key");
});

test("two types of one representation cannot have an impl each", async (scratch) => {
  writeStore(scratch);
  scratch.write(
    "main.xo",
    `import store
pub trait Named(a) { fn name(value: a) -> String }
impl Named(Int) { fn name(_) { "number" } }
impl Named(store.Key) { fn name(_) { "key" } }\n`,
  );
  assertOneError(await scratch.xo(["check", "main.xo"]), 1, /duplicate-impl[^]*one representation/);
});

test("two polyfills cannot define types by each other", async (scratch) => {
  writeAll(scratch, {
    "main.gleam": "pub type Left\npub type Right\n",
    "main.polyfill.gleam": "pub type Left = List(Right)\n",
    "weaker/main.polyfill.gleam": "pub type Right = List(Left)\n",
  });
  const outcome = await scratch.xo(["check", "main.gleam", "-Iweaker"]);
  assertStatus(outcome, 1);
  assertContains(outcome.stderr, "`Right` in terms of itself");
});
