// The package's `xo-wasm`, which must behave as the native one does.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints, GREETING, HELLO, ILL_TYPED, program } from "../commands/common.ts";
import { assertContains, group } from "../runner/harness.ts";
import { execute, root, start } from "../runner/process.ts";
import { buildWeb, COMMAND } from "./support.ts";

const test = group("web/command");

const LINES = [
  ["--help"],
  ["build", "--help"],
  ["--version"],
  ["build", "--unknown", "good.gleam"],
  ["check", "bad.gleam", "--color", "always"],
  ["check", "bad.gleam", "--message-format", "json"],
  ["check", "absent.gleam"],
  ["build", "good.gleam", "-o", "good.gleam"],
  ["build", "good.gleam", "-o", "absent/out.wasm"],
  ["ir", HELLO, "-Oz", "-o", "/dev/stdout"],
  ["run", "good.gleam", "-O2", "--", "--first"],
  ["run", "good.gleam", "--js"],
  ["run", "fails.gleam"],
  ["run", "deep.gleam"],
];

for (const line of LINES) {
  test(line.join(" ").replace(root, ""), async (scratch) => {
    await buildWeb();
    scratch.write("good.gleam", program('io.println("héllo")'));
    scratch.write("bad.gleam", ILL_TYPED);
    scratch.write("fails.gleam", program('io.println("before")\n  panic as "after"'));
    scratch.write("deep.gleam", `${program("echo sum(1_000_000)")}fn sum(n) { case n { 0 -> 0 _ -> 1 + sum(n - 1) } }`);
    assert.deepEqual(await execute(COMMAND, line, { cwd: scratch.directory }), await scratch.xo(line));
  });
}

const PROJECT_LINES = [
  ["check", "words"],
  ["run", "words", "--", "--help"],
  ["ir", "words", "--stage", "interface", "--message-format", "json"],
  ["test", "words"],
  ["test", "words", "--filter", "word", "--js"],
  ["test", "words/test/extra_test.gleam", "--gc"],
];
const FAILING = `import gleam/io
import xo/file
pub fn first_test() { io.print("out ") io.println_error("error") panic }
pub fn second_test() { let assert Ok(_) = file.read("gleam.toml") }
pub fn third_test() { assert 1 > 2 }
`;

for (const line of PROJECT_LINES) {
  test(line.join(" "), async (scratch) => {
    await buildWeb();
    fs.cpSync(path.join(root, "examples/words"), scratch.path("words"), { recursive: true });
    scratch.write("words/test/extra_test.gleam", FAILING);
    const outcome = await execute(COMMAND, line, { cwd: scratch.directory });
    assert.deepEqual(outcome, await scratch.xo(line));
    if (line.join(" ") === "test words") assert.match(outcome.stdout, /out error\n.*\n\d+ passed, 2 failed\n$/s);
  });
}

test("writes files, and reads the environment", async (scratch) => {
  await buildWeb();
  const xo = (args: string[], env = {}) => execute(COMMAND, args, { cwd: scratch.directory, env });
  assertPrints(await xo(["build", HELLO]), "");
  assert.deepEqual(scratch.list(), ["hello.wasm"]);
  assert.deepEqual(scratch.read("hello.wasm"), await scratch.build(HELLO));
  assertPrints(await xo(["run", "hello.wasm"]), GREETING);
  assertOneError(await xo(["run", "hello.wasm"], { XO_NODE: "./absent" }), 1, /cannot start Node.*No such file/);

  scratch.write("main.gleam", "import hello\npub fn main() { hello.main() }");
  assertPrints(await xo(["run", "main.gleam"], { XO_PATH: path.dirname(HELLO) }), GREETING);
});

test("serves a game, and takes the server with it when it is ended", async (scratch) => {
  await buildWeb();
  fs.cpSync(path.join(root, "examples/snake"), scratch.directory, { recursive: true });
  const server = start(COMMAND, ["run", "--html", "snake.gleam"], { cwd: scratch.directory });
  const closed = once(server, "close");
  try {
    let printed = "";
    const address = await new Promise<string>((resolve, reject) => {
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (data: Buffer) => {
          const found = /http:\S+\//.exec((printed += data.toString()));
          if (found) resolve(found[0]);
        });
      }
      void closed.then(() => reject(new Error(printed)));
    });
    assertContains(await (await fetch(address)).text(), "<title>snake</title>");
  } finally {
    server.kill();
    // The streams close only when the server, which shares them, has gone too.
    await closed;
  }
});
