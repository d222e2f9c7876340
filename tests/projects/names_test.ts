// xo's own code takes the place of other code only on evidence, and never for a name alone.
import { assertOneError, assertPrints, program } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { type Files, writeAll } from "./common.ts";

const test = group("projects/names");

const envoy = (foreign: string): string =>
  `@external(erlang, "${foreign}", "get")\npub fn get(name: String) -> Result(String, Nil) { Ok("own " <> name) }\n`;
const USE_ENVOY = program('let assert Ok(value) = envoy.get("WORD")\n  io.print(value)', "envoy");
const app = (dependency = ""): Files => ({ "gleam.toml": `name = "app"\n${dependency}\n`, "src/app.gleam": USE_ENVOY });
const local = (name: string, foreign: string): Files => ({
  ...app(`dependencies.${name} = { path = "other" }`),
  "other/gleam.toml": `name = "${name}"\n`,
  "other/src/envoy.gleam": envoy(foreign),
});
const named = (foreign: string): Files => ({
  "gleam.toml": 'name = "envoy"\n',
  "src/app.gleam": USE_ENVOY,
  "src/envoy.gleam": envoy(foreign),
});
const downloaded = (name: string): Files => ({
  ...app(`dependencies.${name} = "1.0.0"`),
  [`build/packages/${name}/src/envoy.gleam`]: envoy("envoy_ffi"),
});

const fromGit = (foreign: string): Files => ({
  ...app('dependencies.envoy = { git = "https://example.invalid/envoy", ref = "main" }'),
  "build/packages/envoy/src/envoy.gleam": envoy(foreign),
});

const OWN = "own WORD";
const BUNDLED = "from the environment";
const PLACES: [place: string, files: Files, words: string[], prints: string][] = [
  ["in a project", { ...app(), "src/envoy.gleam": envoy("envoy_ffi") }, [], OWN],
  ["in a project of that name", named("mine"), ["-m", "app"], OWN],
  ["in the package's own repository", named("envoy_ffi"), ["-m", "app"], BUNDLED],
  ["in a local package of another name", local("other", "envoy_ffi"), [], OWN],
  ["in a local package of that name", local("envoy", "mine"), [], OWN],
  ["in a checkout of the package", local("envoy", "envoy_ffi"), [], BUNDLED],
  ["in another downloaded package", downloaded("other"), [], OWN],
  ["in the downloaded package", downloaded("envoy"), [], BUNDLED],
  ["in a git package of that name", fromGit("mine"), [], OWN],
  ["in the package from git", fromGit("envoy_ffi"), [], BUNDLED],
  ["beside a lone file", { "main.gleam": USE_ENVOY, "envoy.gleam": envoy("envoy_ffi") }, ["main.gleam"], OWN],
  ["on the search path", { "main.gleam": USE_ENVOY, "lib/envoy.gleam": envoy("mine") }, ["main.gleam", "-Ilib"], OWN],
];
for (const [place, files, words, prints] of PLACES) {
  test(`a module named like one with a bundled polyfill, ${place}`, async (scratch) => {
    writeAll(scratch, files);
    assertPrints(await scratch.xo(["run", ...words], { env: { WORD: BUNDLED } }), prints);
  });
}

test("a project's own module comes before a built-in test framework's", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\n',
    "src/app.gleam": program("io.print(should.equal(1, 2))", "gleeunit/should"),
    "src/gleeunit/should.gleam": 'pub fn equal(_a: a, _b: a) -> String { "own" }\n',
  });
  assertPrints(await scratch.xo(["run"]), "own");
});

test("a project's copy of gleeunit runs its tests", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\n',
    "test/app_test.gleam": "import gleeunit\npub fn main() { gleeunit.main() }\npub fn one_test() { Nil }\n",
    "test/gleeunit.gleam": '@external(erlang, "gleeunit_ffi", "run")\npub fn main() -> Nil\n',
  });
  assertPrints(await scratch.xo(["test"]), ".\n1 passed, 0 failed\n");
});

test("a module that only mentions gleeunit's foreign code is no copy of it", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\n',
    "src/app.gleam": program("io.print(gleeunit.name)", "gleeunit"),
    "src/gleeunit.gleam": 'pub const name = "gleeunit_ffi"\n',
  });
  assertPrints(await scratch.xo(["run"]), "gleeunit_ffi");
});

