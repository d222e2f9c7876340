// FFI files that were written for the official JavaScript target.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints, program } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";
import { bind, collectGarbage, MODES, SHAPES } from "./common.ts";
import { external, runningScript, showing, writeProject } from "./official/project.ts";

const test = group("embedding/ffi");

// They import files that exist only in a build, so they are not among the checked scripts.
const FILES = {
  "main_ffi.mjs": `import { BitArray, Error, List, Result$Ok, toBitArray, toList } from "./gleam.mjs";
import * as $dict from "../gleam_stdlib/gleam/dict.mjs";
import { None, Option$Some } from '../gleam_stdlib/gleam/option.mjs';
import { Gt, Lt } from "../gleam_stdlib/gleam/order.mjs";
export { describe } from "./describe.mjs";

export const parse = (text) => (/^\\d+$/.test(text) ? Result$Ok(parseInt(text)) : new Error(undefined));
export const to_array = (list) => list.toArray();
export const map = (array, f) => toList(array.map((item) => f(item)));
export const first = (list) => (list.hasLength(0) ? new None() : Option$Some(list.head));
export const compare = (a, b) => (a < b ? new Lt() : new Gt());
export const frame = (bits) => [toBitArray([bits, new BitArray(Uint8Array.of(0x0f), 4, 4), 0]), bits.bitSize];
export const tally = (counts, key) => List.fromArray([$dict.insert(counts, key, $dict.get(counts, key)[0] + 1), counts]);
export const json = JSON.parse;
export const later = (action) => setTimeout(action);
`,
  "describe.mjs": `import { CustomType, List } from "../prelude.mjs";
export function describe(value) {
  if (value instanceof List) return "list " + [...value].map(describe).join(" ");
  if (Array.isArray(value)) return value.map(describe).join(" ");
  if (!(value instanceof CustomType)) return typeof value + ":" + value;
  return value.constructor.name + "{" + Object.entries(value).map(([key, field]) => key + "=" + describe(field)) + "}";
}
`,
  "shapes/shape_ffi.mjs": `import { toList } from "../gleam.mjs";
import { Circle, Shape$Group, Shape$Group$0, Shape$Group$name, Shape$isCircle } from "./shape.mjs";
export function grow(shape) {
  if (Shape$isCircle(shape)) return shape.withFields({ radius: shape.radius * 2 });
  return Shape$Group(toList([...Shape$Group$0(shape), new Circle(5)].map(grow)), Shape$Group$name(shape));
}
`,
};

const OUTPUT = `number:1 number:2.5 string:a boolean:true undefined:undefined
list Some{0=Ok{0=Circle{radius=number:1.5}}} None{}
[Ok(12), Error(Nil)]
[#(1, Group([], "g")), #(2, Group([], "g"))]
#(True, False)
#(Some("a"), Some(1.5), Some([0]))
Lt
#(<<255, 62, 0:size(7)>>, 11)
[dict.from_list([#(Circle(1.0), 2)]), dict.from_list([#(Circle(1.0), 1)])]
Group([Circle(2.0), Circle(10.0)], "all")
Ok([1.0, 2.5])
list number:1
#("b.txt", "the body wins")
later
`;

function copyProgram(scratch: Scratch): void {
  fs.cpSync(path.join(import.meta.dirname, "ffi"), scratch.path("src"), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) scratch.write(`src/${name}`, text);
}

for (const flags of MODES) {
  test(`values have the official representation at ${flags.join(" ")}`, async (scratch) => {
    copyProgram(scratch);
    assertPrints(await scratch.xo(["run", "--js", "--verify", "src/main.gleam", ...flags]), OUTPUT);
  });
}

test("a build holds all that it needs, and imports each file by its path", async (scratch) => {
  copyProgram(scratch);
  assertPrints(await scratch.xo(["build", "--js", "src/main.gleam", "-o", "out/"]), "");
  fs.rmSync(scratch.path("src"), { recursive: true });
  scratch.write("host.mjs", 'import load from "./out/main.mjs";\n(await load()).main();');
  assertPrints(await execute("node", [scratch.path("host.mjs")]), OUTPUT);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(scratch.read("out/main.wasm")));
  assert.ok(imports.some(({ module, name }) => module === "./shapes/shape_ffi.mjs" && name === "grow"));
});

