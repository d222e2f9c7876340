// What cannot work in an FFI file is an error of the build, at its place.
import assert from "node:assert/strict";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertStatus, group } from "../runner/harness.ts";
import { external, type Files, manifest, runningScript, showing, writeProject } from "./official/project.ts";

const test = group("embedding/ffi faults");

const RUN = 'export const run = () => "ran";\n';

/** A project whose FFI file has this on its second line. */
const having = (line: string, files: Files = {}) => runningScript(`\ufeff// FFI\r\n${line}\r\n${RUN}`, "", files);

const TOOLS = {
  "src/tools.gleam": `pub fn new() { hidden() }
fn hidden() { 1 }
@external(erlang, "tools_ffi", "on_erlang")
pub fn on_erlang() -> Int`,
};

const FAULTS: [name: string, files: Files, error: RegExp][] = [
  ["a missing export", runningScript("export const rnu = 1;"), /no export named `run`[^]*app.gleam:3[^]*`rnu`/],
  ["a missing file", having('import "./gone.mjs";'), /`.\/gone.mjs`[^]*src\/ffi.mjs:2:8[^]*create `src\/gone.mjs`/],
  ["a missing file that is imported later", having('const f = () => import("./gone.mjs");'), /ffi.mjs:2:24/],
  ["a missing package", having('import "../other/ffi.mjs";'), /ffi.mjs:2:8[^]*`..\/PACKAGE\/`/],
  [
    "a file that is required and missing",
    having('import "./old.cjs";', { "src/old.cjs": 'require("./gone");' }),
    /old.cjs:1:9/,
  ],
  [
    "a name that no re-export has",
    having('import { b } from "./all.mjs";', {
      "src/all.mjs": 'export * from "./a.mjs";',
      "src/a.mjs": 'export const a = 1;\nexport * from "./all.mjs";',
    }),
    /`.\/all.mjs` has no export named `b`[^]*ffi.mjs:2:10/,
  ],
  ["a name that the prelude lacks", having('import { tolist } from "./gleam.mjs";'), /no export named `tolist`/],
  [
    "a missing member of a namespace",
    having('import * as tools from "./tools.mjs"; tools.old();', TOOLS),
    /the module `tools` has no export named `old`[^]*ffi.mjs:2:45/,
  ],
  ["a private function", having('import { hidden } from "./tools.mjs";', TOOLS), /ffi.mjs:2:10[^]*It is private/],
  ["a name that is escaped", having('import { new as make } from "./tools.mjs";', TOOLS), /exported as `new\$`/],
  [
    "a function that needs Erlang",
    having('import { on_erlang } from "./tools.mjs";', TOOLS),
    /`tools.on_erlang` has no implementation[^]*tools.gleam:4/,
  ],
  [
    "a function that needs a trait",
    having('import { twice } from "./sums.mjs";', {
      "src/sums.xo": "pub trait Size(a) { fn size(value: a) -> Int }\npub fn twice(value) { 2 * size(value) }",
    }),
    /ffi.mjs:2:10[^]*It needs a trait/,
  ],
  [
    "statements that nothing would run",
    having('import { next } from "./counter.mjs";', {
      "src/counter.xo": "let mut count = 0\npub fn next() {\n  count = count + 1\n  count\n}",
    }),
    /only an FFI file imports this module[^]*counter.xo:1/,
  ],
  [
    "a private part of the standard library",
    having('import { pop_codeunit } from "../gleam_stdlib/gleam_stdlib.mjs";'),
    /ffi.mjs:2:10[^]*import a public function/,
  ],
  [
    "a module of another package",
    having('import "./one.mjs";', {
      "gleam.toml": manifest("app", "one"),
      "one/gleam.toml": manifest("one"),
      "one/src/one.gleam": "pub const one = 1",
    }),
    /in the package `one`[^]*ffi.mjs:2:8[^]*`..\/one\/one.mjs`/,
  ],
  ["one file twice", having("", { "test/ffi.mjs": RUN }), /both `src\/ffi.mjs` and `test\/ffi.mjs`[^]*app.gleam:3/],
  ["a bracket that is not closed", having("function f() {"), /never closed[^]*ffi.mjs:2:14/],
];

