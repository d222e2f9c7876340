// The package as its users get it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { GREETING, HELLO } from "../commands/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { tryTemplates } from "../tools/templates.ts";
import { buildWeb, runSlow } from "./support.ts";

const test = group("web/install");

const USER = `import { createCompiler, type Built } from "xo-wasm";
const compiler = await createCompiler();
const files = { "one.gleam": "pub const one = 1" };
const built: Built = await compiler.build({ files, entry: "one.gleam" }, { optLevel: "z" });
// @ts-expect-error There is no such level.
void (() => compiler.check({ files, entry: "one.gleam" }, { optLevel: 4 }));
const { instance } = await WebAssembly.instantiate(built.files["one.wasm"]);
console.log(String((instance.exports.one as WebAssembly.Global).value));
`;

async function installAndUse(scratch: Scratch, source: string): Promise<void> {
  scratch.write("project/package.json", '{ "type": "module" }');
  scratch.write("project/user.ts", USER);
  const cwd = scratch.path("project");
  await runSlow("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], cwd);
  assert.equal(await succeed(path.join(cwd, "node_modules/.bin/xo-wasm"), ["run", HELLO], { cwd }), GREETING);
  await succeed(path.join(root, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "user.ts"], { cwd });
  assert.equal(await succeed(process.execPath, ["user.js"], { cwd }), "1\n");

  const { version } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8")) as { version: string };
  assert.equal((await scratch.xo(["--version"])).stdout, `xo-wasm ${version}\n`);
}

test("from the tarball", async (scratch) => {
  await buildWeb();
  const name = await runSlow("npm", ["pack", "--ignore-scripts", "--pack-destination", scratch.directory]);
  await installAndUse(scratch, scratch.path(name.trim()));
  await tryTemplates(scratch.path("empty"), { "xo-wasm": scratch.path("project/node_modules/.bin/xo-wasm") });
  assert.ok(fs.existsSync(scratch.path("project/node_modules/xo-wasm/packages/xo/src/xo/array.gleam")));
});

test("from a git URL", async (scratch) => {
  // That fills ccache for the clone's build.
  await buildWeb();
  // The repository holds the files as they are now, committed or not.
  const repository = scratch.path("xo.git");
  await succeed("git", ["init", "--quiet", "--bare", repository]);
  const git = ["--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@localhost"];
  await succeed("git", [...git, "add", "--all"], { cwd: root });
  await succeed("git", [...git, "commit", "--quiet", "--message", "Snapshot"], { cwd: root });
  await installAndUse(scratch, `git+file://${repository}`);
});