const calling = (from: string) => `${program("io.println(value())")}
@external(javascript, "${from}", "value")
fn value() -> String
`;

test("run finds installed packages, and leaves nothing behind", async (scratch) => {
  scratch.write("src/main.gleam", calling("greeting"));
  scratch.write("node_modules/greeting/index.js", "exports.value = () => process.argv[2];");
  fs.mkdirSync(scratch.path("temporary"));
  const env = { TMPDIR: scratch.path("temporary") };
  assertPrints(await scratch.xo(["run", "--js", "src/main.gleam", "--", "hello"], { env }), "hello\n");
  assert.deepEqual(fs.readdirSync(env.TMPDIR), []);
  assert.ok(fs.existsSync(scratch.path("node_modules/greeting/index.js")));
});

test("faults in FFI are named", async (scratch) => {
  scratch.write("main.gleam", calling("./ffi.mjs"));
  const run = () => scratch.xo(["run", "--js", "main.gleam"]);
  assertOneError(await scratch.xo(["run", "main.gleam"]), 1, /no implementation[^]*--js/);
  assertOneError(await run(), 1, /no file or module at `.\/ffi.mjs`[^]*main.gleam:7/);
  scratch.write("ffi.mjs", "export const other = 1;");
  assertOneError(await run(), 1, /no export named `value`/);
  for (const [body, message] of [
    ["1", /ffi.mjs.value: `result` must be a string, not 1/],
    ["null.x", /JavaScript threw TypeError/],
  ] as const) {
    scratch.write("ffi.mjs", `export const value = () => ${body};`);
    const outcome = await run();
    assertStatus(outcome, 101);
    assert.match(outcome.stderr, message);
  }
});

test("an Int that no number holds crosses as a bigint", async (scratch) => {
  const declarations = ["same(value: a) -> a", "kinds(values: List(Int)) -> String", "next(n: Int) -> Int"];
  const expressions = [
    "#(same(9_007_199_254_740_993), same([-9_223_372_036_854_775_807]), same(dynamic.int(9_007_199_254_740_993)))",
    "kinds([1, 9_007_199_254_740_992, 9_007_199_254_740_993])",
    "next(9_007_199_254_740_993)",
  ];
  const externals = declarations.map((each) => external("./ffi.mjs", each)).join("");
  scratch.write("main.gleam", showing(externals, expressions, "gleam/dynamic"));
  scratch.write(
    "ffi.mjs",
    "export const same = (x) => x, next = (n) => n + 1, kinds = (list) => [...list].map((n) => typeof n).join();",
  );
  const outcome = await scratch.xo(["run", "--js", "main.gleam"]);
  assertStatus(outcome, 101);
  assert.equal(
    outcome.stdout,
    '#(9007199254740993, [-9223372036854775807], 9007199254740993)\n"number,number,bigint"\n',
  );
  assert.match(outcome.stderr, /TypeError: Cannot mix BigInt/);
});

test("a record that Gleam put in a Dynamic arrives as an instance of its class", async (scratch) => {
  const declarations = `pub type Point { Point(x: Int, y: Result(Int, Nil)) }
@external(erlang, "gleam_stdlib", "identity")
fn erase(value: a) -> dynamic.Dynamic
${external("./ffi.mjs", "check(value: dynamic.Dynamic) -> Bool")}`;
  scratch.write("main.gleam", showing(declarations, ["check(erase(Point(1, Ok(2))))"], "gleam/dynamic"));
  scratch.write(
    "ffi.mjs",
    `import { isEqual, Ok } from "./gleam.mjs";
import { Point } from "./main.mjs";
export const check = (value) => isEqual(value, new Point(1, new Ok(2)));`,
  );
  // The second build finds the first one's bindings where the file looks for the module.
  assertPrints(await scratch.xo(["build", "--js", "main.gleam", "-o", "."]), "");
  assertPrints(await scratch.xo(["run", "--js", "main.gleam"]), "True\n");
});

