// Runs every kind of test, for `./dev test [--all] [--update] [--times] [FILTER]`.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Scratch, type Test, tests } from "./harness.ts";
import { root } from "./process.ts";
import { addProgramTests } from "./programs.ts";
import { shareOf } from "./share.ts";
import { addSnapshotTests } from "./snapshots.ts";
import { addUnitTests } from "./unit.ts";

const LONGEST_REPORT = 3000;

async function passes(test: Test): Promise<boolean> {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "xo-test-"));
  try {
    await test.body(new Scratch(directory));
    return true;
  } catch (error) {
    const report = (error as Error).message.slice(0, LONGEST_REPORT).trimEnd();
    console.log(`FAIL ${test.name}\n${report.replace(/^/gm, "    ")}\n`);
    return false;
  } finally {
    fs.rmSync(directory, { recursive: true });
  }
}

const { values, positionals } = parseArgs({
  options: { all: { type: "boolean" }, update: { type: "boolean" }, times: { type: "boolean" } },
  allowPositionals: true,
});
const filter = positionals.join(" ");

await addUnitTests();
addSnapshotTests(values.update ?? false);
// These start most of the processes, and a fork costs more once the other tests have grown this one's heap.
addProgramTests();
for (const file of fs.globSync("*/*_test.ts", { cwd: path.join(root, "tests") }).sort()) await import(`../${file}`);

const share = shareOf(tests.flatMap((test) => test.cell ?? []));
const isWanted = ({ name, cell }: Test) => (filter ? name.includes(filter) : values.all || !cell || share.has(cell));
const wanted = tests.filter(isWanted);
const queue = wanted.values();
let passed = 0;
let failed = 0;
async function work(): Promise<void> {
  for (const test of queue) {
    const start = performance.now();
    if (await passes(test)) passed++;
    else failed++;
    if (values.times) console.log(`${((performance.now() - start) / 1000).toFixed(2)} s  ${test.name}`);
    if (process.stdout.isTTY) process.stdout.write(`${passed} passed\r`);
  }
}
await Promise.all(Array.from({ length: os.availableParallelism() }, work));

if (passed + failed === 0) console.log(`no test has "${filter}" in its name`);
if (!filter && !values.all) console.log(`--all runs ${tests.length - wanted.length} more`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = passed > 0 && failed === 0 ? 0 : 1;
