// The cases of tests/diagnostics: sources, with exactly what the compiler says about them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertStatus, findCases, group } from "./harness.ts";
import { compiler, execute } from "./process.ts";

export function addSnapshotTests(update: boolean): void {
  const test = group("diagnostics");
  for (const source of findCases("diagnostics")) {
    test(source.name, async (scratch) => {
      const command = source.firstLine.startsWith("// build") ? ["build", "-o", scratch.path("out.wasm")] : ["check"];
      const outcome = await execute(compiler, [...command, source.entry], { cwd: source.cwd });
      assertStatus(outcome, /^error\[/m.test(outcome.stderr) ? 1 : 0);
      assert.notEqual(outcome.stderr, "", "the case has no diagnostic");
      if (update) fs.writeFileSync(source.sibling(".err"), outcome.stderr);
      assert.equal(outcome.stderr, fs.readFileSync(source.sibling(".err"), "utf8"));
    });
  }
}
