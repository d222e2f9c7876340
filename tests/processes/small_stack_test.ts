// `--small-stack`, on the stack that Node has by default.
import assert from "node:assert/strict";
import { assertPrints, HELLO, program } from "../commands/common.ts";
import { library } from "../embedding/common.ts";
import { group, matrix } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";
import { PLAIN_HOST } from "../runner/programs.ts";

const test = group("processes/small-stack");
const inEachMode = matrix("processes/small-stack");

const DEEP = `
fn sum(numbers: List(Int)) -> Int { case numbers { [] -> 0  [x, ..rest] -> x + sum(rest) } }
type Tree { Leaf  Node(List(Tree)) }
fn depth(tree: Tree) -> Int { case tree { Leaf -> 0  Node(trees) -> 1 + list.fold(list.map(trees, depth), 0, int.max) } }
fn fall(left: Int, held: String) -> String { case left { 0 -> panic as held  _ -> fall(left - 1, int.to_string(left)) <> held } }
`;

const BODY = `io.println(int.to_string(sum(int.range(1_000_000, 0, [], list.prepend))))
  io.println(int.to_string(depth(int.range(0, 200_000, Leaf, fn(tree, _) { Node([tree]) }))))
  io.println(int.to_string(list.fold_right(list.repeat(1, 500_000), 0, int.add)))
  let assert Error(caught) = failure.rescue(fn() { fall(100_000, "") })
  io.println(failure.to_string(caught))`;

for (const way of ["-O0", "-O2", "-Oz", "-O0 --gc", "-O2 --gc"]) {
  const flags = ["--small-stack", ...way.split(" ")];
  for (const [name, start] of Object.entries({
    alone: "",
    "beside a process": "process.spawn(process.sleep_forever)\n  ",
  })) {
    inEachMode(`deep recursion goes on in the heap, ${name}`, way, async (scratch) => {
      scratch.write(
        "main.gleam",
        program(start + BODY, "gleam/int", "gleam/list", "xo/failure", "gleam/erlang/process") + DEEP,
      );
      await scratch.build("--verify", "--check-leaks", ...flags, "main.gleam");
      const outcome = await execute(process.execPath, ["--no-warnings", PLAIN_HOST, scratch.path("out.wasm")]);
      assertPrints(outcome, "500000500000\n200000\n500000\nmain.gleam:" + (start ? 19 : 18) + ": panic: 1\n");
    });
  }

  inEachMode("a library's deep call gives its result, and an endless one fails", way, async (scratch) => {
    const source = `pub fn sum(numbers: List(Int)) -> Int { case numbers { [] -> 0  [x, ..rest] -> x + sum(rest) } }
pub fn endless(n: Int) -> Int { 1 + endless(n + 1) % n }`;
    const logic = await library(scratch, source, flags);
    assert.equal(logic.sum(new Array(1_000_000).fill(2)), 2_000_000);
    assert.throws(() => logic.endless(0), RangeError);
    assert.equal(logic.sum(new Array(100_000).fill(1)), 100_000);
  });
}

test("a program without recursion is the same", async (scratch) => {
  assert.deepEqual(await scratch.build("-Oz", "--small-stack", HELLO), await scratch.build("-Oz", HELLO));
});
