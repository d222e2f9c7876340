import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { root } from "../runner/process.ts";
import { assertOneError, assertPrints, GREETING, HELLO, ILL_TYPED, program } from "./common.ts";

const test = group("commands/output");

test("build writes NAME.wasm in the current directory", async (scratch) => {
  assertPrints(await scratch.xo(["build", HELLO]), "");
  assert.deepEqual(scratch.list(), ["hello.wasm"]);
  assertPrints(await scratch.xo(["run", "hello.wasm"]), GREETING);
});

test("an output that ends in a slash is a directory", async (scratch) => {
  for (const words of [["build", "-g"], ["build", "--vm"], ["ir"]])
    assertPrints(await scratch.xo([...words, HELLO, "-o", "out/deep/"]), "");
  assertPrints(await scratch.native(["build", HELLO, "-o", "out/deep/"]), "");
  const names = ["hello", "hello.txt", "hello.wasm", "hello.wasm.map", "hello.xob"];
  assert.deepEqual(fs.readdirSync(scratch.path("out/deep")).sort(), names);
  assertPrints(await scratch.xo(["run", "out/deep/hello.wasm"]), GREETING);
  scratch.write("file", "");
  assertOneError(await scratch.xo(["build", HELLO, "-o", "file/"]), 1, /cannot write `file\/hello.wasm`/);
});

test("check and run write nothing", async (scratch) => {
  const env = { TMPDIR: scratch.directory };
  assertPrints(await scratch.xo(["check", HELLO], { env }), "");
  assertPrints(await scratch.xo(["run", HELLO], { env }), GREETING);
  assert.deepEqual(scratch.list(), []);
});

test("a failed build keeps the earlier output", async (scratch) => {
  scratch.write("main.gleam", ILL_TYPED);
  scratch.write("main.wasm", "earlier");
  assertStatus(await scratch.xo(["build", "main.gleam"]), 1);
  assert.equal(scratch.read("main.wasm").toString(), "earlier");
});

test("a failed write keeps the earlier output", async (scratch) => {
  scratch.write("main.gleam", program('io.println("new")'));
  scratch.write("main.wasm", "earlier");
  const outcome = await scratch.shell('trap "" XFSZ; ulimit -f 0; "$XO" build main.gleam');
  assertOneError(outcome, 1, /cannot write `main.wasm`: File too large/);
  assert.equal(scratch.read("main.wasm").toString(), "earlier");
  assert.deepEqual(scratch.list(), ["main.gleam", "main.wasm"]);
});

test("a missing output directory", async (scratch) => {
  assertOneError(await scratch.xo(["build", HELLO, "-o", "absent/out.wasm"]), 1, /cannot write `absent\/out.wasm`/);
});

test("a source file is never overwritten", async (scratch) => {
  const source = program('io.println("kept")');
  scratch.write("main.gleam", source);
  scratch.write("other.gleam", source);
  fs.symlinkSync("other.gleam", scratch.path("link.wasm"));
  for (const output of ["main.gleam", "other.gleam", "link.wasm"]) {
    assertOneError(await scratch.xo(["build", "main.gleam", "-o", output]), 2, /source file/);
    assert.equal(scratch.read(output).toString(), source);
  }
});

test("a pipe, a link and standard output are written through", async (scratch) => {
  scratch.write("main.gleam", program('io.println("through")'));
  const bytes = await scratch.build("main.gleam");
  const script = `set -e
    mkfifo pipe; cat pipe > piped & "$XO" build main.gleam -o pipe; wait; test -p pipe
    touch linked; ln -s linked link; "$XO" build main.gleam -o link; test -L link
    printf before > appended; "$XO" build main.gleam -o /dev/fd/1 >> appended`;
  assertPrints(await scratch.shell(script), "");
  assert.deepEqual(scratch.read("piped"), bytes);
  assert.deepEqual(scratch.read("linked"), bytes);
  assert.deepEqual(scratch.read("appended"), Buffer.concat([Buffer.from("before"), bytes]));
});