test("a project's own module is not hidden by the standard library's", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\n',
    "src/app.gleam": program('io.print("a")'),
    "src/gleam/io.gleam": "pub fn print(_text: String) -> Nil { panic }\n",
  });
  assertOneError(
    await scratch.xo(["run"]),
    1,
    /`gleam\/io` is both in the standard library and `src\/gleam\/io.gleam`/,
  );
});

const ERLANG = `\uFEFF-module(app_ffi).\r
-export([same/1]).\r
same(Value) -> % as it is.\r
\tValue.\r
same(A, B) -> {A, B, $", $%}.
  indented(_X) -> _X.
coerce(X) -> X + 1.
  identity(0) -> 1;
identity(X) -> X.
guarded(X) when X > 0 -> X.
-doc """
quoted(X) -> X.
""".
quoted(_) -> "
quoted(X) -> X.".
-ifdef(TEST).
either(X) -> X.
-else.
either(X) -> -X.
-endif.
`;

const JAVASCRIPT = `export function same(x) {\r\n  // as it is\r\n  return x;\r\n}
export const arrow = (value) => value
export const coerce = (x) => x
  + 1;
/* export function identity(x) { return x; } */
export function identity(x) { return
  x; }
export function replaced(x) { return x; }
replaced = (x) => x + 1;
`;

const SOURCES: [target: string, module: string, casts: string[], others: string[]][] = [
  ["erlang", "app_ffi", ["same", "indented"], ["coerce", "identity", "guarded", "quoted", "either", "unsafe_coerce"]],
  ["javascript", "./app_ffi.mjs", ["same", "arrow"], ["coerce", "identity", "replaced", "unsafe_coerce"]],
];
const converting = (externals: string): string =>
  program("io.print(string.from_utf_codepoints([convert(233)]))", "gleam/string") +
  `${externals}\nfn convert(x: Int) -> UtfCodepoint\n`;

for (const [target, module, casts, others] of SOURCES) {
  for (const project of [true, false]) {
    test(`only its ${target} source makes a function a cast, ${project ? "in a project" : "alone"}`, async (scratch) => {
      writeAll(scratch, { "src/app_ffi.erl": ERLANG, "src/app_ffi.mjs": JAVASCRIPT });
      if (project) scratch.write("gleam.toml", 'name = "app"\n');
      for (const name of [...casts, ...others]) {
        scratch.write("src/app.gleam", converting(`@external(${target}, "${module}", "${name}")`));
        const outcome = await scratch.xo(["run", "src/app.gleam"]);
        if (casts.includes(name)) assertPrints(outcome, "é");
        else assertOneError(outcome, 1, /has no implementation/);
      }
    });
  }
}

test("a cast's JavaScript file is found as the official target finds it", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\ndependencies.other = "1.0.0"\n',
    "src/app_ffi.mjs": JAVASCRIPT,
    "build/packages/other/gleam.toml": 'name = "other"\n',
    "build/packages/other/src/other_ffi.mjs": JAVASCRIPT,
  });
  for (const file of ["./app_ffi.mjs", "../other/other_ffi.mjs"]) {
    scratch.write("test/trial.gleam", converting(`@external(javascript, "${file}", "same")`));
    assertPrints(await scratch.xo(["run", "test/trial.gleam"]), "é");
  }
});

test("the external of the project's target says whether a function is a cast", async (scratch) => {
  writeAll(scratch, {
    "src/app_ffi.erl": ERLANG,
    "src/app_ffi.mjs": JAVASCRIPT,
    "src/app.gleam": converting(
      '@external(erlang, "app_ffi", "coerce")\n@external(javascript, "./app_ffi.mjs", "same")',
    ),
  });
  scratch.write("gleam.toml", 'name = "app"\ntarget = "javascript"\n');
  assertPrints(await scratch.xo(["run"]), "é");
  scratch.write("gleam.toml", 'name = "app"\n');
  assertOneError(await scratch.xo(["run"]), 1, /has no implementation/);
});

test("a project's own Erlang module has no stand-in", async (scratch) => {
  writeAll(scratch, {
    "gleam.toml": 'name = "app"\n',
    "src/simplifile_erl.erl": "-module(simplifile_erl).\nis_file(_) -> true.\n",
    "src/app.gleam": `@external(erlang, "simplifile_erl", "is_file")\nfn is_file(path: String) -> Bool
pub fn main() { is_file("absent") }\n`,
  });
  assertOneError(await scratch.xo(["run"]), 1, /has no implementation/);
});
