import assert from "node:assert/strict";
import { assertOneError, assertPrints, ILL_TYPED, program } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { succeed } from "../runner/process.ts";
import { namedPackage, writeAll } from "./common.ts";

const test = group("projects/packages");

/** The project `app/`, with a package of each kind. */
function writeApp(scratch: Scratch): void {
  writeAll(scratch, {
    "app/gleam.toml": `name = "app"
[dependencies]
gleam_stdlib = ">= 0.34.0 and < 2.0.0"
from_hex = "~> 1.0"
from_git = { git = "https://example.com/from_git", ref = "main" }
near = { path = "../near" }
[dev-dependencies]
gleeunit = "~> 1.0"
helper = "~> 1.0"
[tools.other]
anything = [1, 2]
`,
    "app/src/app.gleam": program(
      "io.println(from_hex.name() <> from_git.name() <> near.name() <> beyond.name())",
      ...["from_hex", "from_git", "near", "near/beyond"],
    ),
    "app/dev/app/seed.gleam": program("io.println(helper.name())", "helper"),
    "app/build/packages/from_hex/src/from_hex/internal/secret.gleam": "pub const answer = 42\n",
    "app/build/packages/from_hex/test/broken.gleam": "(",
  });
  for (const name of ["from_hex", "from_git", "helper"]) {
    writeAll(scratch, namedPackage(name), `app/build/packages/${name}/`);
  }
  writeAll(scratch, namedPackage("near", 'far = { path = "../far" }'), "near/");
  scratch.write("near/src/near/beyond.gleam", "import far\npub const name = far.name\n");
  writeAll(scratch, namedPackage("far"), "far/");
}

const NAMES = "from_hexfrom_gitnearfar\n";

test("a project runs from outside, from inside, and by its file", async (scratch) => {
  writeApp(scratch);
  assertPrints(await scratch.xo(["run", "app"]), NAMES);
  assertPrints(await scratch.xo(["run"], { cwd: scratch.path("app/dev/app") }), NAMES);
  assertPrints(await scratch.xo(["run", "seed.gleam"], { cwd: scratch.path("app/dev/app") }), "helper\n");
  assertPrints(await scratch.xo(["run", "app", "--module", "app/seed"]), "helper\n");
  assertOneError(await scratch.xo(["run", "app", "-m", "app/sed"]), 1, /did you mean `app\/seed`/);
});

test("a build is named after the project, and is the same from anywhere", async (scratch) => {
  writeApp(scratch);
  assertPrints(await scratch.xo(["build", scratch.path("app"), "-g"]), "");
  assertPrints(await scratch.xo(["build", "-g"], { cwd: scratch.path("app") }), "");
  assert.deepEqual(scratch.read("app.wasm"), scratch.read("app/app.wasm"));
  assertPrints(await scratch.native(["build", "app"]), "");
  assert.equal(await succeed(scratch.path("app/app"), []), NAMES);
});

test("a cached native build notices a new file", async (scratch) => {
  writeApp(scratch);
  assertPrints(await scratch.native(["run", "app"]), NAMES);
  scratch.write("app/polyfills/far.polyfill.gleam", 'pub fn name() { "!" }\n');
  assertPrints(await scratch.native(["run", "app"]), "from_hexfrom_gitnear!\n");
});

test("check covers the modules that nothing imports", async (scratch) => {
  writeApp(scratch);
  assertPrints(await scratch.xo(["check", "app"]), "");
  scratch.write("app/test/stray.gleam", ILL_TYPED);
  assertOneError(await scratch.xo(["check", "app"]), 1, /app\/test\/stray.gleam:2:7/);
  assertPrints(await scratch.xo(["check", "app", "--module", "app"]), "");
});

