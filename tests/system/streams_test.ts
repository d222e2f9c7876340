// xo/stream, and what a comparison with Erlang cannot show of open files and of `priv`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertPrints } from "../commands/common.ts";
import { writeAll } from "../projects/common.ts";
import { assertStatus, group, matrix } from "../runner/harness.ts";

const test = group("system/streams");
const inEachWay = matrix("system/streams");

const CHECKS = path.join(import.meta.dirname, "streams.xo");
const SHARED = path.join(import.meta.dirname, "shared_files.xo");
const WAYS = {
  vm: '"$XO" run --vm --check-leaks',
  wasm: '"$XO" run -O0 --check-leaks',
  gc: '"$XO" run -O0 --gc',
  native: 'XO_SCHEDULERS=4 "$NATIVE" run -O0 --check-leaks',
};

const CONSOLE = `-module(echo).
-export([main/0]).
main() ->
    {ok, Line} = file:read_line(standard_io),
    {ok, Rest} = file:read(standard_io, 9),
    eof = file:read(standard_io, 1),
    file:write(standard_io, [Rest, Line]).
`;

const PRIV = `import gleam/erlang/application
import gleam/io
import gleam/list
import gleam/result
import xo/file

pub fn main() {
  use name <- list.each(["app", "near", "far", "fetched", "absent"])
  let word = result.map(application.priv_directory(name), fn(place) { file.read(place <> "/word") })
  io.print(result.unwrap(result.unwrap(word, Ok("none")), "unreadable") <> " ")
}
`;

const PROJECT = {
  "app/gleam.toml": 'name = "app"\n[dependencies]\nnear = { path = "../path/near" }\n',
  "app/src/app.gleam": PRIV,
  "app/priv/word": "app",
  "app/build/packages/fetched/priv/word": "fetched",
  "path/near/gleam.toml": "name = 'near'\n[dependencies.far]\npath = '../far'\n",
  "path/near/src/near.gleam": "",
  "path/near/priv/word": "near",
  "path/far/gleam.toml": 'name = "far"\n',
  "path/far/src/far.gleam": "",
  "path/far/priv/word": "far",
};

for (const [way, run] of Object.entries(WAYS)) {
  inEachWay("xo/stream", way, async (scratch) => {
    const outcome = await scratch.shell(`printf 'one\\ntwo\\nthree' | ${run} '${CHECKS}'`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stdout, "before ree after\n");
    assert.equal(outcome.stderr, "error\n");
  });

  inEachWay("processes share files", way, async (scratch) => {
    const fifo = way === "vm" || way === "native" ? "mkfifo fifo; touch has_fifo;" : "";
    assertPrints(await scratch.shell(`ulimit -n 200; ${fifo} ${run} '${SHARED}'`), "done\n");
  });

  inEachWay("file on the standard streams", way, async (scratch) => {
    scratch.write("echo.erl", CONSOLE);
    scratch.write("main.gleam", '@external(erlang, "echo", "main")\npub fn main() -> a\n');
    assertPrints(await scratch.shell(`printf 'a\\r\\nb' | ${run} main.gleam`), "ba\n");
  });

  inEachWay("priv in a project", way, async (scratch) => {
    writeAll(scratch, PROJECT);
    assertPrints(await scratch.shell(`cd app/src && ${run}`), "app near far fetched none ");
  });
}

test("a file is not copied onto itself", async (scratch) => {
  const copy = 'main() -> {error, einval} = file:copy("a", {"./a", [append]}, 9).';
  writeAll(scratch, { a: "kept", "onto.erl": `-module(onto).\n-export([main/0]).\n${copy}\n` });
  scratch.write("main.gleam", '@external(erlang, "onto", "main")\npub fn main() -> a\n');
  assertPrints(await scratch.shell(`${WAYS.vm} main.gleam && cat a`), "kept");
});

test("priv beside a built program", async (scratch) => {
  writeAll(scratch, { ...PROJECT, "site/priv/word": "lone", "site/far/priv/word": "named" });
  const outcome = await scratch.shell('(cd app && "$NATIVE" build -O0 -o ../site/app) && site/app');
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, "lone lone named lone lone ");
});

test("a module that streams files imports only WASI", async (scratch) => {
  assertStatus(await scratch.xo(["build", "-O0", "-o", "streams.wasm", CHECKS]), 0);
  const module = new WebAssembly.Module(fs.readFileSync(scratch.path("streams.wasm")));
  const hosts = new Set(WebAssembly.Module.imports(module).map((each) => each.module));
  assert.deepEqual([...hosts], ["wasi_snapshot_preview1"]);
});
