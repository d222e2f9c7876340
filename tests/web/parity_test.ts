// The Emscripten compiler against the native one, on every program of the suite.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import type { Options, Program } from "../../web/src/types.ts";
import { LONG_PROGRAMS } from "../commands/long_programs.ts";
import { type Case, findCases, group, Scratch } from "../runner/harness.ts";
import { compiler, execute, root } from "../runner/process.ts";
import { sharedCompiler } from "./support.ts";

const test = group("web/parity");

function programOf({ cwd, entry }: Pick<Case, "cwd" | "entry">, isAlone: boolean): Program {
  const names = isAlone ? [entry] : fs.globSync("**/*.*", { cwd });
  return { entry, files: Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(cwd, name))])) };
}

/** Both write the same files and give the same diagnostics. Says whether the build succeeded. */
async function compare(scratch: Scratch, cwd: string, program: Program, options: Options, flags: string[]) {
  const output = options.html || options.split ? "out" : "out.wasm";
  const native = await execute(compiler, ["build", program.entry, ...flags, "-o", scratch.path(output)], { cwd });
  const web = await (await sharedCompiler()).build(program, { ...options, output });
  assert.equal(web.diagnostics.map(({ rendered }) => `${rendered}\n`).join(""), native.stderr);
  assert.equal(web.ok, native.status === 0);
  const written = fs.globSync("**/*.*", { cwd: scratch.directory }).sort();
  assert.deepEqual(Object.keys(web.files).sort(), written);
  for (const name of written) assert.ok(scratch.read(name).equals(web.files[name]), `${name} differs`);
  return web.ok;
}

const EXPECTED_SUCCESS = { "programs/run": true, "programs/panic": true, "programs/reject": false, diagnostics: null };

for (const [folder, succeeds] of Object.entries(EXPECTED_SUCCESS)) {
  for (const each of findCases(folder)) {
    test(`${path.basename(folder)}/${each.name}`, async (scratch) => {
      const ok = await compare(scratch, each.cwd, programOf(each, !fs.existsSync(each.sibling(""))), {}, []);
      if (succeeds !== null) assert.equal(ok, succeeds);
    });
  }
}

const VARIANTS: [Options, string[]][] = [
  [{ optLevel: 2 }, ["-O2"]],
  [{ optLevel: "z", html: true }, ["-Oz", "--html"]],
  [{ optLevel: 1, js: true, debug: true }, ["-O1", "--js", "-g"]],
  [{ gc: true }, ["--gc"]],
  [{ gc: true, optLevel: 2, debug: true }, ["--gc", "-O2", "-g"]],
  [{ split: true, optLevel: 1 }, ["--split", "-O1"]],
  [
    { noTailCalls: true, overflow: "wrap", checkLeaks: true, verify: true, lib: true },
    ["--no-tail-calls", "--overflow", "wrap", "--check-leaks", "--verify", "--lib"],
  ],
];

test("a component", async (scratch) => {
  const server = { cwd: path.join(root, "examples/http"), entry: "server.gleam" };
  const options: Options = { component: true, optLevel: "z" };
  assert.ok(await compare(scratch, server.cwd, programOf(server, false), options, ["--component", "-Oz"]));
});

for (const [options, flags] of VARIANTS) {
  test(`snake ${flags.join(" ")}`, async (scratch) => {
    const snake = { cwd: path.join(root, "examples/snake"), entry: "snake.gleam" };
    assert.ok(await compare(scratch, snake.cwd, programOf(snake, false), options, flags));
  });
}

for (const { name, length, make } of LONG_PROGRAMS) {
  test(name, async (scratch) => {
    scratch.write("source/long.gleam", make(length).source);
    const long = { cwd: scratch.path("source"), entry: "long.gleam" };
    fs.mkdirSync(scratch.path("built"));
    assert.ok(await compare(new Scratch(scratch.path("built")), long.cwd, programOf(long, true), {}, []));
  });
}

test("wide, hidden and broken characters", async (scratch) => {
  const line = '  "漢字 é e\u0301 😀 \u202E \u0007 \u{10FFFF}" + 1';
  const broken = ["c080", "eda080", "f4908080", "e282", "80", "f8888080"].map((hex) => Buffer.from(hex, "hex"));
  for (const tail of [Buffer.alloc(0), ...broken]) {
    const text = Buffer.concat([Buffer.from(`pub fn main() {\n${line}\n}\n// `), tail]);
    scratch.write("main.gleam", text);
    const { diagnostics } = await (
      await sharedCompiler()
    ).check({ entry: "main.gleam", files: { "main.gleam": text } });
    assert.equal(`${diagnostics[0].rendered}\n`, (await scratch.xo(["check", "main.gleam"])).stderr);
  }
});

test("modules of the runtime that are generated, and loaded late", async (scratch) => {
  const source = `@external(erlang, "re", "run")
fn run(text: String, pattern: String) -> Nil

@external(erlang, "unicode", "characters_to_nfd_binary")
fn decompose(text: String) -> String

pub fn main() {
  run(decompose("é"), "\\\\p{Greek}")
}
`;
  scratch.write("source/main.gleam", source);
  const program = { cwd: scratch.path("source"), entry: "main.gleam" };
  fs.mkdirSync(scratch.path("built"));
  assert.ok(await compare(new Scratch(scratch.path("built")), program.cwd, programOf(program, true), {}, []));
});
