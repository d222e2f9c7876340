// Each template, from nothing to a built program, with the tools that a test names.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { succeed } from "../runner/process.ts";

export const TEMPLATES = ["command", "library", "game", "server"];

/** It runs each command of the project's README that ends by itself, and whose tool it has. */
export async function tryTemplates(directory: string, tools: Record<string, string>): Promise<void> {
  for (const template of TEMPLATES) {
    const [maker] = Object.values(tools);
    const cwd = path.join(directory, `a_${template}`);
    await succeed(maker, ["new", cwd, "--template", template]);
    await succeed(maker, ["format", "--check"], { cwd });
    const readme = fs.readFileSync(path.join(cwd, "README.md"), "utf8");
    for (const [, tool, words, remark] of readme.matchAll(/^(xo-wasm|xo) (.*?) +# (.*)/gm)) {
      if (!tools[tool] || words.startsWith("run --")) continue;
      const printed = await succeed(tools[tool], words.split(" "), {
        cwd,
        env: { XO_CACHE_DIR: path.join(cwd, "cache") },
      });
      if (words === "test") assert.match(printed, /[12] passed, 0 failed/);
      if (words === "run") assert.equal(printed, "Hello, world!\n");
      for (const [product] of remark.matchAll(/\ba_\w+(\.wasm)?|build\/doc/g))
        assert.ok(fs.existsSync(path.join(cwd, product)), remark);
    }
  }
}