test("directories of modules keep their files apart, and can reach those around them", async (scratch) => {
  const name = external("./ffi.mjs", "name() -> String");
  scratch.write("src/main.gleam", showing(name, ["#(name(), other.name())"], "other"));
  scratch.write("src/ffi.mjs", 'export { name } from "../vendor/deep/name.mjs";');
  scratch.write("vendor/deep/name.mjs", 'export { word as name } from "../../src/word.mjs";');
  scratch.write("src/word.mjs", 'export const word = () => "mine";');
  scratch.write("lib/other.gleam", name);
  scratch.write(
    "lib/ffi.mjs",
    'import { word } from "../any_package/other/word.mjs";\nexport const name = () => word;',
  );
  scratch.write("lib/other/word.gleam", 'pub const word = "theirs"');
  assertPrints(await scratch.xo(["run", "--js", "-I", "lib", "src/main.gleam"]), '#("mine", "theirs")\n');
});

test("a test can name a file in src, and one beside it", async (scratch) => {
  const externals = external("../ffi.mjs", "run() -> String") + external("./ffi.mjs", "expected() -> String");
  writeProject(scratch, {
    ...runningScript('export const run = () => "ran";'),
    "test/deep/run_test.gleam": `${externals}pub fn run_test() { assert run() == expected() }`,
    "test/deep/ffi.mjs": 'export { run as expected } from "../ffi.mjs";',
    "test/app_test.gleam": "import gleeunit\npub fn main() { gleeunit.main() }",
  });
  const outcome = await scratch.xo(["test", "--js"]);
  assertStatus(outcome, 0);
  assert.match(outcome.stdout + outcome.stderr, /1 passed/);
});

for (const flags of SHAPES) {
  test(`a library's statements can call a file that imports from it, at ${flags.join(" ")}`, async (scratch) => {
    scratch.write(
      "logic.xo",
      `${external("./ffi.mjs", "start() -> Int")}let first = start()
pub fn double(n: Int) { 2 * n }
pub fn total() { first + start() }`,
    );
    scratch.write("ffi.mjs", 'import { double } from "./logic.mjs";\nexport const start = () => double(10);');
    const load = await bind(scratch, "logic.xo", ...flags);
    assert.deepEqual([(await load()).total(), (await load()).total()], [40, 40]);
  });
}

test("a program pays for no FFI that it does not reach", async (scratch) => {
  const sizes = async (declarations: string) => {
    const expressions = [
      'decode.run(dynamic.from(Ok(1)), decode.at(["a"], decode.int))',
      "dynamic.nil() == dynamic.int(1)",
    ];
    scratch.write("main.gleam", showing(declarations, expressions, "gleam/dynamic", "gleam/dynamic/decode"));
    assertStatus(await scratch.xo(["build", "--js", "-Oz", "main.gleam", "-o", "out/"]), 0);
    return fs.readdirSync(scratch.path("out")).map((file) => [file, scratch.read(`out/${file}`).length]);
  };
  scratch.write("ffi.mjs", 'export { reverse as unused } from "../gleam_stdlib/gleam/list.mjs";');
  assert.deepEqual(await sizes(external("./ffi.mjs", "unused() -> Nil")), await sizes(""));
});

test("a function that neither side holds any more is forgotten", async (scratch) => {
  scratch.write(
    "logic.gleam",
    `${external("./ffi.mjs", "call(action: fn() -> String) -> String")}pub fn echoing(text: String) { call(fn() { text }) }`,
  );
  scratch.write(
    "ffi.mjs",
    "export const call = (action) => ((globalThis.lastAction = new WeakRef(action)), action());",
  );
  const logic = await (await bind(scratch, "logic.gleam"))();
  assert.equal(logic.echoing("kept"), "kept");
  const last = Reflect.get(globalThis, "lastAction") as WeakRef<object>;
  await collectGarbage();
  assert.equal(last.deref(), undefined);
});
