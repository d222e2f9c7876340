// `xo-wasm` has the virtual machine of `xo`, which tests/native/ tries in full.
import assert from "node:assert/strict";
import { tryTerminal } from "../native/terminal.ts";
import { group } from "../runner/harness.ts";
import { compiler, succeed } from "../runner/process.ts";
import { assertOneError, assertPrints, GREETING, HELLO } from "./common.ts";
import { assertLikeXo, VM_USES } from "./vm_uses.ts";

const test = group("commands/vm");

for (const use of VM_USES) test(`${use.name}, as in xo`, (scratch) => assertLikeXo(scratch, compiler, use));

test("a terminal has editing, completion, history and Ctrl-C", (scratch) => tryTerminal(scratch, compiler));

test("it needs no Node, and runs the bytecode files that it writes", async (scratch) => {
  const env = { XO_NODE: "./absent" };
  assertPrints(await scratch.xo(["run", "--vm", HELLO], { env }), GREETING);
  assertPrints(await scratch.xo(["build", "--vm", HELLO]), "");
  assert.deepEqual(scratch.list(), ["hello.xob"]);
  assertPrints(await scratch.xo(["run", "hello.xob"], { env }), GREETING);
  assertOneError(await scratch.native(["run", "hello.xob"]), 1, /another build of xo/);
});

test("what is for WebAssembly is refused", async (scratch) => {
  for (const flag of ["--js", "--html", "--gc", "--split", "--no-tail-calls"])
    assertOneError(await scratch.xo(["run", "--vm", flag, HELLO]), 2, /bytecode is not WebAssembly/);
  await scratch.build(HELLO);
  assertOneError(await scratch.xo(["run", "--vm", "out.wasm"]), 2, /bytecode is not WebAssembly/);
});

test("other commands do not wait for the line editor's libraries to load", async () => {
  const libraries = await succeed("ldd", [compiler]);
  assert.match(libraries, /libbinaryen/);
  assert.doesNotMatch(libraries, /libedit|libtinfo|libncurses|libLLVM/);
});
