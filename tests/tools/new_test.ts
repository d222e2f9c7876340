import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { stubsOf } from "./stubs.ts";

const test = group("new");

const PACKAGE = path.join(root, "packages/xo");

/** Only as much of the two packages as the templates and xo's modules name, since tests download nothing. */
const STAND_INS = {
  "gleam_stdlib/src/gleam/dynamic.gleam": "pub type Dynamic\n",
  "gleam_stdlib/src/gleam/option.gleam": "pub type Option(a) {\n  Some(a)\n  None\n}\n",
  "gleam_stdlib/src/gleam/io.gleam": "pub fn println(_: String) -> Nil {\n  Nil\n}\n",
  "gleam_stdlib/src/gleam/list.gleam": "pub fn count(_: List(a), _: fn(a) -> Bool) -> Int {\n  0\n}\n",
  "gleam_stdlib/src/gleam/string.gleam": "pub fn split(_: String, _: String) -> List(String) {\n  []\n}\n",
  "gleeunit/src/gleeunit.gleam": "pub fn main() -> Nil {\n  Nil\n}\n",
};

async function checkOfficially(scratch: Scratch, project: string, dependency = ""): Promise<void> {
  for (const [file, text] of Object.entries(STAND_INS)) {
    const [name] = file.split("/");
    scratch.write(file, text);
    scratch.write(`${name}/gleam.toml`, `name = "${name}"\nversion = "1.0.0"\n`);
  }
  const config = scratch.read(`${project}/gleam.toml`).toString();
  const local = config.replace(/^(gleam_stdlib|gleeunit) = .*/gm, '$1 = { path = "../$1" }');
  scratch.write(`${project}/gleam.toml`, local.replace("[dependencies]\n", `$&${dependency}\n`));
  const cwd = scratch.path(project);
  for (const target of ["erlang", "javascript"]) await succeed("gleam", ["check", "--target", target], { cwd });
  await succeed("gleam", ["format", "--check", "src", "test"], { cwd });
}

for (const template of ["command", "library"]) {
  test(`the ${template} is a project for the official tools too`, async (scratch) => {
    assertStatus(await scratch.xo(["new", "app", "-t", template]), 0);
    await checkOfficially(scratch, "app");
  });
}

test("a name is taken from the directory, or given", async (scratch) => {
  fs.mkdirSync(scratch.path("here"));
  assertStatus(await scratch.native(["new", "."], { cwd: scratch.path("here") }), 0);
  assertStatus(await scratch.xo(["new", "My App/", "--name", "zebra", "-t", "server"]), 0);
  assert.deepEqual(fs.readdirSync(scratch.path("here/src")), ["here.gleam"]);
  assertPrints(await scratch.xo(["format", "--check", "My App"]), "");
  assertPrints(await scratch.xo(["check", "My App"]), "");
});

test("a bad name is refused, and nothing is overwritten", async (scratch) => {
  for (const name of ["My-App", "case", "gleam", "gleam_stdlib", "gleeunit", "xo"])
    assertOneError(await scratch.xo(["new", name]), 2, /cannot be the name of a project[^]*--name/);
  scratch.write("app/README.md", "mine");
  assertOneError(await scratch.xo(["new", "app"]), 1, /`app\/README\.md` exists already/);
  assert.deepEqual([scratch.list(), fs.readdirSync(scratch.path("app"))], [["app"], ["README.md"]]);
});

test("the package for the official tools has the declarations of each xo/ module", async (scratch) => {
  for (const [file, text] of stubsOf(path.join(root, "runtime"))) scratch.write(file, text);
  assertPrints(await scratch.xo(["format"]), "");
  if (process.argv.includes("--update")) {
    fs.rmSync(path.join(PACKAGE, "src"), { recursive: true, force: true });
    fs.cpSync(scratch.directory, path.join(PACKAGE, "src"), { recursive: true });
  }
  await succeed("diff", ["-r", scratch.directory, path.join(PACKAGE, "src")]);
});

for (const name of ["xo", "xo_game"]) {
  test(`with packages/${name}, the official tools and xo check the same code`, async (scratch) => {
    await scratch.xo(["new", "app"]);
    const modules = fs
      .globSync("xo/**/*.gleam", { cwd: path.join(PACKAGE, "src") })
      .map((file) => file.replace(".gleam", ""));
    const imports = modules
      .sort()
      .map((module) => `import ${module}${/array|process|game/.test(module) ? "" : " as _"}\n`);
    const body = "pub fn main() -> Float {\n  let _ = array.from_list(process.arguments())\n  game.sin(game.pi)\n}\n";
    scratch.write("app/src/uses.gleam", `${imports.join("")}\n${body}`);
    await checkOfficially(scratch, "app", `${name} = { path = ${JSON.stringify(path.join(root, "packages", name))} }`);
    assertPrints(await scratch.xo(["run", "app", "-m", "uses"]), "");
  });
}
