import assert from "node:assert/strict";
import { group } from "../runner/harness.ts";
import { importBuilt } from "./support.ts";

const test = group("web/repl");

async function session() {
  const { createRepl } = await importBuilt<typeof import("../../web/src/node.ts")>("node.js");
  const printed = { 1: "", 2: "" };
  return { printed, repl: await createRepl((stream, text) => (printed[stream] += text)) };
}

test("answers entries, and runs each once", async () => {
  const { repl, printed } = await session();
  const files = { "tools.xo": "pub const cubes = [1 * 1 * 1, 2 * 2 * 2]" };
  assert.equal(repl.enter("import gleam/int\nimport gleam/io\nimport tools", files).text, "");
  assert.deepEqual(repl.enter('io.println("é")\nio.print_error("!")\nlet n = tools.cubes[1]'), {
    diagnostics: [],
    failure: "",
    text: "n = 8 : Int\n",
    exitStatus: null,
  });
  assert.equal(repl.enter("n + 1.0").diagnostics[0].range?.column, 5);
  assert.match(repl.enter("assert n == 9").failure, /^entry-4\.xo:1: assertion failed/);
  assert.equal(repl.enter("int.random(1) + n").text, "8 : Int\n");
  assert.deepEqual(printed, { 1: "é\n", 2: "!" });
  assert.equal(repl.enter("return 3").exitStatus, 3);
});

test("knows where an entry ends, and completes", async () => {
  const { repl } = await session();
  const texts = ["1 + 1", "1 +", "fn f() {\n  1", "fn f() {\n  1\n}", '"open\n', ""];
  assert.deepEqual(texts.map(repl.isComplete), [true, false, false, true, false, true]);
  repl.enter("import gleam/list");
  assert.deepEqual(repl.complete("1 + list.reve"), { typed: 4, words: ["reverse"] });
});

test("outlasts deep recursion and much garbage", async () => {
  const { repl } = await session();
  repl.enter("fn depth(n) { if n == 0 { 0 } else { 1 + depth(n - 1) } }\nlet mut kept = [0]");
  assert.equal(repl.enter("depth(1_000_000)").text, "1000000 : Int\n");
  assert.equal(
    repl.enter("for n in 1..1_000_000 { kept = [n, kept[0]] }\nkept").text,
    "[1000000, 999999] : List(Int)\n",
  );
});
