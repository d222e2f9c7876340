import assert from "node:assert/strict";
import fs from "node:fs";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { assertOneError, assertPrints, program } from "./common.ts";

const test = group("commands/input");

for (const command of ["build", "run", "check", "ir"]) {
  test(`a missing file for ${command}`, async (scratch) => {
    assertOneError(await scratch.xo([command, "absent.gleam"]), 1, /absent\.gleam/);
  });
}

// Permissions would not stop the superuser, but a link to itself stops everyone.
test("an unreadable file", async (scratch) => {
  fs.symlinkSync("loop.gleam", scratch.path("loop.gleam"));
  assertOneError(await scratch.xo(["build", "loop.gleam"]), 1, /loop\.gleam[^]*symbolic links/);
});

test("an unreadable import", async (scratch) => {
  scratch.write("main.gleam", program("io.println(other.word)", "other"));
  fs.mkdirSync(scratch.path("other.gleam"));
  assertOneError(await scratch.xo(["build", "main.gleam"]), 1, /other\.gleam[^]*Is a directory/);
});

test("invalid UTF-8", async (scratch) => {
  scratch.write("main.gleam", Buffer.from(program('io.println("caf\xe9")'), "latin1"));
  const outcome = await scratch.xo(["build", "main.gleam"]);
  assertOneError(outcome, 1, /UTF-8/);
  assertContains(outcome.stderr, "main.gleam:4:");
});

test("an import cycle", async (scratch) => {
  scratch.write("main.gleam", program("io.println(first.word)", "first"));
  scratch.write("first.gleam", "import second\npub const word = second.word\n");
  scratch.write("second.gleam", "import first\npub const word = first.word\n");
  assertOneError(await scratch.xo(["build", "main.gleam"]), 1, /cycle[^]*first[^]*second/);
});

const TWO_LINES = program('io.println("one\ntwo")');
const SPELLINGS = {
  "CRLF line ends": TWO_LINES.replaceAll("\n", "\r\n"),
  "a byte-order mark": `\ufeff${TWO_LINES}`,
  tabs: TWO_LINES.replaceAll(/ +/g, "\t"),
};
for (const [name, source] of Object.entries(SPELLINGS)) {
  test(name, async (scratch) => {
    scratch.write("main.gleam", source);
    assertPrints(await scratch.xo(["run", "main.gleam"]), "one\ntwo\n");
  });
}

test("spaces, quotes and non-ASCII letters in paths", async (scratch) => {
  const file = `my "código"/größe $HOME 日本.gleam`;
  scratch.write(file, program("io.println(other.word)", "other"));
  scratch.write(`my "código"/other.gleam`, 'pub const word = "found"\n');
  assertPrints(await scratch.xo(["run", file]), "found\n");
  assertPrints(await scratch.xo(["build", file]), "");
  assertPrints(await scratch.xo(["run", "größe $HOME 日本.wasm"]), "found\n");
});

test("imports are found beside the file, then on -I, then on XO_PATH", async (scratch) => {
  const places = ["app", "first", "second", "third", "fourth"];
  scratch.write("app/main.gleam", program("io.println(other.word)", "other"));
  for (const place of places) scratch.write(`${place}/other.gleam`, `pub const word = "${place}"\n`);
  const run = () =>
    scratch.xo(["run", "-I", "first", "-Isecond", "app/main.gleam"], { env: { XO_PATH: "third::fourth" } });
  for (const place of places) {
    assertPrints(await run(), `${place}\n`);
    fs.rmSync(scratch.path(`${place}/other.gleam`));
  }
  const outcome = await run();
  assertStatus(outcome, 1);
  assert.match(outcome.stderr, /^error\[.*`other`/);
});
