import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { assertStatus, group, type Message, type Scratch, splitMessages } from "../runner/harness.ts";
import { GREETING, HELLO, ILL_TYPED, program } from "./common.ts";

const test = group("commands/messages");

async function messagesOf(scratch: Scratch, status: number, ...args: string[]): Promise<Message[]> {
  const outcome = await scratch.xo([...args, "--message-format", "json"]);
  assertStatus(outcome, status);
  const { messages, rest } = splitMessages(outcome.stderr);
  assert.equal(outcome.stdout + rest, "");
  return messages;
}

test("JSON has a line for each diagnostic", async (scratch) => {
  scratch.write('say "é".gleam', ILL_TYPED);
  const messages = await messagesOf(scratch, 1, "check", 'say "é".gleam');
  assert.equal(messages.length, 1);
  assert.partialDeepStrictEqual(messages[0], { severity: "error", file: 'say "é".gleam', line: 2, column: 7 });
});

test("JSON covers wrong usage and missing files", async (scratch) => {
  assert.equal((await messagesOf(scratch, 2, "build", HELLO, "--fast"))[0].code, "usage");
  assert.match((await messagesOf(scratch, 1, "build", "absent.gleam"))[0].message, /absent\.gleam/);
});

test("diagnostics are sorted by file and position", async (scratch) => {
  const faults = 'pub fn first() { second() + 1.0 }\npub fn second() { 1 + "two" }\n';
  scratch.write("a.gleam", `${faults}import b\npub const third = b.first\n`);
  scratch.write("b.gleam", faults);
  const places = (await messagesOf(scratch, 1, "check", "a.gleam")).map(({ file, line }) => `${file}:${line}`);
  assert.deepEqual(places, ["a.gleam:1", "a.gleam:2", "b.gleam:1", "b.gleam:2"]);
});

for (const [count, notices] of [
  [50, 0],
  [51, 1],
]) {
  test(`of ${count} errors, 50 are shown`, async (scratch) => {
    scratch.write("main.gleam", Array.from({ length: count }, (_, n) => `pub fn f${n}() { 1 + "two" }\n`).join(""));
    const messages = await messagesOf(scratch, 1, "check", "main.gleam");
    assert.equal(messages.filter(({ severity }) => severity === "error").length, 50);
    assert.equal(messages.filter(({ code }) => code === "too-many-diagnostics").length, notices);
  });
}

test("a warning does not stop a run", async (scratch) => {
  scratch.write("main.gleam", program('let unused = 1\n  io.println("ran")'));
  const outcome = await scratch.xo(["run", "main.gleam"]);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, "ran\n");
  assert.match(outcome.stderr, /^warning\[.*\n.*main\.gleam:4:7/);
});

test("colour is off in a pipe, unless it is asked for", async (scratch) => {
  scratch.write("main.gleam", ILL_TYPED);
  const plain = (await scratch.xo(["check", "main.gleam"])).stderr;
  const coloured = (await scratch.xo(["check", "main.gleam", "--color", "always"], { env: { NO_COLOR: "1" } })).stderr;
  assert.notEqual(coloured, plain);
  assert.equal(stripVTControlCharacters(coloured), plain);
});

test("--timings shows each phase on standard error", async (scratch) => {
  const outcome = await scratch.xo(["run", HELLO, "-O2", "--timings"]);
  assert.equal(outcome.stdout, GREETING);
  assert.match(outcome.stderr, /^( +\d+\.\d\d ms {2}.+\n)+$/);
  assert.match(outcome.stderr, /check\n[^]*emit\n[^]*binaryen\n[^]*total\n$/);
});

test("a long build shows its progress on a terminal, and then erases it", async (scratch) => {
  // The build waits for its source, which comes only once progress has been shown.
  const outcome = await scratch.shell(`
    mkfifo slow.gleam && : >screen
    { until grep -q 'compiling (1 s' screen; do sleep 0.1; done; echo 'pub fn main() { Nil }' >slow.gleam; } &
    SHELL=/bin/sh script -qefc '"$XO" build slow.gleam' /dev/null >screen && cat screen`);
  assertStatus(outcome, 0);
  assert.ok(outcome.stdout.endsWith("\r\x1b[K"), JSON.stringify(outcome.stdout));
  assert.ok(scratch.list().includes("slow.wasm"));
});
