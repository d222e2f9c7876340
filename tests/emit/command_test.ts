// `--emit` on the command line: what it writes, and what it refuses.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints, GREETING, HELLO, program } from "../commands/common.ts";
import { emitOptions, EXTENSIONS, runEmitted, TOOLCHAINS } from "../runner/emitted.ts";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";

const test = group("emit/command");

const NAMES = path.join(import.meta.dirname, "names.gleam");

for (const name of ["js", "gcc", "rust", "ocaml"] as const) {
  test(`no name, text or comment escapes, through ${name}`, async (scratch) => {
    assertPrints(await scratch.xo(["build", NAMES, ...emitOptions(TOOLCHAINS[name], scratch.directory)]), "");
    assertPrints(await runEmitted(TOOLCHAINS[name], scratch.directory), (await scratch.xo(["run", NAMES])).stdout);
  });
}

const CONSTANTS = {
  js: [/^export const width = 80;$/m, /^const rows = 24;\s+const area = .*width, rows/m],
  c: [/^static const uint64_t sizes__width = 80ull;$/m, /^static const uint64_t app__area = 1920ull;$/m],
  rust: [/^pub const SIZES_WIDTH: Int = Small\(80\);$/m, /^pub const APP_AREA: Int = Small\(1920\);$/m],
  ocaml: [/^let sizes_width : Whole.t =\s+Whole.small 80$/m, /^let app_area : Whole.t =\s+Whole.small 1920$/m],
};

for (const [language, patterns] of Object.entries(CONSTANTS)) {
  test(`imported and computed constants are definitions in ${language}`, async (scratch) => {
    scratch.write("sizes.gleam", "/// In letters.\npub const width = 80");
    scratch.write("app.xo", "import sizes\nconst area = sizes.width * rows\nconst rows = 24\necho area + sizes.width");
    const { stdout } = await scratch.xo(["ir", "--emit", language, "app.xo"]);
    for (const pattern of patterns) assert.match(stdout, pattern);
    assertContains(stdout, "In letters.");
  });
}

test("writes beside the user, and never over what it did not write", async (scratch) => {
  for (const language of Object.keys(EXTENSIONS))
    assertPrints(await scratch.xo(["build", "--emit", language, HELLO]), "");
  assert.deepEqual(scratch.list(), ["hello-js", "hello.c", "hello.ml", "hello.rs"]);
  assertPrints(await execute(process.execPath, [scratch.path("hello-js/hello.mjs")]), GREETING);
  assertPrints(await scratch.xo(["build", "--emit", "c", HELLO]), "");
  scratch.write("hello.c", "int mine;");
  assertOneError(await scratch.xo(["build", "--emit", "c", HELLO]), 1, /would replace `hello.c`/);
  assert.equal(scratch.read("hello.c").toString(), "int mine;");
});

test("refuses options that do not suit it", async (scratch) => {
  assertOneError(await scratch.xo(["build", "--emit", "go", HELLO]), 2, /takes js, c, rust or ocaml, not `go`/);
  assertOneError(await scratch.xo(["build", "--emit", "c", "--gc", HELLO]), 2, /is not WebAssembly/);
  assertOneError(await scratch.xo(["run", "--emit", "rust", HELLO]), 2, /take only `--emit js`/);
  assert.deepEqual(scratch.list(), []);
});

for (const [language, module, use, feature] of [
  ["c", "xo/http", 'http.send(http.request(http.Get, "http://127.0.0.1/"))', "the HTTP client"],
  ["js", "xo/command", 'command.read(command.new("true", []))', ""],
  ["rust", "gleam/erlang/process", "process.spawn(fn() { Nil })", "processes"],
  ["ocaml", "xo/command", 'command.read(command.new("true", []))', ""],
]) {
  test(`${language} refuses ${module} where the program uses it`, async (scratch) => {
    scratch.write("app.gleam", program(`io.println("a")\n  ${use}`, module));
    const outcome = await scratch.xo(["build", "--emit", language, "app.gleam"]);
    assertStatus(outcome, 1);
    assert.match(outcome.stderr, new RegExp(`^error\\[unsupported-feature\\]: .*${feature}.*\\n --> app.gleam:6:`));
    assert.deepEqual(scratch.list(), ["app.gleam"]);
  });
}