for (const [name, files, error] of FAULTS) {
  test(name, async (scratch) => {
    writeProject(scratch, files);
    assertOneError(await scratch.xo(["build", "--js", "-o", "out/"]), 1, error);
    assert.ok(!scratch.list().includes("out"));
  });
}

test("a file that the program does not reach may have any fault", async (scratch) => {
  const unused = external("./broken.mjs", "broken() -> Nil") + external("./gone.mjs", "gone() -> Nil");
  writeProject(scratch, runningScript(RUN, unused, { "src/broken.mjs": 'import { a } from "./gone.mjs"; {' }));
  assertPrints(await scratch.xo(["run", "--js"]), "ran\n");
});

test("a file cannot use a module's variable while it loads", async (scratch) => {
  const files = { "src/counter.xo": "let mut count = 1 + 1\npub fn next() {\n  count = count + 1\n  count\n}" };
  const importing = 'import { next } from "./counter.mjs";\n';
  const user = "import counter\npub const next = counter.next";
  writeProject(scratch, runningScript(`${importing}export const run = () => String(next());`, user, files));
  assertPrints(await scratch.xo(["run", "--js"]), "3\n");
  scratch.write("src/ffi.mjs", `${importing}next();\n${RUN}`);
  const outcome = await scratch.xo(["run", "--js"]);
  assertStatus(outcome, 1);
  assert.match(outcome.stderr, /counter.next uses a module's variable/);
});

const GAME = `${external("./ffi.mjs", "run() -> String")}
pub fn init() { run() }
pub fn update(state: String, _: Float) { state }
pub fn draw(_: String) { Nil }`;

for (const [line, files, error] of [
  ['import "node:fs";', {}, /`node:fs`, which is Node's/],
  ['import "left-pad";', {}, /`left-pad`, which is a package/],
  ['import "./old.cjs";', { "src/old.cjs": "" }, /which is CommonJS/],
  ['import "./typed.ts";', { "src/typed.ts": "" }, /which is not plain JavaScript/],
] as const) {
  test(`a page refuses ${line}`, async (scratch) => {
    writeProject(scratch, { ...having(line, files), "src/app.gleam": GAME });
    const outcome = await scratch.xo(["build", "--html", "-o", "out/"]);
    assertOneError(outcome, 1, error);
    assert.match(outcome.stderr, /ffi.mjs:2:8/);
    // A file may ask for such a thing only where it is there.
    scratch.write("src/ffi.mjs", `if (globalThis.process) await ${line.replace(/ (.*);/, "($1);")}\n${RUN}`);
    assertPrints(await scratch.xo(["build", "--html", "-o", "out/"]), "");
  });
}

test("a package's values reach an FFI file as its own file makes them, or not at all", async (scratch) => {
  const main = showing(
    external("./ffi.mjs", "is_null(value: json.Json) -> Bool"),
    ["is_null(json.null())"],
    "gleam/json",
  );
  writeProject(scratch, {
    "gleam.toml": manifest("app", "gleam_json"),
    "gleam_json/gleam.toml": manifest("gleam_json"),
    "gleam_json/src/gleam/json.gleam": `pub type Json
pub fn null() { do_null() }
${external("../gleam_json_ffi.mjs", "do_null() -> Json")}`,
    "gleam_json/src/gleam_json_ffi.mjs": "export const do_null = () => null;",
    "src/app.gleam": main,
    "src/ffi.mjs": "export const is_null = (value) => value === null;",
  });
  assertPrints(await scratch.xo(["run", "--js"]), "True\n");
  scratch.write("gleam.toml", manifest("app", "gleam_json").replace("javascript", "erlang"));
  assertOneError(await scratch.xo(["build", "--js"]), 1, /`Json` cannot cross[^]*app.gleam:6[^]*target = "javascript"/);
});
