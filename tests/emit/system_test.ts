// What an emitted command can reach of its system.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertPrints, program } from "../commands/common.ts";
import { compileEmitted, emitOptions, STRICT_C, type Toolchain, TOOLCHAINS } from "../runner/emitted.ts";
import { assertContains, group, type Scratch } from "../runner/harness.ts";
import { execute, root, succeed } from "../runner/process.ts";

const test = group("emit/system");

const TOOL = path.join(import.meta.dirname, "tool.xo");
const TIMERS = path.join(root, "tests/programs/run/process_timers.gleam");
const SOCKETS = path.join(root, "tests/system/sockets.xo");

async function emit(scratch: Scratch, source: string, toolchain: Toolchain): Promise<void> {
  assert.equal((await scratch.xo(["build", source, ...emitOptions(toolchain, scratch.directory)])).status, 0);
}

for (const [name, toolchain] of Object.entries(TOOLCHAINS)) {
  test(`arguments, input, files and the status, through ${name}`, async (scratch) => {
    await emit(scratch, TOOL, toolchain);
    const [command, ...start] = await compileEmitted(toolchain, scratch.directory);
    const cwd = scratch.path("dír");
    fs.mkdirSync(cwd);
    const args = ["é 😀.txt", 'a "b" \\', ""];
    const outcome = await execute(command, [...start, ...args], {
      cwd,
      input: "one\r\ntwo\r\n\x1a\0é",
      env: { LC_ALL: "C.UTF-8" },
    });
    const stdout = `${args.join("|")}
Ok("one")
two\r\n\x1a\0é
Ok(<<13, 10, 26, 0, 255>>)
Ok(["é 😀.txt"])
Error(NotFound)
`;
    assert.deepEqual(outcome, { status: 7, stdout, stderr: "to\nerror\n" });
    assert.deepEqual([...fs.readFileSync(path.join(cwd, args[0]))], [13, 10, 26, 0, 255]);
  });

  test(`endless recursion is a failure, through ${name}`, async (scratch) => {
    scratch.write(
      "deep.gleam",
      `${program('io.println("start")\nio.println(deeper(""))')}fn deeper(text) { deeper(text) <> text }`,
    );
    // The sanitizer has its own report.
    const plain = name === "clang" ? { ...toolchain, compile: ["clang", "program.c", "-o", "program"] } : toolchain;
    await emit(scratch, "deep.gleam", plain);
    const [command, ...start] = await compileEmitted(plain, scratch.directory);
    assert.deepEqual(await execute(command, start), {
      status: 101,
      stdout: "start\n",
      stderr: "error: stack overflow\n",
    });
  });
}

for (const [machine, source] of [
  ["aarch64", TOOL],
  ["x86_64", TIMERS],
  ["aarch64", SOCKETS],
]) {
  test(`the C of ${path.basename(source)} links for macOS on ${machine}`, async (scratch) => {
    await emit(scratch, source, TOOLCHAINS.gcc);
    const flags = ["-target", `${machine}-macos`, "-O0", "-fno-sanitize=undefined", ...STRICT_C];
    await succeed("zig", ["cc", ...flags, "program.c", "-o", "program"], { cwd: scratch.directory });
    assert.equal(scratch.read("program").readUInt32LE(0), 0xfeedfacf);
  });
}

test("the C runs commands, and says that Windows cannot", async (scratch) => {
  scratch.write(
    "ask.gleam",
    program('let assert Ok(said) = command.read(command.new("echo", ["hi"]))\nio.print(said)', "xo/command"),
  );
  await emit(scratch, "ask.gleam", TOOLCHAINS.gcc);
  assertPrints(await execute((await compileEmitted(TOOLCHAINS.gcc, scratch.directory))[0], []), "hi\n");
  const { stderr } = await execute("x86_64-w64-mingw32-gcc", ["-fsyntax-only", scratch.path("program.c")]);
  assertContains(stderr, "which xo does not have on Windows");
});