test("runs and tests a project as JavaScript, whose FFI files get its very values", async (scratch) => {
  scratch.write("gleam.toml", 'name = "app"\ntarget = "javascript"\n');
  scratch.write("src/shape.xo", "pub type Shape { Square(side: Int) Pair(Int, Int) }");
  scratch.write(
    "src/ffi.mjs",
    `import { Ok, toList } from "./gleam.mjs";
    import { Pair, Square } from "./shape.mjs";
    export const same = (left, right) => left === right;
    export const grow = (shape) => new Ok(toList([new Square(shape.side + 1), new Pair(shape.side, 0)]));
    export const later = (check) => new Promise((done) => setTimeout(done, 1)).then(check);`,
  );
  scratch.write(
    "src/app.gleam",
    `import gleam/io
    import gleam/string
    import shape.{type Shape}
    @external(javascript, "./ffi.mjs", "same")
    fn same(left: a, right: a) -> Bool
    @external(javascript, "./ffi.mjs", "grow")
    fn grow(shape: Shape) -> Result(List(Shape), Nil)
    @external(javascript, "./ffi.mjs", "later")
    pub fn later(check: fn() -> Nil) -> Nil
    pub fn main() {
      let one = shape.Square(1)
      io.println(string.inspect(#(same(one, one), same(one, shape.Square(1)), grow(one))))
    }`,
  );
  assertPrints(await scratch.xo(["run", "--emit", "js"]), "#(True, False, Ok([Square(side: 2), Pair(1, 0)]))\n");
  scratch.write(
    "test/app_test.gleam",
    "import app\npub fn good_test() { assert 1 < 2 }\npub fn late_test() { app.later(fn() { panic }) }",
  );
  const outcome = await scratch.xo(["test", "--emit", "js"]);
  assertStatus(outcome, 1);
  assertContains(outcome.stdout + outcome.stderr, "app_test.gleam:3: panic");
  assertContains(outcome.stdout + outcome.stderr, "1 passed, 1 failed");
  assert.ok(!fs.existsSync(scratch.path("app-js")));
});

test("an FFI file catches the official target's error", async (scratch) => {
  scratch.write(
    "ffi.mjs",
    "export function show(body) { try { body(); } catch (error) { console.log(JSON.stringify({ ...error, message: error.message })); } }",
  );
  const failing = ["let assert [] = [n]", "assert n == 2", "panic"].map((body) => `  show(fn() { ${body} })\n`);
  const head =
    '@external(javascript, "./ffi.mjs", "show")\nfn show(body: fn() -> a) -> Nil\npub fn main() {\n  let n = 1\n';
  const source = `${head}${failing.join("")}}`;
  scratch.write("app.gleam", source);
  const { stdout } = await scratch.xo(["run", "--emit", "js", "app.gleam"]);
  const [matched, asserted, panicked] = stdout
    .split("\n", 3)
    .map((line) => JSON.parse(line) as Record<string, unknown>);
  const place = { file: "app.gleam", module: "app", function: "main", fn: "main" };
  assert.deepEqual(panicked, { ...place, gleam_error: "panic", line: 7, message: "`panic` expression evaluated." });
  const value = { head: 1, tail: {} };
  assert.partialDeepStrictEqual(matched, {
    ...place,
    gleam_error: "let_assert",
    value,
    pattern_start: source.indexOf("[]"),
  });
  const right = { kind: "literal", value: 2, start: source.indexOf("2"), end: source.indexOf("2") + 1 };
  assert.partialDeepStrictEqual(asserted, { kind: "binary_operator", operator: "==", left: { value: 1 }, right });
});

test("a command's modules keep the official interface", async (scratch) => {
  scratch.write("app.gleam", "pub type Box { Box(Int) }\npub fn wrap(n) { Ok(Box(n)) }\npub fn main() { Nil }");
  assertPrints(await scratch.xo(["build", "--emit", "js", "app.gleam"]), "");
  const script =
    'const made = (await import("./app-js/app/app.mjs")).wrap(3); console.log("%s %d", made.isOk(), made[0][0])';
  assertPrints(await execute(process.execPath, ["--eval", script], { cwd: scratch.directory }), "true 3\n");
});
