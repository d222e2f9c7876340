import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints, repeat } from "../commands/common.ts";
import { makeBatch } from "../fuzz/batch.ts";
import { source } from "../fuzz/generator/program.ts";
import { assertStatus, findCases, group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { buildWeb, COMMAND, sharedCompiler } from "../web/support.ts";

const test = group("format");

const UNTIDY = "pub fn main(){\n\t1+2 // sum\n}";
const TIDY = "pub fn main() {\n  1 + 2\n  // sum\n}\n";

const formatted = async (scratch: Scratch, input: string, name = "input.gleam") =>
  (await scratch.xo(["format", "--stdin", name], { input })).stdout;

for (const { name, cwd, entry, sibling } of findCases("tools/format")) {
  test(name, async (scratch) => {
    const text = await formatted(scratch, fs.readFileSync(path.join(cwd, entry), "utf8"), entry);
    if (process.argv.includes("--update")) fs.writeFileSync(sibling(".out"), text);
    assert.equal(text, fs.readFileSync(sibling(".out"), "utf8"));
    assertPrints(await scratch.xo(["format", "--check", "--stdin", entry], { input: text }), "");
  });
}

test("the layout is that of the release on PATH, or of --gleam", async (scratch) => {
  const input = fs.readFileSync(path.join(root, "tests/tools/format/gleam_releases.gleam"), "utf8");
  const print = async (...words: string[]) =>
    (await scratch.xo(["format", "--stdin", ...words], { input, env: { PATH: scratch.path("bin") } })).stdout;
  const [oldest, newest] = [await print(), await print("--gleam", "1.18")];
  assert.equal(oldest, await succeed("gleam", ["format", "--stdin"], { input }));
  assert.equal(newest, input);
  scratch.write("bin/gleam", "#!/bin/sh\necho gleam 1.20.1\n");
  fs.chmodSync(scratch.path("bin/gleam"), 0o755);
  assert.deepEqual([await print(), await print("--gleam", "1.14")], [newest, oldest]);
});

test("Gleam comes out as the official formatter writes it", async (scratch) => {
  const files = ["tools/format/gleam_forms.gleam", ...fs.globSync("bench/*.gleam", { cwd: path.join(root, "tests") })];
  for (const file of files) {
    // Without its indentation, and with as few lines as its comments allow.
    const input = fs.readFileSync(path.join(root, "tests", file), "utf8").replace(/([,([])\n +(?=[^ /])/g, "$1");
    assert.equal(await formatted(scratch, input), await succeed("gleam", ["format", "--stdin"], { input }), file);
  }
});

test("every program of the tests, and generated ones, settle at once", async (scratch) => {
  for (const folder of ["programs/run", "programs/panic", "bench"])
    fs.cpSync(path.join(root, "tests", folder), scratch.path(folder), { recursive: true });
  for (const dialect of ["gleam", "xo"] as const) {
    for (const { seed, code } of makeBatch(dialect, "examined", 0, 100).programs)
      scratch.write(`generated/p${seed}.${dialect}`, source(code));
  }
  // It reads its own output again, and fails if the syntax tree or a comment differs.
  assertPrints(await scratch.xo(["format"]), "");
  assertPrints(await scratch.xo(["format", "--check"]), "");
});

test("a formatted program prints the same", async (scratch) => {
  const read = (name: string) => fs.readFileSync(path.join(root, "tests/programs/run", name), "utf8");
  scratch.write("main.xo", await formatted(scratch, read("assignments.xo").replace(/\n +/g, "\n"), "main.xo"));
  assertPrints(await scratch.xo(["run", "--vm", "main.xo"]), read("assignments.out"));
});

test("a project's own files are formatted, and a broken one is left", async (scratch) => {
  const [own, others] = [
    ["src/a.gleam", "test/deep/b.xo", "src/build/c.gleam"],
    ["build/packages/p/src/p.gleam", ".hidden/d.gleam", "node_modules/e.gleam", "src/notes.txt"],
  ];
  for (const name of [...own, ...others]) scratch.write(name, UNTIDY);
  scratch.write("gleam.toml", 'name = "a"\n');
  scratch.write("src/broken.gleam", "pub fn main( {");
  fs.symlinkSync(".", scratch.path("src/loop"));
  fs.chmodSync(scratch.path(own[1]), 0o751);

  const checked = await scratch.xo(["format", "--check"], { cwd: scratch.path("test") });
  assertStatus(checked, 1);
  assert.equal(checked.stderr.match(/^error\[not-formatted\]/gm)?.length, own.length);
  assert.equal(scratch.read(own[0]).toString(), UNTIDY);

  assertOneError(await scratch.native(["format"]), 1, /syntax-error[^]*src\/broken\.gleam:1/);
  for (const name of own) assert.equal(scratch.read(name).toString(), TIDY);
  for (const name of others) assert.equal(scratch.read(name).toString(), UNTIDY);
  assert.equal(scratch.read("src/broken.gleam").toString(), "pub fn main( {");
  assert.equal(fs.statSync(scratch.path(own[1])).mode & 0o777, 0o751);
});

test("CRLF and a byte-order mark make no difference", async (scratch) => {
  assert.equal(await formatted(scratch, `\uFEFF${UNTIDY.replaceAll("\n", "\r\n")}`), TIDY);
});

test("bad input is named", async (scratch) => {
  assertOneError(await scratch.xo(["format", "absent.gleam"]), 1, /cannot read `absent\.gleam`/);
  assertOneError(await scratch.xo(["format", "notes.txt"]), 1, /not a \.gleam or \.xo file/);
  assertOneError(await scratch.xo(["format", "--stdin"], { input: "let x = 1" }), 1, /<stdin>:1/);
});

test("long and deep code takes no longer than its size", async (scratch) => {
  const long = repeat(100_000, (index) => String(index % 10), ", ");
  const deep = `${"f(".repeat(400)}1${")".repeat(400)}`;
  const text = await formatted(scratch, `fn f() {\n[${long},\n]\n${long.replaceAll(",", " +")}\n${deep}\n}`);
  assert.equal(text.match(/\d/g)?.length, 200_001);
});

test("the npm package counts graphemes as the native program does", async (scratch) => {
  const input = fs.readFileSync(path.join(root, "tests/tools/format/gleam_forms.gleam"), "utf8");
  const expected = await formatted(scratch, input);
  await buildWeb();
  assert.equal(await succeed(COMMAND, ["format", "--stdin"], { input }), expected);
  const compiler = await sharedCompiler();
  assert.equal((await compiler.format("src/a.gleam", input)).text, expected);
  const { ok, text, diagnostics } = await compiler.format("a.xo", "let = 1");
  assert.deepEqual([ok, text, diagnostics[0].range?.file], [false, "", "a.xo"]);
});
