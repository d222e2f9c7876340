import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import type { Program, Stage } from "../../web/src/types.ts";
import { ILL_TYPED } from "../commands/common.ts";
import { assertContains, group } from "../runner/harness.ts";
import { PACKAGE, sharedCompiler } from "./support.ts";

const test = group("web/api");

const single = (text: string): Program => ({ entry: "main.gleam", files: { "main.gleam": text } });

const MATHS: Program = {
  entry: "app/main.gleam",
  searchPath: ["vendor"],
  files: {
    "app/main.gleam":
      'import gleam/int\nimport maths/double\n\npub fn f(n) { #("😀", double.double(n)).1 |> int.negate }\n',
    "vendor/maths/double.xo": "/// Twice as much.\npub fn double(n) { n * 2 }\n",
  },
};

test("builds a library from several directories", async () => {
  const { ok, files, timings } = await (await sharedCompiler()).build(MATHS);
  assert.ok(ok);
  assert.deepEqual(Object.keys(files), ["main.wasm"]);
  const { instance } = await WebAssembly.instantiate(files["main.wasm"]);
  assert.equal((instance.exports.f as (n: bigint) => bigint)(21n), -42n);
  assert.equal(timings.at(-1)?.phase, "total");
});

test("builds a project, or one module of it", async () => {
  const files = {
    "gleam.toml": 'name = "app"',
    "src/app.gleam": "import app/other\npub const n = other.n",
    "src/app/other.gleam": "pub const n = 1",
  };
  const compiler = await sharedCompiler();
  const outputs = async (options: object) => Object.keys((await compiler.build({ entry: ".", files }, options)).files);
  assert.deepEqual([await outputs({}), await outputs({ module: "app/other" })], [["app.wasm"], ["other.wasm"]]);
});

test("gives an error as data", async () => {
  const { ok, files, diagnostics } = await (await sharedCompiler()).build(single(ILL_TYPED));
  assert.deepEqual([ok, files, diagnostics.length, diagnostics[0].severity], [false, {}, 1, "error"]);
  assert.deepEqual(diagnostics[0].range, { file: "main.gleam", line: 2, column: 7, endLine: 2, endColumn: 12 });
});

test("prints each stage as the command does", async (scratch) => {
  const stages: Stage[] = [
    "tokens",
    "ast",
    "typed",
    "interface",
    "core",
    "mono",
    "closed",
    "mir",
    "counted",
    "lowered",
    "wat",
  ];
  const text = 'pub fn main() { echo #(-1.2345678901234567e20, 0.1, 1.0e-300, <<"é":utf16>>) }';
  scratch.write("main.gleam", text);
  for (const stage of stages) {
    const printed = await (await sharedCompiler()).print(single(text), stage);
    assert.equal(printed.text, (await scratch.xo(["ir", "--stage", stage, "main.gleam"])).stdout, stage);
  }
  const typed = await (await sharedCompiler()).print(single(text), "typed", { json: true });
  assert.equal((JSON.parse(typed.text) as { module: string }).module, "main");
  const collected = await (await sharedCompiler()).print(single(text), "wat", { gc: true });
  assert.equal(collected.text, (await scratch.xo(["ir", "--gc", "main.gleam"])).stdout);
});

test("has every option of the command line", async (scratch) => {
  await sharedCompiler();
  const declared = fs.readFileSync(path.join(PACKAGE, "types.d.ts"), "utf8");
  const help = (await scratch.xo(["build", "--help"])).stdout;
  const flags = Array.from(help.matchAll(/^ +(--?[\w-]+)/gm), ([, flag]) => flag);
  assertContains(flags.join(" "), "--no-tail-calls");
  // The API's results are data, and it runs no programs.
  const ofCommand = ["-h", "--message-format", "--color", "--vm", "--watch"];
  for (const flag of flags) if (!ofCommand.includes(flag)) assertContains(declared, `\`${flag}\``);
});

