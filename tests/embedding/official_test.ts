// Projects with FFI print what they do on the official JavaScript target.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertPrints } from "../commands/common.ts";
import { group, matrix } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";
import { IMPORTS } from "./official/imports.ts";
import { PATHS } from "./official/paths.ts";
import { writeProject } from "./official/project.ts";
import { VALUES } from "./official/values.ts";

const test = group("embedding/official");
const testWay = matrix("embedding/official");

for (const { name, files, output } of PATHS) {
  test(name, async (scratch) => {
    writeProject(scratch, files);
    assertPrints(await scratch.xo(["build", "--js", "--verify", "-o", "out/"]), "");
    for (const entry of scratch.list()) if (entry !== "out") fs.rmSync(scratch.path(entry), { recursive: true });
    // Whatever the directory around it says of `.js` files.
    scratch.write("package.json", '{ "type": "commonjs" }');
    const { status, stdout } = await execute("node", [scratch.path("out/app.mjs")]);
    assert.deepEqual({ status, stdout }, { status: 0, stdout: output });
  });
}

for (const { name, files, output } of [...IMPORTS, ...VALUES]) {
  for (const flags of [["-O0"], ["-O2", "--split"], ["-Oz", "--gc"]]) {
    testWay(name, `at ${flags.join(" ")}`, async (scratch) => {
      writeProject(scratch, files);
      assertPrints(await scratch.xo(["run", "--js", "--verify", ...flags]), output);
    });
  }
}
