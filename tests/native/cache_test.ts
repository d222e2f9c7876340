// The cache of native builds must never change a result.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { assertPrints, GREETING, HELLO, program } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { nativeCompiler, start } from "../runner/process.ts";

const test = group("native/cache");

const entries = (scratch: Scratch, directory = "cache") => fs.readdirSync(scratch.path(directory));

/** Runs main.gleam, and says which of the costly phases that took. */
async function work(scratch: Scratch, printed: string, ...flags: string[]): Promise<string[]> {
  const outcome = await scratch.native(["run", "main.gleam", "--timings", ...flags]);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, printed);
  return ["check", "generate code", "link"].filter((phase) => outcome.stderr.includes(` ms  ${phase}\n`));
}
const EVERYTHING = ["check", "generate code", "link"];

test("only what a change affects is done again", async (scratch) => {
  scratch.write("main.gleam", program("io.println(words.word)", "words"));
  scratch.write("second/words.gleam", 'pub const word = "one"\n');
  const path = ["-I", "first", "-I", "second"];
  assert.deepEqual(await work(scratch, "one\n", ...path), EVERYTHING);
  assert.deepEqual(await work(scratch, "one\n", ...path), []);
  assert.deepEqual(await work(scratch, "one\n", ...path, "--jit"), ["check"]);
  assert.deepEqual(await work(scratch, "one\n", ...path, "--static"), ["link"]);
  assert.deepEqual(await work(scratch, "one\n", ...path, "-O2"), EVERYTHING);

  scratch.write("second/words.gleam", '// A comment.\npub const word = "one"\n');
  assert.deepEqual(await work(scratch, "one\n", ...path), ["check"]);
  scratch.write("second/words.gleam", 'pub const word = "two"\n');
  assert.deepEqual(await work(scratch, "two\n", ...path), EVERYTHING);
  scratch.write("first/words.gleam", 'pub const word = "new"\n');
  assert.deepEqual(await work(scratch, "new\n", ...path), EVERYTHING);
});

test("options that change the program are in the key", async (scratch) => {
  scratch.write(
    "main.gleam",
    `${program("io.println(int.to_string(next(9223372036854775807)))", "gleam/int")}\nfn next(n) { n + 1 }\n`,
  );
  assertPrints(await scratch.native(["run", "main.gleam"]), "9223372036854775808\n");
  assertStatus(await scratch.native(["run", "main.gleam", "--overflow", "trap"]), 101);
  assertPrints(await scratch.native(["run", "main.gleam", "--overflow", "wrap"]), "-9223372036854775808\n");
});

test("warnings are shown on every run, once", async (scratch) => {
  scratch.write("main.gleam", program('let unused = 1\n  io.println("hi")'));
  const first = await scratch.native(["run", "main.gleam"]);
  assert.match(first.stderr, /^warning\[/);
  assert.deepEqual(await scratch.native(["run", "main.gleam"]), first);
  // With only the list of inputs left, the program is compiled again.
  for (const name of entries(scratch)) {
    if (!scratch.read(`cache/${name}`).includes("warning[")) fs.rmSync(scratch.path(`cache/${name}`));
  }
  assert.deepEqual(await scratch.native(["run", "main.gleam"]), first);
});

test("any one entry may be damaged, cut short or missing", async (scratch) => {
  scratch.write("main.gleam", program('io.println("hi")'));
  await work(scratch, "hi\n");
  const damages = [(bytes: Buffer) => bytes.fill(7, bytes.length >> 1), (bytes: Buffer) => bytes.subarray(0, 9)];
  for (const name of entries(scratch)) {
    const file = `cache/${name}`;
    const whole = scratch.read(file);
    for (const damage of damages) {
      scratch.write(file, damage(Buffer.from(whole)));
      await work(scratch, "hi\n");
    }
    fs.rmSync(scratch.path(file));
    await work(scratch, "hi\n");
    scratch.write(file, whole);
  }
});

test("an object that has gone is made again", async (scratch) => {
  scratch.write("main.gleam", program('io.println("hi")'));
  await work(scratch, "hi\n", "-g");
  for (const name of entries(scratch)) {
    if (scratch.read(`cache/${name}`).includes("\x7FELF")) fs.rmSync(scratch.path(`cache/${name}`));
  }
  assert.deepEqual(await work(scratch, "hi\n", "-g"), EVERYTHING);
});

test("builds may run at once, and may be killed", async (scratch) => {
  const env = { XO_CACHE_DIR: scratch.path("cache"), TMPDIR: scratch.directory };
  for (const delay of [10, 25, 50, 90]) {
    const child = start(nativeCompiler, ["run", HELLO], { cwd: scratch.directory, env });
    await Promise.all([once(child, "exit"), setTimeout(delay).then(() => child.kill("SIGKILL"))]);
  }
  const runs = ["-O0", "-O0", "-O0", "-O2", "-O2", "-O2"].map((level) => scratch.native(["run", level, HELLO]));
  for (const outcome of await Promise.all(runs)) assertPrints(outcome, GREETING);
});

test("a cache that cannot be written is no obstacle", async (scratch) => {
  scratch.write("file", "");
  // Not even root can make entries in these.
  for (const XO_CACHE_DIR of ["/proc/self", scratch.path("file/cache")]) {
    assertPrints(await scratch.native(["run", HELLO], { env: { XO_CACHE_DIR } }), GREETING);
  }
});

test("the entries used longest ago make room", async (scratch) => {
  scratch.write("cache/old.xo-cache", Buffer.alloc(600_000));
  scratch.write("cache/recent.xo-cache", Buffer.alloc(600_000));
  fs.utimesSync(scratch.path("cache/old.xo-cache"), 1, 1);
  assertPrints(await scratch.native(["run", HELLO], { env: { XO_CACHE_MEGABYTES: "1" } }), GREETING);
  assert.deepEqual(
    entries(scratch).filter((name) => name.length < 20),
    ["recent.xo-cache"],
  );
});

test("a project has its own, a lone file has the user's, and clean empties each", async (scratch) => {
  scratch.write("app/gleam.toml", 'name = "app"\nversion = "1.0.0"\n');
  scratch.write("app/src/app.gleam", program('io.println("app")'));
  const env = { XO_CACHE_DIR: "", XDG_CACHE_HOME: scratch.path("home") };
  assertPrints(await scratch.native(["run", "app/src/app.gleam"], { env }), "app\n");
  assertPrints(await scratch.native(["run", HELLO], { env }), GREETING);
  const [ofProject, ofUser] = ["app/.xo/cache", "home/xo/builds"];
  assert.ok(entries(scratch, ofProject).length > 0);

  scratch.write(`${ofProject}/notes.txt`, "not an entry");
  assertPrints(await scratch.native(["clean"], { env, cwd: scratch.path("app/src") }), "");
  assert.deepEqual(entries(scratch, ofProject), ["notes.txt"]);
  assert.ok(entries(scratch, ofUser).length > 0);
  assertPrints(await scratch.native(["clean"], { env }), "");
  assert.deepEqual(entries(scratch, ofUser), []);
});
