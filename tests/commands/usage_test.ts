import assert from "node:assert/strict";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { assertOneError, HELLO } from "./common.ts";

const test = group("commands/usage");

const MISTAKES: [name: string, args: string[], message: RegExp][] = [
  ["no command", [], /a command is needed/],
  ["an unknown command", ["compile", HELLO], /unknown command `compile`/],
  ["an unknown option", ["build", HELLO, "--fast"], /unknown option `--fast`/],
  ["an unknown level", ["build", HELLO, "-O4"], /0\|1\|2\|3\|z, not `4`/],
  ["an unknown stage", ["ir", HELLO, "--stage", "llvm"], /tokens\|ast.*not `llvm`/],
  ["an option without its value", ["build", HELLO, "-o"], /-o/],
  ["an option of another command", ["check", HELLO, "--stage=ast"], /unknown option `--stage/],
  ["no file", ["build"], /a source file is needed/],
  ["two files", ["build", HELLO, "other.gleam"], /unexpected argument `other.gleam`/],
  ["a directory", ["run", "."], /has no `gleam.toml`/],
  ["a module beside a file", ["run", HELLO, "--module", "other"], /cannot go with a file/],
  ["a file of another kind", ["build", "hello.wasm"], /not a .gleam or .xo file/],
  ["program arguments without a run", ["build", HELLO, "--", "one"], /only `run`/],
];
for (const [name, args, message] of MISTAKES) {
  test(name, async (scratch) => {
    assertOneError(await scratch.xo(args), 2, message);
    assert.deepEqual(scratch.list(), []);
  });
}

test("--version", async (scratch) => {
  const outcome = await scratch.xo(["--version"]);
  assertStatus(outcome, 0);
  assert.match(outcome.stdout, /^xo-wasm \d+\.\d+\.\d+\n$/);
});

test("--help", async (scratch) => {
  const general = await scratch.xo(["--help"]);
  assertStatus(general, 0);
  for (const command of ["build", "run", "check", "test", "ir", "repl"])
    assert.match(general.stdout, RegExp(`^ +${command} `, "m"));
  const particular = await scratch.xo(["build", "--help"]);
  assertStatus(particular, 0);
  assertContains(particular.stdout, "--no-tail-calls");
});

test("a later option overrides an earlier one", async (scratch) => {
  assert.deepEqual(await scratch.build(HELLO, "-O0", "--opt-level", "z"), await scratch.build("-Oz", HELLO));
});