test("answers an editor's questions", async () => {
  const compiler = await sharedCompiler();
  const at = (column: number) => ({ file: "app/main.gleam", line: 4, column });
  assert.deepEqual(await compiler.hover(MATHS, at(30)), {
    range: { ...at(29), endLine: 4, endColumn: 35 },
    signature: "fn double(n: Int) -> Int",
    documentation: "Twice as much.",
  });
  assert.deepEqual(await compiler.definition(MATHS, at(30)), {
    range: { file: "vendor/maths/double.xo", line: 2, column: 8, endLine: 2, endColumn: 14 },
  });
  assertContains((await compiler.definition(MATHS, at(52)))?.librarySource ?? "", "pub fn negate(");
  assert.equal(await compiler.hover(MATHS, { file: "absent.gleam", line: 1, column: 1 }), null);
  assert.deepEqual(await compiler.completions(MATHS, at(31)), {
    column: 29,
    items: [
      { name: "double", kind: "function", signature: "fn double(n: Int) -> Int", documentation: "Twice as much." },
    ],
  });
  const modules = await compiler.completions(MATHS, { file: "app/main.gleam", line: 2, column: 8 });
  assert.equal(modules.items[0].name, "maths/double");
});

test("answers questions about a project's packages", async () => {
  const compiler = await sharedCompiler();
  const files = {
    "gleam.toml": 'name = "app"\ndependencies.maths = "1.0.0"\n',
    "src/app.gleam": "import maths\npub fn main() { maths.double(1) }\n",
    "build/packages/maths/gleam.toml": 'name = "maths"\n',
    "build/packages/maths/src/maths.gleam": "pub fn double(n) { n * 2 }\n",
  };
  const at = (line: number, column: number) => ({ file: "src/app.gleam", line, column });
  for (const entry of [".", "src/app.gleam"]) {
    const program = { entry, files };
    assert.equal((await compiler.hover(program, at(2, 24)))?.signature, "fn double(n: Int) -> Int");
    assert.equal((await compiler.definition(program, at(2, 24)))?.range.file, "build/packages/maths/src/maths.gleam");
    assert.equal((await compiler.completions(program, at(2, 24))).items[0].name, "double");
    const modules = (await compiler.completions(program, at(1, 8))).items.map(({ name }) => name);
    assert.deepEqual(
      modules.filter((name) => name.includes("maths")),
      ["maths"],
    );
  }
});

test("refuses bad requests, and goes on working", async () => {
  const compiler = await sharedCompiler();
  const valid = single("pub fn main() { Nil }");
  const codes = async (program: Program, options = {}) =>
    (await compiler.check(program, options)).diagnostics.map(({ code, message }) => `${code}: ${message}`);
  assert.deepEqual(await codes(valid, { fast: true }), ["usage: unknown option `--fast`"]);
  assert.deepEqual(await codes(valid, { optLevel: 9 }), ["usage: `-O,--opt-level` takes one of 0|1|2|3|z, not `9`"]);
  assert.match((await codes({ ...valid, entry: "other.gleam" }))[0], /^unreadable-file: .*other\.gleam/);
  for (const name of ["../up.gleam", "/root.gleam", "main.gleam/inside.gleam"]) {
    await assert.rejects(compiler.check({ ...valid, files: { ...valid.files, [name]: "" } }), TypeError);
  }
  assert.deepEqual(await codes(valid), []);
});

test("keeps concurrent calls and their files apart", async () => {
  const compiler = await sharedCompiler();
  const importing = single("import other\npub const n = other.n\n");
  const complete = { ...importing, files: { ...importing.files, "other.gleam": "pub const n = 1" } };
  const results = await Promise.all([
    compiler.build(complete, { optLevel: 2 }),
    compiler.build(importing),
    compiler.check(complete),
  ]);
  assert.deepEqual(
    results.map(({ ok }) => ok),
    [true, false, true],
  );
});

test("compiles the deepest nesting that the language allows", async () => {
  const nested = (depth: number) => single(`pub fn f(n) { ${"{ n + ".repeat(depth)}1${" }".repeat(depth)} }`);
  const compiler = await sharedCompiler();
  assert.deepEqual((await compiler.build(nested(490))).diagnostics, []);
  assert.equal((await compiler.build(nested(100_000))).diagnostics[0].code, "nesting-too-deep");
});
