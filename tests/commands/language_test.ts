// What the forms of .xo cost, what they ask of a host, and the examples of docs/language.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { root } from "../runner/process.ts";
import { assertOneError, assertPrints } from "./common.ts";

const test = group("commands/language");

async function listing(scratch: Scratch, source: string, ...flags: string[]): Promise<string> {
  scratch.write("logic.xo", source);
  const outcome = await scratch.xo(["ir", "--verify", "logic.xo", ...flags]);
  assertStatus(outcome, 0);
  return outcome.stdout;
}

const manual = fs.readFileSync(path.join(root, "docs/language.md"), "utf8");
const examples = [...manual.matchAll(/^### (.*)\n(?:(?!^#)[^])*?^```xo\n([^`]*)```\n\n```text\n([^`]*)```/gm)];
for (const [, heading, source, output] of examples) {
  test(`the manual's example of ${heading}`, async (scratch) => {
    scratch.write("example.xo", source);
    assertPrints(await scratch.xo(["run", "--verify", "--check-leaks", "example.xo"]), output);
  });
}

test("each example in the manual has a section and an output of its own", () => {
  assert.equal(examples.length, manual.match(/^```xo$/gm)?.length);
  return Promise.resolve();
});

test("a call through a trait is the same code as a direct one", async (scratch) => {
  const user = "pub fn total(n: Int) -> Int { if n == 0 { 0 } else { size(n) + total(n - 1) } }";
  const trait = "trait Size(a) { fn size(value: a) -> Int }\nimpl Size(Int) { fn size(value) { value * value } }";
  for (const level of ["-O0", "-O2"]) {
    const direct = await listing(scratch, `${user}\n\nfn size(value: Int) { value * value }`, level);
    assert.equal(await listing(scratch, `${user}\n${trait}`, level), direct);
  }
});

test("only a variable that escapes gets a cell", async (scratch) => {
  const cells = async (source: string, level: string) =>
    (await listing(scratch, source, level, "--stage", "mir")).match(/Cell\(Int\) = slots_new/g)?.length ?? 0;
  const nested = `pub fn leaves(depth: Int) -> Int {
  let mut count = 0
  fn visit(level) { if level == depth { count = count + 1 } else { visit(level + 1) visit(level + 1) } }
  visit(0)
  count
}`;
  const callback = `import gleam/int
pub fn sum(n: Int) -> Int {
  let mut total = 0
  int.range(0, n, Nil, fn(_, i) { total = total + i })
  total
}`;
  const escaping = "pub fn counter() -> fn() -> Int {\n  let mut count = 0\n  fn() { count = count + 1 count }\n}";
  assert.equal(await cells(nested, "-O0"), 0);
  assert.equal(await cells(callback, "-O1"), 0);
  assert.equal(await cells(escaping, "-O2"), 1);
});

test("32-bit numbers are computed in their own types, and small ones are packed", async (scratch) => {
  const source = `import xo/array
let levels = array.new(8, I8(0))
pub fn mix(a: U32, b: U32) -> U32 { a * b + 7 }
pub fn scale(a: F32) -> F32 { a *. 1.5 }
pub fn level(index: Int) -> I8 { levels[index] }`;
  const linear = await listing(scratch, source);
  assert.match(
    linear,
    /\(func \$logic.mix [^(]*\(type \d+\) \(param i32 i32\) \(result i32\)(?:(?!i64|\(func)[^])*i32\.mul/,
  );
  assert.match(linear, /f32\.mul/);
  assert.match(linear, /i32\.load8_s/);
  assert.match(await listing(scratch, source, "--gc"), /array\.get_s/);
});

const SENSOR =
  "pub effect Sensor {\n  fn read(channel: Int) -> Float\n  fn reset() -> Nil\n}\npub fn both() { read(0) +. read(1) }";

test("an effect that nothing handles is imported from its module's path", async (scratch) => {
  scratch.write("device/sensor.xo", SENSOR);
  scratch.write(
    "meter.xo",
    "import device/sensor\nlet zero = sensor.read(2)\npub fn level() { sensor.both() -. zero }",
  );
  for (const flags of [["-O0"], ["-O2"], ["-Oz", "--gc"]]) {
    const module = new WebAssembly.Module(await scratch.build("--verify", "meter.xo", ...flags));
    assert.deepEqual(WebAssembly.Module.imports(module), [{ module: "device/sensor", name: "read", kind: "function" }]);
    const { exports } = new WebAssembly.Instance(module, { "device/sensor": { read: (n: bigint) => 10 ** Number(n) } });
    assert.equal((exports.level as () => number)(), -89);
  }
  assertPrints(await scratch.xo(["build", "--js", "meter.xo"]), "");
  assert.match(scratch.read("meter.d.ts").toString(), /"device\/sensor": \{\s+"read": \(channel: Int\) => number;/);
});

test("without a host, an unhandled effect is an error that shows the calls", async (scratch) => {
  scratch.write("sensor.xo", SENSOR);
  scratch.write("script.xo", "import sensor\nfn level() { sensor.both() }\necho level()");
  const calls = /unhandled-effect.*`Sensor`[^]*script.xo:3[^]*`level` uses `both`[^]*`both` uses `read`/;
  assertOneError(await scratch.xo(["run", "script.xo"]), 1, calls);
  assertOneError(await scratch.native(["build", "script.xo"]), 1, calls);
});
