// FFI files that were written for the official JavaScript target.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints, program } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";
import { MODES } from "./common.ts";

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
  assertOneError(await run(), 1, /cannot read `ffi.mjs`[^]*main.gleam:8/);
  scratch.write("ffi.mjs", "export const other = 1;");
  assertOneError(await run(), 1, /export named 'value'/);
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
