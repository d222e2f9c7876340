// A large command is compiled, and cached, in parts.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertPrints, repeat } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { execute, nativeCompiler } from "../runner/process.ts";

const test = group("native/parts");

const MODULES = 12;
const STEPS = 12;
const TOTAL = (MODULES * STEPS * (STEPS - 1)) / 2;

/** Its modules share a large constant, a small one, closures and the heap. */
function writeProject(scratch: Scratch, last = "io.println(int.to_string(total()))"): void {
  scratch.write("table.gleam", `pub const numbers = [${repeat(100, String, ", ")}]\npub const word = "part"\n`);
  for (let module = 0; module < MODULES; module++) {
    const step = (n: number) => `fn step${n}(extra) {
  let assert Ok(text) = list.last(list.map(list.take(table.numbers, ${n + 1}), fn(n) { #(table.word <> "${module}", n) }))
  text.1 + extra
}`;
    const run = `pub fn run() { list.fold([${repeat(STEPS, (n) => `step${n}`, ", ")}], 0, fn(sum, step) { step(sum) }) }`;
    scratch.write(`m${module}.gleam`, `import gleam/list\nimport table\n${repeat(STEPS, step)}\n${run}\n`);
  }
  const imports = `import gleam/int\nimport gleam/io\n${repeat(MODULES, (n) => `import m${n}`)}`;
  const total = `fn total() { ${repeat(MODULES, (n) => `m${n}.run()`, " + ")} }`;
  scratch.write("main.gleam", `${imports}\n${total}\npub fn main() {\n  ${last}\n}\n`);
}

const edit = (scratch: Scratch, file: string, from: string, to: string) =>
  scratch.write(file, scratch.read(file).toString().replace(from, to));

for (const level of ["-O0", "-O2"]) {
  test(`an edit at ${level} compiles few of them, and gives what a cold build does on one core`, async (scratch) => {
    writeProject(scratch);
    const entries = () => fs.readdirSync(scratch.path("cache")).length;
    const run = () => scratch.native(["run", level, "main.gleam"]);
    assertPrints(await run(), `${TOTAL}\n`);
    const cold = entries();
    assert.ok(cold > MODULES, `${cold} entries`);

    edit(
      scratch,
      "m0.gleam",
      "text.1 + extra",
      "let more = list.map([1], fn(n) { fn() { n } })\n  text.1 + extra + list.fold(more, 0, fn(_, get) { get() })",
    );
    assertPrints(await run(), `${TOTAL + 1}\n`);
    assert.ok(entries() - cold < cold / 2, `${entries() - cold} more than ${cold}`);

    edit(scratch, "table.gleam", "[0, 1,", "[0, 2,");
    assertPrints(await run(), `${TOTAL + 1 + MODULES}\n`);

    assertPrints(await scratch.native(["build", level, "main.gleam", "-o", "warm"]), "");
    const core = /Cpus_allowed_list:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))![1];
    const build = ["-c", core, nativeCompiler, "build", level, "main.gleam", "-o", "cold"];
    const env = { XO_CACHE_DIR: scratch.path("other") };
    assertStatus(await execute("taskset", build, { cwd: scratch.directory, env }), 0);
    assert.ok(scratch.read("warm").equals(scratch.read("cold")));
  });
}

test("a failure has its line after an edit moves it, in the JIT too", async (scratch) => {
  writeProject(scratch);
  edit(scratch, "m3.gleam", "numbers, 1)", "numbers, 0)");
  for (const line of [4, 5]) {
    for (const flags of [[], ["--jit"]]) {
      const outcome = await scratch.native(["run", "main.gleam", ...flags]);
      assertStatus(outcome, 101);
      assert.match(outcome.stderr, new RegExp(`^m3\\.gleam:${line}: `));
    }
    edit(scratch, "m3.gleam", "\n", "\n\n");
  }
});

test("each scheduler has its own variables in all of them", async (scratch) => {
  writeProject(
    scratch,
    `let sums = process.new_subject()
  ${repeat(4, () => "process.spawn(fn() { process.send(sums, total()) })")}
  io.println(int.to_string(${repeat(4, () => "process.receive_forever(sums)", " + ")}))`,
  );
  edit(scratch, "main.gleam", "import", "import gleam/erlang/process\nimport");
  const outcome = await scratch.native(["run", "main.gleam", "--check-leaks"], { env: { XO_SCHEDULERS: "3" } });
  assertPrints(outcome, `${4 * TOTAL}\n`);
});