for (const level of ["-O0", "-O1", "-O2", "-O3", "-Oz"]) {
  test(`the bytes at ${level} do not depend on where the sources are`, async (scratch) => {
    const original = path.join(root, "tests/programs/run/app_json.gleam");
    scratch.write("else where/app_json.gleam", fs.readFileSync(original));
    const first = await scratch.build(original, level, "-g");
    assert.ok(first.equals(await scratch.build("else where/app_json.gleam", level, "-g")), "the two builds differ");
    assertPrints(await scratch.xo(["run", "out.wasm"]), fs.readFileSync(original.replace(/gleam$/, "out"), "utf8"));
  });
}

const COUNTDOWN = `pub fn countdown(n: Int) -> Int {
  case n {
    0 -> 0
    _ -> 1 + countdown(n - 1)
  }
}
`;

test("ir prints each stage", async (scratch) => {
  scratch.write("main.gleam", COUNTDOWN);
  for (const stage of [
    "tokens",
    "ast",
    "typed",
    "interface",
    "core",
    "mono",
    "closed",
    "mir",
    "counted",
    "lowered",
    "wat",
  ]) {
    const outcome = await scratch.xo(["ir", "main.gleam", "--stage", stage]);
    assertStatus(outcome, 0);
    assertContains(outcome.stdout, "countdown");
    assert.equal(outcome.stdout.startsWith("(module\n  (type"), stage === "wat", `${stage}:\n${outcome.stdout}`);
  }
});

test("ir prints the text format by default, with names", async (scratch) => {
  scratch.write("main.gleam", COUNTDOWN);
  assertPrints(await scratch.xo(["ir", "main.gleam", "-o", "main.wat"]), "");
  assert.match(scratch.read("main.wat").toString(), /\(func \$\S*countdown/);
});

test("ir prints nothing after an error", async (scratch) => {
  scratch.write("main.gleam", ILL_TYPED);
  assertOneError(await scratch.xo(["ir", "main.gleam", "--stage", "core"]), 1, /main\.gleam:2:7/);
});

test("an interrupted build leaves nothing behind", async (scratch) => {
  scratch.write("slow-cc", '#!/bin/sh\ntouch "$TMPDIR/its-own"\necho >ready\nexec sleep 100\n');
  for (const [signal, status] of Object.entries({ INT: 130, TERM: 143, HUP: 129 })) {
    const script = `chmod +x slow-cc; rm -f ready; mkfifo ready; mkdir -p temporary
      TMPDIR=$PWD/temporary XO_CLANG=./slow-cc env --default-signal "$NATIVE" build ${HELLO} &
      read <ready; kill -${signal} $!; wait $! 2>/dev/null; echo $?; ls -A temporary`;
    assert.equal((await scratch.shell(script)).stdout, `${status}\n`);
  }
  assertStatus(
    await scratch.shell(`mkdir out; ulimit -f 0 -c 0; "$XO" build ${HELLO} -o out/hello.wasm; exit $?`),
    153,
  );
  assert.deepEqual(fs.readdirSync(scratch.path("out")), []);
});

test("an interrupted run with bindings leaves nothing behind", async (scratch) => {
  scratch.write("spin.xo", 'import gleam/io\nio.println("ready")\nloop { Nil }\n');
  const script = `mkfifo ready; mkdir temporary; TMPDIR=$PWD/temporary "$XO" run --js spin.xo >ready &
    read <ready; ls temporary | wc -l; kill $!; wait`;
  assertPrints(await scratch.shell(script), "1\n");
  assert.deepEqual(fs.readdirSync(scratch.path("temporary")), []);
});

test("a game is not run, but played", async (scratch) => {
  scratch.write("game.gleam", "fn init() { 0 }\nfn update(count: Int, _seconds: Float) { count + 1 }\n");
  for (const run of ['"$NATIVE" run', '"$NATIVE" run', '"$NATIVE" run --vm', '"$XO" run', '"$XO" run --js']) {
    assertOneError(await scratch.shell(`${run} game.gleam`), 1, /xo-wasm run --html/);
  }
});
