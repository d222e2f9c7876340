// The virtual machine in the package's command. tests/polyfills/system_test.ts tries what it asks of the system.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertOneError, assertPrints, GREETING, HELLO } from "../commands/common.ts";
import { assertLikeXo, VM_USES } from "../commands/vm_uses.ts";
import { tryTerminal } from "../native/terminal.ts";
import { command, inScratch, PACKAGE_VM } from "../polyfills/common.ts";
import { findCases, group, type Test } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";
import { buildWeb, COMMAND } from "./support.ts";

function test(name: string, body: Test["body"]): void {
  group("web/vm")(name, (scratch) => buildWeb().then(() => body(scratch)));
}

for (const use of VM_USES) test(`${use.name}, as in xo`, (scratch) => assertLikeXo(scratch, COMMAND, use));

test("a terminal has editing, completion, history and Ctrl-C", (scratch) => tryTerminal(scratch, COMMAND, "\t\t"));

test("programs print the same with addresses of 32 bits", async () => {
  const names = [
    "process_timers",
    "process_links",
    "decode_combinators",
    "dict_and_set_api",
    "bits_floats",
    "sized_numbers",
  ];
  const cases = findCases("programs/run").filter(({ name }) => names.includes(name));
  assert.equal(cases.length, names.length);
  for (const { cwd, entry, sibling } of cases)
    assertPrints(await execute(COMMAND, ["run", "--vm", entry], { cwd }), fs.readFileSync(sibling(".out"), "utf8"));
});

test("it runs only the bytecode files that it wrote", async (scratch) => {
  const xo = (...words: string[]) => execute(COMMAND, words, { cwd: scratch.directory });
  assertPrints(await xo("build", "--vm", HELLO), "");
  assertPrints(await xo("run", "hello.xob"), GREETING);
  assertPrints(await scratch.xo(["build", "--vm", HELLO]), "");
  assertOneError(await xo("run", "hello.xob"), 1, /another build of xo/);
});

test("a closed pipe and a full disk end a program as they do in xo", async (scratch) => {
  scratch.write("flood.xo", 'import gleam/io\nloop { io.println("again") }\n');
  for (const [sink, status] of Object.entries({ "| head -n 1": 141, "> /dev/full": 101 })) {
    const outcome = await scratch.shell(`'${COMMAND}' run --vm flood.xo ${sink}`);
    assert.equal(outcome.status, status);
    assert.deepEqual(outcome, await scratch.shell(`"$NATIVE" run --vm flood.xo ${sink}`));
  }
});

test("the offset from UTC follows a rule in TZ", async (scratch) => {
  assertPrints(await inScratch(scratch, command(PACKAGE_VM, "zones"), { env: { TZ: "<-0330>3:30" } }), "-12600\n");
});