const FAULTS: [name: string, file: string, text: string, message: RegExp][] = [
  ["broken TOML", "gleam.toml", 'name = "app"\n\nversion = = 1\n', /invalid-toml[^]*app\/gleam.toml:3:11/],
  ["a table without a name", "gleam.toml", 'name = "app"\n[=\n', /invalid-toml[^]*app\/gleam.toml:2:2/],
  ["a brace in an array", "gleam.toml", 'name = "app"\nlicences = [}\n', /invalid-toml[^]*app\/gleam.toml:2:13/],
  ["a Cyrillic letter in a key", "gleam.toml", 'nє = "app"\n', /invalid-toml[^]*app\/gleam.toml:1:2/],
  ["a broken manifest", "manifest.toml", "packages = [\n  { name = 1 },\n]\n", /app\/manifest.toml:2:12/],
  ["no name", "gleam.toml", 'version = "1.0.0"\n', /`name` is missing/],
  ["an unknown target", "gleam.toml", 'name = "app"\ntarget = "wasm"\n', /unknown target `wasm`/],
  ["an open brace in a pattern", "gleam.toml", 'name = "app"\ninternal_modules = ["{a"]\n', /not closed[^]*toml:2:21/],
  ["a wrong path", "gleam.toml", 'name = "app"\n[dependencies]\nnear = { path = "x" }\n', /no package `near` at/],
  ["a package that was not downloaded", "gleam.toml", 'name = "app"\ndependencies.lost = "1"\n', /gleam deps download/],
  ["two modules of one name", "src/near.gleam", "", /`near` is both/],
  ["a development package in src", "src/app.gleam", program("io.print(helper.name())", "helper"), /for development/],
];
for (const [name, file, text, message] of FAULTS) {
  test(name, async (scratch) => {
    writeApp(scratch);
    scratch.write(`app/${file}`, text);
    assertOneError(await scratch.xo(["build", "app"]), 1, message);
  });
}

test("another package's internal module gives a warning", async (scratch) => {
  writeApp(scratch);
  scratch.write("app/src/app.gleam", "import from_hex/internal/secret\npub const copy = secret.answer\n");
  const outcome = await scratch.xo(["check", "app"]);
  assertStatus(outcome, 0);
  assertContains(outcome.stderr, "warning[internal-import]");
});

