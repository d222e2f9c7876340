// `--check-leaks` guards every program test, so it must be seen to fail.
import assert from "node:assert/strict";
import { assertStatus, group } from "../runner/harness.ts";
import { assertPrints } from "./common.ts";

const test = group("commands/leaks");

/** Each stores `target` in a mutable place that `node` refers to, which is a cycle if `target` is `node`. */
const PLACES: Record<string, (target: string) => string> = {
  "an array": (target) => `import gleam/io
import xo/array.{type Array}

type Node { Node(links: Array(Node)) }

fn link() {
  let node = Node(array.from_list([]))
  let other = Node(array.from_list([]))
  array.push(node.links, ${target})
  array.length(node.links) + array.length(other.links)
}

if link() == 1 { io.println("linked") }
`,
  "a captured variable": (target) => `import gleam/io

fn link() {
  let mut next = fn(n) { n }
  let other = fn(n) { n + 1 }
  let node = fn(n) { if n > 0 { n } else { next(n + 1) } }
  next = ${target}
  other(node(0))
}

if link() > 1 { io.println("linked") }
`,
};

for (const [place, source] of Object.entries(PLACES)) {
  for (const level of ["-O0", "-O2"]) {
    test(`a cycle through ${place} is a leak at ${level}`, async (scratch) => {
      scratch.write("cycle.xo", source("node"));
      scratch.write("chain.xo", source("other"));
      assertPrints(await scratch.xo(["run", "chain.xo", level, "--check-leaks"]), "linked\n");
      assertPrints(await scratch.xo(["run", "cycle.xo", level]), "linked\n");

      const outcome = await scratch.xo(["run", "cycle.xo", level, "--check-leaks"]);
      assertStatus(outcome, 101);
      assert.equal(outcome.stdout, "linked\n");
      assert.match(outcome.stderr, /memory leak/);
    });
  }
}
