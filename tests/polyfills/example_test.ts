// examples/words, built as users would ship it.
import assert from "node:assert/strict";
import path from "node:path";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { root } from "../runner/process.ts";
import { inScratch } from "./common.ts";

const test = group("polyfills/words");
const PROJECT = path.join(root, "examples/words");

/** `texts` is where the program finds the directory of that name. */
async function assertCounts(scratch: Scratch, words: string[], texts: string): Promise<void> {
  scratch.write("texts/one.txt", "\ufeffThe cat saw the dog.\r\n");
  scratch.write("texts/deeper/two.txt", "The DOG, the été");
  scratch.write("texts/.hidden", "cat cat cat cat");
  assert.deepEqual(await inScratch(scratch, [...words, "--top", "3", texts]), {
    status: 0,
    stdout: "      4 the\n      2 dog\n      1 cat\n",
    stderr: "",
  });
  assert.deepEqual(await inScratch(scratch, [...words, `${texts}/absent`, `${texts}/.hidden`]), {
    status: 1,
    stdout: "      4 cat\n",
    stderr: `words: cannot read ${texts}/absent: there is no such file or directory\n`,
  });
  const piped = await inScratch(scratch, [...words, "--shortest", "2"], { input: "a be\nbe" });
  assert.deepEqual(piped, { status: 0, stdout: "      2 be\n", stderr: "" });
  const misused = await inScratch(scratch, [...words, "--top", "many"]);
  assertStatus(misused, 2);
  assertContains(misused.stderr, "usage: words");
}

test("as a native binary", async (scratch) => {
  assertStatus(await scratch.native(["build", PROJECT, "-O2", "-o", "words"]), 0);
  await assertCounts(scratch, [scratch.path("words")], "texts");
});

test("as a WASI module", async (scratch) => {
  await scratch.build(PROJECT, "-Oz", "--no-tail-calls");
  await assertCounts(scratch, ["wasmer", "run", "--quiet", "--volume", "texts:/texts", "out.wasm", "--"], "/texts");
});

test("its own tests", async (scratch) => {
  const outcome = await scratch.xo(["test", PROJECT]);
  assertStatus(outcome, 0);
  assertContains(outcome.stdout, "3 passed, 0 failed");
});