const ADVICE: [name: string, file: string, text: string, message: RegExp][] = [
  [
    "an import of a dependency's dependency",
    "test/other.gleam",
    "import far\npub const a = far.name\n",
    /transitive-import.*`far`[^]*other.gleam:1:8/,
  ],
  ["a module that declares nothing", "src/app/later.gleam", "//// To do.\n", /empty-module.*`app\/later`/],
  ["a file that no import can name", "src/Tools.gleam", "(", /invalid-module-name.*`app\/src\/Tools.gleam`/],
  ["a folder that no import can name", "test/old-cases/a.gleam", "(", /invalid-module-name.*old-cases\/a.gleam`/],
];
for (const [name, file, text, message] of ADVICE) {
  test(`${name} gives a warning`, async (scratch) => {
    writeApp(scratch);
    scratch.write(`app/${file}`, text);
    const outcome = await scratch.xo(["check", "app"]);
    assertStatus(outcome, 0);
    assert.match(outcome.stderr, message);
    assert.equal(outcome.stderr.match(/^warning/gm)?.length, 1, outcome.stderr);
  });
}

test("a package's code gives no warnings, though the same code of the project's does", async (scratch) => {
  writeApp(scratch);
  const suspect = `/// Cut off.
// A comment.
/// The rest.
pub fn name() { case [1] { [_..rest] -> "from_hex" [..] -> "" } }
@target(erl)
fn huge() { 99999999999999999999 }
`;
  scratch.write("app/build/packages/from_hex/src/from_hex.gleam", suspect);
  scratch.write("app/build/packages/from_hex/src/Misnamed.gleam", "");
  assertPrints(await scratch.xo(["run", "app"]), NAMES);
  assertPrints(await scratch.native(["repl", "app"], { input: "import from_hex\n" }), "");
  scratch.write("app/src/own.gleam", suspect);
  const { stderr } = await scratch.xo(["check", "app", "--overflow", "trap"]);
  for (const code of ["detached-doc-comment", "deprecated-syntax", "int-too-large", "unused-variable"]) {
    assertContains(stderr, `warning[${code}]`);
  }
  assert.doesNotMatch(stderr, /build\/packages/);
});

test("internal modules may be chosen with braces", async (scratch) => {
  writeApp(scratch);
  const modules = ["raw", "impl/deep/er", "open", "internal"].map((name) => `near/${name}`);
  for (const module of modules) scratch.write(`near/src/${module}.gleam`, "pub const value = 1\n");
  scratch.write("near/gleam.toml", 'name = "near"\ninternal_modules = ["near/{raw,impl/**}"]\n');
  scratch.write("app/src/app.gleam", `${modules.map((module) => `import ${module} as _\n`).join("")}pub const a = 1\n`);
  const { stderr } = await scratch.xo(["check", "app"]);
  assert.deepEqual(stderr.match(/(?<=internal-import\]: `)[^`]+/g), ["near/raw", "near/impl/deep/er"]);
});

/** `widget` lies inside a repository, and needs `base` from beside it. Each is downloaded as a package of its own. */
function writeRepository(scratch: Scratch): void {
  writeAll(scratch, {
    "gleam.toml": `name = "app"
[dependencies]
widget = { git = "https://example.com/all", ref = "main", path = "packages/widget" }\n`,
    "src/app.gleam": program("io.print(widget.name())", "widget"),
    "build/packages/widget/gleam.toml": 'name = "widget"\ndependencies.base = { path = "../../libraries/core" }\n',
    "build/packages/widget/src/widget.gleam": 'import base\npub fn name() { "widget on " <> base.name() }\n',
  });
  writeAll(scratch, namedPackage("base"), "build/packages/base/");
}

test("a git package's path is a place in its repository, and so are those of its dependencies", async (scratch) => {
  writeRepository(scratch);
  // The same paths lead to other packages from the project.
  writeAll(scratch, namedPackage("widget"), "packages/widget/");
  writeAll(scratch, { "gleam.toml": 'name = "base"\n', "src/base.gleam": "(" }, "build/libraries/core/");
  assertPrints(await scratch.xo(["run"]), "widget on base");
  const entry = (name: string, source: string, path: string) =>
    `{ name = "${name}", version = "1.0.0", source = "${source}", path = "${path}" }`;
  for (const source of ["git", "local"]) {
    const entries = [entry("widget", source, "packages/widget"), entry("base", "git", "libraries/core")];
    scratch.write("manifest.toml", `packages = [${entries.join(", ")}]\n`);
    assertPrints(await scratch.xo(["run"]), "widget on base");
  }
});

test("a git package with a path that was not downloaded asks for the download", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\ndependencies.widget = { git = "https://example.com/all", ref = "v1", path = "w" }\n',
    "src/app.gleam": program("io.print(widget.name())", "widget"),
  });
  assertOneError(await scratch.xo(["build"]), 1, /gleam deps download/);
});

test("the project's target chooses declarations, with CRLF and a byte-order mark too", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": '\uFEFFname = "app"\r\ntarget = "javascript"\r\n',
    "src/app.gleam": `${program("io.print(on)")}@target(erlang)\nconst on = "erl"\n@target(javascript)\nconst on = "js"\n`,
  });
  assertPrints(await scratch.xo(["run"]), "js");
});

test("an old standard library brings back the old decoders, and its other modules", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\ndependencies.gleam_stdlib = "~> 0.38"\n',
    "build/packages/gleam_stdlib/gleam.toml": 'name = "gleam_stdlib"\nversion = "0.38.0"\n',
    "build/packages/gleam_stdlib/src/gleam/queue.gleam": "pub const size = 3\n",
    "build/packages/gleam_stdlib/src/gleam/string_builder.gleam": `pub type StringBuilder
@external(erlang, "a", "b")\npub fn from_strings(strings: List(String)) -> StringBuilder
@external(erlang, "a", "c")\npub fn to_string(builder: StringBuilder) -> String\n`,
    "build/packages/gleam_stdlib/src/gleam/regex.gleam": `pub type Regex
pub type Options { Options(case_insensitive: Bool, multi_line: Bool) }
pub type CompileError { CompileError(String, Int) }
@external(erlang, "a", "d")\npub fn compile(pattern: String, options: Options) -> Result(Regex, CompileError)
@external(erlang, "a", "e")\npub fn split(regex: Regex, text: String) -> List(String)\n`,
    "build/packages/gleam_stdlib/src/gleam/list.gleam": "(",
    "src/app.gleam": program(
      `let data = dynamic.from(dict.from_list([#("sizes", #(queue.size, [Ok(1.5)]))]))
  let inner = dynamic.list(dynamic.result(dynamic.float, dynamic.int))
  io.println(string.inspect(dynamic.field("sizes", dynamic.tuple2(dynamic.int, inner))(data)))
  io.println(string.inspect(dynamic.field("sizes", dynamic.tuple2(dynamic.string, inner))(data)))
  assert dynamic.optional(dynamic.int)(dynamic.from(option.Some(1))) == Ok(option.Some(1))
  assert dynamic.optional(dynamic.int)(dynamic.from(option.None)) == Ok(option.None)
  let assert Ok(letters) = regex.compile("[a-z]+", regex.Options(True, False))
  io.print(regex.split(letters, "1aB2c3") |> string_builder.from_strings |> string_builder.to_string)`,
      ...["dict", "dynamic", "option", "queue", "regex", "string", "string_builder"].map((name) => `gleam/${name}`),
    ),
  });
  assertPrints(
    await scratch.xo(["run"]),
    'Ok(#(3, [Ok(1.5)]))\nError([DecodeError("String", "Int", ["sizes", "0"])])\n123',
  );
});
