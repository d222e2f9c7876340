// In an `.xo` file, `main` is an ordinary function.
import assert from "node:assert/strict";
import { assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { writeAll } from "./common.ts";

const test = group("projects/entry");

const ONLY_MAIN = 'import gleam/io\n\npub fn main() {\n  io.print("ran")\n}\n';
const ADVICE = /^warning\[uncalled-main\]: the top-level statements of an `.xo` file are the program[^]*app.xo:3:1/;

test("every command says that an .xo file's main does not run", async (scratch) => {
  scratch.write("app.xo", ONLY_MAIN);
  for (const command of ["check", "build"]) {
    for (const outcome of [await scratch.xo([command, "app.xo"]), await scratch.native([command, "app.xo"])]) {
      assertStatus(outcome, 0);
      assert.match(outcome.stderr, ADVICE);
    }
  }
  const runs = [await scratch.xo(["run", "app.xo"])];
  for (const flags of [[], ["--jit"], ["--vm"]]) runs.push(await scratch.native(["run", ...flags, "app.xo"]));
  for (const outcome of runs) {
    assert.notEqual(outcome.status, 0);
    assert.match(outcome.stderr, ADVICE);
    assert.match(outcome.stderr, /error\[[^]*hint: .*top-level statements in `.xo`/);
  }
});

test("a project's .xo entry is told too", async (scratch) => {
  writeAll(scratch, { "gleam.toml": 'name = "app"\n', "src/app.xo": ONLY_MAIN });
  for (const command of ["check", "run"]) assert.match((await scratch.xo([command])).stderr, ADVICE);
});

test("a main that is called, exported or in a test module is left alone", async (scratch) => {
  writeAll(scratch, {
    "app.xo": ONLY_MAIN,
    "calls.xo": `${ONLY_MAIN}main()\n`,
    "imports.xo": "import app\napp.main()\n",
    "app_test.xo": `${ONLY_MAIN}pub fn one_test() { Nil }\n`,
  });
  assertPrints(await scratch.xo(["run", "calls.xo"]), "ran");
  assertPrints(await scratch.xo(["run", "imports.xo"]), "ran");
  assertPrints(await scratch.xo(["build", "--lib", "--js", "app.xo"]), "");
  assertContains(scratch.read("app.d.ts").toString(), "readonly main:");
  const tested = await scratch.xo(["test", "app_test.xo"]);
  assertStatus(tested, 0);
  assert.equal(tested.stderr, "");
});
