// An address above 2 GiB leaves the module as a negative number.
import assert from "node:assert/strict";
import { group } from "../runner/harness.ts";
import { succeed } from "../runner/process.ts";
import { bind } from "./common.ts";
import { external } from "./official/project.ts";

const test = group("embedding/high memory");

const LOGIC = `import gleam/int
import gleam/string
${external("./ffi.mjs", "measure(text: String) -> Int")}
${external("./ffi.mjs", "change(items: List(String), with: fn(String) -> String) -> List(String)")}
pub fn twice(text: String) { text <> text }
pub fn through(items: List(String)) {
  change(items, fn(item) { int.to_string(measure(item <> "!")) <> item })
}
pub fn fail(text: String) -> Nil { panic as string.append(text, "?") }
fn init() { [string.repeat("s", 300_000)] }
fn update(state: List(String), _) { state }
fn draw(state: List(String)) {
  let assert [text] = state
  assert measure(text) == 300_000
}
`;

const FFI = `import { toList } from "./gleam.mjs";
import { reverse } from "../gleam_stdlib/gleam/list.mjs";
export const measure = (text) => text.length;
export const change = (items, f) => reverse(toList([...items].map((item) => f(item))));`;

// The pages that the host adds are never touched, and push what the module takes later above them.
const HOST = `import assert from "node:assert/strict";
import load from "./logic.mjs";
let memory, lowest = 0;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (module, imports) => {
  const file = imports["./ffi.mjs"], { measure } = file;
  file.measure = (address, size) => ((lowest = Math.min(lowest, address)), measure(address, size));
  const instance = await instantiate(module, imports);
  (memory = instance.exports.memory).grow(2 ** 15);
  return instance;
};
const logic = await load();
const text = "é".repeat(200_000);
assert.ok(logic.twice(text) === text + text);
assert.deepEqual(logic.through([text, "a"]), ["2a", "200001" + text]);
assert.throws(() => logic.fail(text), (error) => error.message.endsWith(text + "?"));
logic.init();
logic.restore(logic.snapshot());
logic.draw();
console.log(lowest < 0);`;

for (const flags of [["-O0"], ["-O2", "--gc"]]) {
  test(`strings, messages, failures and snapshots at ${flags.join(" ")}`, async (scratch) => {
    scratch.write("logic.gleam", LOGIC);
    scratch.write("ffi.mjs", FFI);
    scratch.write("host.mjs", HOST);
    await bind(scratch, "logic.gleam", ...flags);
    assert.equal(await succeed("node", [scratch.path("host.mjs")]), "true\n");
  });
}
