// What `-g` gives: DWARF that gdb can use, and stack traces.
import assert from "node:assert/strict";
import path from "node:path";
import { assertPrints, program } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { execute, succeed } from "../runner/process.ts";

const test = group("native/debug");

const SOURCE = path.join(import.meta.dirname, "debugged.gleam");
const FAILURE = `debugged.gleam:35: panic: too big
  at debugged.check (debugged.gleam:35)
  at debugged.describe (debugged.gleam:23)
  at debugged.main/1 (debugged.gleam:42)
`;

async function debug(scratch: Scratch, flags: string, commands: string[]): Promise<string> {
  assertPrints(await scratch.native(["build", "-g", ...flags.split(" "), SOURCE]), "");
  return succeed("gdb", ["-nx", "-batch", ...commands.flatMap((line) => ["-ex", line]), scratch.path("debugged")]);
}

test("gdb stops at a line, and shows locals with their types", async (scratch) => {
  const names = ["total", "ratio", "greeting", "name", "items->rest->first", "*shape.Some._0"];
  const questions = [...names.map((name) => `print ${name}`), ...names.slice(0, 3).map((name) => `whatis ${name}`)];
  const session = await debug(scratch, "-O0", ["break debugged.gleam:23", "run", ...questions, "whatis items"]);
  assert.match(session, /debugged\.describe \(count=3, name=.*\) at .*debugged\.gleam:23\n23\t {2}check\(total\)/);
  assertContains(session, '$1 = 7\n$2 = 1.5\n$3 = "hello, number 3"\n$4 = "number 3"\n$5 = 2\n');
  assert.match(session, /\$6 = .*Named = \{\w+ = "hello, number 3"/);
  assertContains(session, "type = Int\ntype = Float\ntype = String\ntype = List(Int)\n");
});

test("gdb finds functions by their Gleam names, and steps by lines", async (scratch) => {
  const session = await debug(scratch, "-O0", ["break debugged.describe", "run", "next", "next", "print total"]);
  assert.deepEqual(session.match(/^\d+(?=\t)/gm), ["12", "13", "14"]);
  assertContains(session, "$1 = 6\n");
});

test("gdb shows inlined frames at -O2", async (scratch) => {
  const commands = ["break debugged.gleam:35", "run", "backtrace", "frame function debugged.describe", "info frame"];
  // The check for overflow keeps `count` in a register.
  const session = await debug(scratch, "-O2 --overflow trap", commands);
  assert.match(
    session,
    /#0 .*debugged\.check .*:35\n#1 .*debugged\.describe \(count=21.*:23\n#2 .*debugged\.main\/1 .*:42\n/,
  );
  assertContains(session, "inlined into frame");
});

for (const flags of [["-O0"], ["-O2"], ["-Oz"], ["--jit", "-O2"]]) {
  test(`a failure prints a stack trace with ${flags.join(" ")}`, async (scratch) => {
    const outcome = await scratch.native(["run", "-g", ...flags, SOURCE]);
    assertStatus(outcome, 101);
    assert.equal(outcome.stderr.slice(0, FAILURE.length), FAILURE);
  });
}

test("a stack trace on AArch64", async (scratch) => {
  assertPrints(await scratch.native(["build", "-g", "--target", "aarch64-linux-gnu", "--static", SOURCE]), "");
  assertContains((await execute("qemu-execve-aarch64", [scratch.path("debugged")])).stderr, FAILURE);
});

test("a stack overflow shows the top of the stack", async (scratch) => {
  scratch.write("deep.gleam", `${program('io.println("go")\n  down(0)')}\nfn down(n) {\n  1 + down(n + 1) + n\n}\n`);
  const stderr = `error: stack overflow\n${"  at deep.down (deep.gleam:9)\n".repeat(32)}  ...\n`;
  assert.deepEqual(await scratch.native(["run", "-g", "deep.gleam"]), { status: 101, stdout: "go\n", stderr });
});
