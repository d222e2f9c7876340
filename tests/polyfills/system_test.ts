// Files, arguments, standard input and the rest of what a program asks of the system.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { assertContains, assertStatus, group } from "../runner/harness.ts";
import { type Outcome, start } from "../runner/process.ts";
import { buildModule, command, inScratch, inShell, LINEAR, NATIVE, TARGETS } from "./common.ts";

const test = group("polyfills");

const BINDINGS = { ...LINEAR, name: "bindings", flags: ["--js"] };
const JIT = { ...NATIVE, name: "jit", flags: ["--jit"] };

function assertLines(outcome: Outcome, ...lines: string[]): void {
  assertStatus(outcome, 0);
  assert.deepEqual(outcome.stdout.split("\n"), [...lines, ""]);
}

for (const target of [...TARGETS, BINDINGS, JIT]) {
  test(`files ${target.name}`, async (scratch) => {
    fs.mkdirSync(scratch.path("work"));
    assertLines(await inScratch(scratch, [...command(target, "files"), "work"]), "done");
    assert.deepEqual([...scratch.read("work/é")], [0, 255, 7]);
  });

  test(`surroundings ${target.name}`, async (scratch) => {
    const before = Math.floor(Date.now() / 1000);
    const long = "x".repeat(10_000);
    const env = { GREETING: "a=é", TZ: "Asia/Kolkata" };
    const outcome = await inScratch(scratch, [...command(target, "surroundings"), "-x", "", "é ü", long], { env });
    assertStatus(outcome, 7);
    const lines = outcome.stdout.split("\n");
    assert.deepEqual(lines.slice(0, 4), [`["-x", "", "é ü", "${long}"]`, 'Ok("a=é")', "Error(Nil)", "19800"]);
    assert.ok(Number(lines[4]) >= before && Number(lines[4]) <= Date.now() / 1000, lines[4]);
  });
}

for (const target of TARGETS) {
  test(`access ${target.name}`, async (scratch) => {
    const words = [...command(target, "access"), fs.realpathSync(scratch.directory)];
    const outcome = await inShell(scratch, 'echo piped | "$@" | cat', words);
    assertStatus(outcome, 0);
    assertLines(outcome, `inode ${fs.statSync(scratch.path("twin"), { bigint: true }).ino}`);
  });

  test(`a terminal, and an argument that is not UTF-8 ${target.name}`, async (scratch) => {
    const script = `script -qec "stty rows 31 cols 97; $(printf '%q ' "$@") $'a\\\\377'" /dev/null`;
    const { stdout } = await inShell(scratch, `SHELL=bash ${script}`, command(target, "surroundings"));
    assertContains(stdout, '["a\ufffd"]');
    assertContains(stdout, "Ok(#(31, 97))");
  });

  test(`standard input ${target.name}`, async (scratch) => {
    const long = "é".repeat(100_000);
    scratch.write(
      "input",
      Buffer.concat([Buffer.from(`\ufeffa\r\n\n${long}\n`), Buffer.from("\xff\n\r\n\0b\r\nc", "latin1")]),
    );
    const words = [...command(target, "input"), "line", "line", "line", "line", "bytes", "all", "line", "bytes"];
    assertLines(
      await inShell(scratch, 'cat input | "$@"', words),
      ...['Ok("a")', 'Ok("")', `Ok("${long}")`, "Error(NotUtf8(<<255>>))", "Ok(<<13, 10, 0>>)", 'Ok("b\\r\\nc")'],
      ...["Error(EndOfInput)", "Ok(<<>>)"],
    );
  });

  test(`a prompt, and an answer in pieces ${target.name}`, async (scratch) => {
    const [program, ...args] = [...command(target, "input"), "first? ", "line", "line"];
    const child = start(program, args, { env: { XO_CACHE_DIR: scratch.path("cache") } });
    assert.equal(String(await once(child.stdout, "data")), "first? ");
    child.stdin.write(Buffer.from("one\ntw\xc3", "latin1"));
    assert.equal(String(await once(child.stdout, "data")), 'Ok("one")\n');
    child.stdin.end(Buffer.from([0xb6]));
    assert.equal(await text(child.stdout), 'Ok("twö")\n');
  });
}

test("input that cannot be read", async (scratch) => {
  assertLines(await inShell(scratch, '"$@" line < .', command(NATIVE, "input")), 'Error(Unreadable("EISDIR"))');
});

test("files on another host", async (scratch) => {
  await buildModule(scratch, "files");
  fs.mkdirSync(scratch.path("work"));
  const words = ["wasmer", "run", "--quiet", "--volume", "work:/granted", "out.wasm", "--", "/granted"];
  assertLines(await inScratch(scratch, words), "done");
});

test("a host that moves one byte at a time", async (scratch) => {
  scratch.write(
    "main.xo",
    `import xo/file
    let assert Ok(text) = file.read("data/from")
    assert file.write("./data/to", text <> "!") == Ok(Nil)
    assert file.read("main.xo") == Error(file.NoAccess)
    assert file.read("database") == Error(file.NoAccess)`,
  );
  scratch.write(
    "host.cjs",
    `const wasi = new (require("node:wasi").WASI)({ version: "preview1", preopens: { data: "data" } });
    const slowly = (call) => (descriptor, parts, count, done) => {
      if (descriptor > 2) new DataView(instance.exports.memory.buffer).setUint32(parts + 4, 1, true);
      return call(descriptor, parts, count, done);
    };
    const { fd_read, fd_write } = wasi.wasiImport;
    const calls = { ...wasi.wasiImport, fd_read: slowly(fd_read), fd_write: slowly(fd_write) };
    const compiled = new WebAssembly.Module(require("node:fs").readFileSync("out.wasm"));
    const instance = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: calls });
    process.exitCode = wasi.start(instance);`,
  );
  scratch.write("data/from", "in pieces, é");
  await scratch.build("main.xo");
  assertStatus(await inScratch(scratch, [process.execPath, "host.cjs"]), 0);
  assert.equal(scratch.read("data/to").toString(), "in pieces, é!");
});

test("a module imports only the calls that it reaches", async (scratch) => {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(await buildModule(scratch, "input")));
  const names = imports.map(({ name }) => name).sort();
  assert.deepEqual(names, ["args_get", "args_sizes_get", "fd_read", "fd_write", "proc_exit"]);
});
