// xo's esqlite3_nif, and what becomes of other modules of NIFs.
import assert from "node:assert/strict";
import { assertContains, assertStatus, group, matrix, type Scratch } from "../runner/harness.ts";

const test = group("system/sqlite");
const inEachWay = matrix("system/sqlite");

const WAYS = {
  vm: '"$XO" run --vm --check-leaks',
  wasm: '"$XO" run -O0 --check-leaks',
  gc: '"$XO" run -O0 --gc',
  native: '"$NATIVE" run -O0 --check-leaks',
};

const nifs = (name: string): string => `-module(${name}).
-export([open/1, plain/0]).
-on_load(init/0).
init() -> erlang:load_nif("${name}", 0).
open(_) -> erlang:nif_error(not_loaded).
plain() -> io:put_chars("plain").
`;

function writeMain(scratch: Scratch, module: string, name: string): void {
  scratch.write("main.gleam", `@external(erlang, "${module}", "${name}")\npub fn main() -> Nil\n`);
}

async function check(scratch: Scratch, name: string, run: string): Promise<void> {
  writeMain(scratch, "sqlite_checks", name);
  const outcome = await scratch.shell(`${run} -I '${import.meta.dirname}' main.gleam`);
  assertStatus(outcome, 0);
  assert.equal(outcome.stderr, "");
}

for (const [way, run] of Object.entries(WAYS)) {
  inEachWay("connections and statements", way, (scratch) => check(scratch, "main", run));
}

for (const way of ["vm", "native"] as const) {
  inEachWay("what Node lacks", way, (scratch) => check(scratch, "natively", WAYS[way]));
}

test("a package's module of NIFs gives way to xo's", async (scratch) => {
  scratch.write("esqlite3_nif.erl", nifs("esqlite3_nif"));
  scratch.write("app.erl", '-module(app).\n-export([main/0]).\nmain() -> {ok, _} = esqlite3_nif:open(":memory:").\n');
  writeMain(scratch, "app", "main");
  assertStatus(await scratch.xo(["run", "--vm", "main.gleam"]), 0);
});

test("any other NIF is refused where it is reached", async (scratch) => {
  scratch.write("other.erl", nifs("other"));
  writeMain(scratch, "other", "plain");
  assert.equal((await scratch.xo(["run", "--vm", "main.gleam"])).stdout, "plain");
  scratch.write("main.xo", '@external(erlang, "other", "open")\nfn open(name: String) -> Nil\nopen("")\n');
  const outcome = await scratch.xo(["build", "main.xo"]);
  assertStatus(outcome, 1);
  assertContains(outcome.stderr, "`other:open/1` stands for a NIF, and NIFs are not supported");
  assertContains(outcome.stderr, "other.erl:5:");
});

test("a Node without SQLite says so", async (scratch) => {
  writeMain(scratch, "sqlite_checks", "main");
  const env = { XO_NODE: process.env.XO_OLD_NODE! };
  const outcome = await scratch.xo(["run", "-O0", "-I", import.meta.dirname, "main.gleam"], { env });
  assert.notEqual(outcome.status, 0);
  assert.match(outcome.stderr, /^error: this program needs SQLite, which Node 20\S+ lacks\nhint: install Node 24/);
});
