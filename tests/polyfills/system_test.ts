// Files, arguments, standard input and the rest of what a program asks of the system.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { WASI } from "node:wasi";
import { assertContains, assertStatus, group, type Test } from "../runner/harness.ts";
import { type Outcome, start } from "../runner/process.ts";
import {
  buildModule,
  command,
  inScratch,
  inShell,
  LINEAR,
  NATIVE,
  PACKAGE_VM,
  type Target,
  TARGETS,
} from "./common.ts";

const test = group("polyfills");

const BINDINGS = { ...LINEAR, name: "bindings", flags: ["--js"] };
const JIT = { ...NATIVE, name: "jit", flags: ["--jit"] };
const VMS = [{ ...NATIVE, name: "vm", flags: ["--vm"] }, PACKAGE_VM];

function testOn(target: Target, name: string, body: Test["body"]): void {
  test(`${name} ${target.name}`, async (scratch) => {
    await target.prepare?.();
    await body(scratch);
  });
}

function assertLines(outcome: Outcome, ...lines: string[]): void {
  assertStatus(outcome, 0);
  assert.deepEqual(outcome.stdout.split("\n"), [...lines, ""]);
}

/** Of an offset such as `-03:30:00`. */
function secondsIn(offset: string): number {
  const [hours, minutes, seconds] = offset.slice(1).split(":").map(Number);
  return (offset.startsWith("-") ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

/** What programs/zones.xo prints on a host that has only an environment and a clock. */
function offsetAt(compiled: WebAssembly.Module, TZ: string, seconds: number): number {
  const wasi = new WASI({ version: "preview1", env: { TZ } });
  const memory = () => Buffer.from((instance.exports.memory as WebAssembly.Memory).buffer);
  let printed = "";
  const calls = {
    ...wasi.wasiImport,
    clock_time_get(_clock: number, _precision: bigint, result: number): void {
      memory().writeBigInt64LE(BigInt(seconds) * 1_000_000_000n, result);
    },
    fd_write(_stream: number, parts: number, _count: number, result: number): void {
      const [start, size] = [memory().readUInt32LE(parts), memory().readUInt32LE(parts + 4)];
      printed = memory().toString("utf8", start, start + size);
      memory().writeUInt32LE(size + 1, result);
    },
  };
  const instance = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: calls });
  wasi.start(instance);
  return Number(printed);
}

