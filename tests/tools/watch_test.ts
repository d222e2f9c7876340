import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { eventually } from "../browser/playground.ts";
import { assertOneError, program } from "../commands/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { compiler, nativeCompiler, start } from "../runner/process.ts";
import { buildWeb, COMMAND } from "../web/support.ts";

const test = group("watch");

function watch(scratch: Scratch, tool: string, ...words: string[]) {
  fs.mkdirSync(scratch.path("temporary"), { recursive: true });
  const env = { TMPDIR: scratch.path("temporary"), XO_CACHE_DIR: scratch.path("cache") };
  const child = start(tool, words, { cwd: scratch.directory, env });
  const closed = once(child, "close");
  let unread = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (bytes: Buffer) => (unread += bytes.toString()));
  return {
    /** Waits for this, and gives all that came since the last time. */
    shows: (pattern: RegExp) =>
      eventually(() => {
        assert.match(unread, pattern);
        return Promise.resolve([unread, (unread = "")][0]);
      }),
    /** The streams close only when no process has them any more. */
    async [Symbol.asyncDispose]() {
      child.kill();
      await closed;
      assert.deepEqual(fs.readdirSync(scratch.path("temporary")), []);
    },
  };
}

const WAITING = /Waiting for changes\.\n$/;

test("check follows imports, even one that does not exist yet", async (scratch) => {
  scratch.write("main.gleam", program("io.println(words.hello)", "words"));
  await using watcher = watch(scratch, compiler, "check", "--watch", "main.gleam");
  assert.match(await watcher.shows(WAITING), /no module `words`[^]*Failed with status 1/);
  scratch.write("unrelated.gleam", "");
  scratch.write("words.gleam", 'pub const hello = "hello"\n');
  assert.equal(
    await watcher.shows(WAITING),
    "[watch] `words.gleam` has changed\n[watch] Finished. Waiting for changes.\n",
  );
});

test("test sees a new file, and stops a test that never ends", async (scratch) => {
  scratch.write("gleam.toml", 'name = "app"\n');
  scratch.write("test/a_test.xo", 'import gleam/io\n\npub fn a_test() {\n  io.println("a")\n}\n');
  await using watcher = watch(scratch, nativeCompiler, "test", "--watch");
  assert.match(await watcher.shows(WAITING), /1 passed/);
  scratch.write(
    "test/b_test.xo",
    'import xo/file\n\npub fn b_test() {\n  let _ = file.write("started", "")\n  loop {}\n}\n',
  );
  await eventually(() => fs.promises.access(scratch.path("started")));
  scratch.write("test/b_test.xo", "pub fn b_test() {\n  Nil\n}\n");
  await watcher.shows(/2 passed/);
});

test("build does not take its own output for a change", async (scratch) => {
  scratch.write("one.gleam", "pub const one = 1\n");
  await using watcher = watch(scratch, compiler, "build", "--js", "one.gleam", "--watch");
  await watcher.shows(WAITING);
  scratch.write("one.gleam", "pub const two = 2\n");
  assert.equal(
    await watcher.shows(WAITING),
    "[watch] `one.gleam` has changed\n[watch] Finished. Waiting for changes.\n",
  );
  assert.match(scratch.read("one.d.mts").toString(), /two/);
});

for (const [name, tool] of Object.entries({ "xo-wasm": compiler, "the npm package": COMMAND })) {
  test(`run starts a program again, with its arguments, in ${name}`, async (scratch) => {
    if (tool === COMMAND) await buildWeb();
    const server = (greeting: string) =>
      program(
        `io.println("${greeting} " <> string.concat(own.arguments()))\n  process.sleep(100_000)`,
        "gleam/string",
        "gleam/erlang/process",
        "xo/process as own",
      );
    scratch.write("main.gleam", server("first"));
    await using watcher = watch(scratch, tool, "run", "--watch", "main.gleam", "--", "--watch");
    await watcher.shows(/^first --watch\n$/);
    scratch.write("main.gleam", server("second"));
    await watcher.shows(/has changed\nsecond --watch\n$/);
  });
}

test("wrong usage ends it", async (scratch) => {
  assertOneError(await scratch.xo(["check", "--watch"]), 2, /a source file is needed/);
});
