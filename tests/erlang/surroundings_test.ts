// What Erlang code can ask of its project and of gleam_stdlib, which plain Erlang has nothing to compare with.
import assert from "node:assert/strict";
import { assertPrints } from "../commands/common.ts";
import { writeAll } from "../projects/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import type { Outcome } from "../runner/process.ts";

const test = group("erlang/surroundings");

function run(scratch: Scratch, body: string): Promise<Outcome> {
  writeAll(scratch, {
    "gleam.toml": 'name = "app" # its name\n',
    "src/app.gleam": '@external(erlang, "ffi", "main")\npub fn main() -> Nil\n',
    "src/ffi.erl": `-module(ffi).\n-export([main/0]).\nmain() ->\n${body}.\n`,
  });
  return scratch.xo(["run", "--verify"]);
}

test("priv_dir finds the project's directory and a package's", async (scratch) => {
  writeAll(scratch, { "priv/word": "own", "build/packages/other/priv/word": "theirs" });
  const body = `{error, bad_name} = code:priv_dir(absent),
    Words = [file:read_file(filename:join(code:priv_dir(Name), "word")) || Name <- [app, other]],
    gleam_stdlib:print([[Word, " "] || {ok, Word} <- Words])`;
  assertPrints(await run(scratch, body), "own theirs ");
});

test("gleam_stdlib forwards to the standard library", async (scratch) => {
  const body = `{ok, 12} = gleam_stdlib:parse_int(<<"12">>),
    <<"List">> = gleam_stdlib:classify_dynamic([1]),
    {ok, {some, b}} = gleam_stdlib:index({a, b}, 1),
    {error, [{decode_error, <<"Int">>, <<"Nil">>, []}]} = gleam_stdlib:decode_int(nil),
    gleam_stdlib:print(gleam_stdlib:inspect({ok, [1]}))`;
  assertPrints(await run(scratch, body), "Ok([1])");
});

test("init:stop and halt set the status", async (scratch) => {
  assert.deepEqual(await run(scratch, "init:stop(3)"), { status: 3, stdout: "", stderr: "" });
  assert.deepEqual(await run(scratch, 'halt("why", [])'), { status: 1, stdout: "", stderr: "why\n" });
});