for (const target of [...TARGETS, BINDINGS, JIT, ...VMS]) {
  testOn(target, "files", async (scratch) => {
    fs.mkdirSync(scratch.path("work"));
    assertLines(await inScratch(scratch, [...command(target, "files"), "work"]), "done");
    assert.deepEqual([...scratch.read("work/é")], [0, 255, 7]);
  });

  testOn(target, "surroundings", async (scratch) => {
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

for (const target of [...TARGETS, ...VMS]) {
  testOn(target, "access", async (scratch) => {
    const words = [...command(target, "access"), fs.realpathSync(scratch.directory)];
    const outcome = await inShell(scratch, 'echo piped | "$@" | cat', words);
    assertStatus(outcome, 0);
    assertLines(outcome, `inode ${fs.statSync(scratch.path("twin"), { bigint: true }).ino}`);
  });

  testOn(target, "a terminal, and bytes that are not UTF-8", async (scratch) => {
    const words = command(target, "surroundings");
    const script = `script -qec "stty rows 31 cols 97; GREETING=$'a\\351' $(printf '%q ' "$@") \ufffd" /dev/null`;
    const { stdout } = await inShell(scratch, `SHELL=bash ${script}`, words);
    assertContains(stdout, '["\ufffd"]\r\nOk("aé")\r\nOk(#(31, 97))');
    const trace = VMS.includes(target) ? "  at surroundings.statements (surroundings.xo:15)\n" : "";
    const stderr = `error: an argument of the program is not UTF-8\n${trace}`;
    assert.deepEqual(await inShell(scratch, `"$@" $'a\\377'`, words), { status: 101, stdout: "", stderr });
  });

  testOn(target, "standard input", async (scratch) => {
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

  testOn(target, "a prompt, and an answer in pieces", async (scratch) => {
    const [program, ...args] = [...command(target, "input"), "first? ", "line", "line"];
    const child = start(program, args, { env: { XO_CACHE_DIR: scratch.path("cache") } });
    assert.equal(String(await once(child.stdout, "data")), "first? ");
    child.stdin.write(Buffer.from("one\ntw\xc3", "latin1"));
    assert.equal(String(await once(child.stdout, "data")), 'Ok("one")\n');
    child.stdin.end(Buffer.from([0xb6]));
    assert.equal(await text(child.stdout), 'Ok("twö")\n');
  });
}

for (const target of [...TARGETS, ...VMS]) {
  testOn(target, "odd paths", async (scratch) => {
    fs.mkdirSync(scratch.path("work"));
    assertLines(await inScratch(scratch, [...command(target, "paths"), "work", "whole"]), "done");
  });

  testOn(target, "get_line", async (scratch) => {
    const script = `printf '\\357\\273\\277a\\r\\n\\nb\\351\\nc\\r' | "$@"`;
    const words = command(target, "lines");
    const outcome = await inShell(scratch, script, words);
    assertLines(outcome, "[\ufeffa", "][", "][bé", "][c\r]Eof");
    assert.match((await inShell(scratch, '"$@" < .', words)).stdout, /^Error\(E\w+\)\n$/);
  });
}

test("odd paths on another host", async (scratch) => {
  await buildModule(scratch, "paths");
  fs.mkdirSync(scratch.path("work"));
  const words = ["wasmer", "run", "--quiet", "--volume", "work:/granted", "out.wasm", "--", "/granted", "part"];
  assertLines(await inScratch(scratch, words), "done");
});

test("a name that is not UTF-8 is not passed over by xo/file", async (scratch) => {
  scratch.write("main.xo", 'import xo/file\nassert file.list_directory(".") == Error(file.NotUtf8)');
  assertStatus(await scratch.shell(`touch $'caf\\351' && "$XO" run main.xo`), 0);
});

test("a zone's rule gives what the C library makes of it, all through a year", async (scratch) => {
  await buildModule(scratch, "zones");
  const rules = [
    ...["IST-5:30", "GMT+3", "<-0330>3:30:15", "CET-1CEST,M3.5.0,M10.5.0/3", "AEST-10AEDT,M10.1.0,M4.1.0/3"],
    ...["AAA3BBB1:30,J60/0,300/-2", "IST-2IDT,M3.4.4/26,M10.5.0"],
  ];
  const times = Array.from({ length: 366 * 24 }, (_, hour) => Date.UTC(2028, 0, 1, hour) / 1000);
  scratch.write("times", times.map((time) => `@${time}\n`).join(""));
  const compiled = new WebAssembly.Module(scratch.read("out.wasm"));
  for (const TZ of rules) {
    const { stdout } = await inScratch(scratch, ["date", "-f", "times", "+%::z"], { env: { TZ } });
    const offsets = stdout.trim().split("\n").map(secondsIn);
    // Only the hours on each side of a change are worth an instance.
    const telling = times.keys().filter((at) => offsets[at] !== offsets[at - 1] || offsets[at] !== offsets[at + 1]);
    for (const at of telling) assert.equal(offsetAt(compiled, TZ, times[at]), offsets[at], `${TZ} at ${times[at]}`);
  }
});

test("run finds a zone by its name, or in a file", async (scratch) => {
  await buildModule(scratch, "zones");
  // With no changes and one type, so that only the rule at its end counts.
  const block = Buffer.concat([
    Buffer.from("TZif2"),
    Buffer.alloc(31),
    Buffer.from([0, 0, 0, 1, 0, 0, 0, 1]),
    Buffer.alloc(7),
  ]);
  scratch.write("zones/Own", Buffer.concat([block, block, Buffer.from("\nOWN-1:15\n")]));
  const zones = {
    ":Asia/Tokyo": 32_400,
    "Etc/GMT+5": -18_000,
    "UTC+3": -10_800,
    "": 0,
    [scratch.path("zones/Own")]: 4500,
  };
  for (const [TZ, offset] of Object.entries(zones))
    assertLines(await scratch.xo(["run", "out.wasm"], { env: { TZ } }), `${offset}`);
  assertLines(await scratch.xo(["run", "out.wasm"], { env: { TZ: "Own", TZDIR: "zones" } }), "4500");
});

test("the bindings know the offset from UTC without a grant", async (scratch) => {
  await buildModule(scratch, "zones", "--js");
  assertLines(await inScratch(scratch, [process.execPath, "out.mjs"], { env: { TZ: "Asia/Tokyo" } }), "32400");
});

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
  assert.deepEqual(names, ["args_get", "args_sizes_get", "fd_read", "fd_write", "poll_oneoff", "proc_exit"]);
});
