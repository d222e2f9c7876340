// What is particular to `--gc`. tests/programs and tests/embedding run in that mode too.
import assert from "node:assert/strict";
import { assertOneError, assertPrints, HELLO, program } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";

const test = group("wasm/gc");

const SHAPES = `pub type Shape {
  Circle(radius: Float, next: Shape)
  Label(text: String, size: Int, next: Shape)
  End
}

const chain = Circle(1.5, Label("a", 7, End))

fn measure(shape: Shape, scale: fn(Float) -> Float) -> Float {
  case shape {
    Circle(radius, next) -> scale(radius) +. measure(next, scale)
    Label(next:, ..) -> measure(next, scale)
    End -> 0.0
  }
}

pub fn total(factor: Float) -> Float {
  measure(Circle(factor, chain), fn(size) { size *. factor })
}
`;

test("values have typed layouts, and constants are immutable globals", async (scratch) => {
  scratch.write("shapes.gleam", SHAPES.replace("pub type", "type"));
  const outcome = await scratch.xo(["ir", "--gc", "--no-simplify", "shapes.gleam"]);
  assertStatus(outcome, 0);
  const text = outcome.stdout;
  assert.match(text, /\(type \$Circle \(sub final \$\S*Shape \(struct \(field i32\) \(field f64\) \(field \(ref null/);
  assert.match(text, /\(array \(mut i8\)\)/);
  assert.match(text, /\(global \$Circle\S* \(ref null \$\S*Shape\) \(struct\.new \$Circle/);
  assert.match(text, /call_ref/);
  assert.doesNotMatch(text, /anyref|eqref|i31|call_indirect|memory\.grow|xo\/internal\/heap/);
});

const CYCLES = `import gleam/int
import gleam/io
import xo/array.{type Array}

type Node {
  Node(links: Array(Node), payload: Array(Int))
}

let mut total = 0
for round in 1..20_000 {
  let node = Node(array.from_list([]), array.new(4096, round))
  array.push(node.links, node)
  total = total + node.links[0].payload[round % 4096]
}
io.println(int.to_string(total))
`;

/** Runs `out.wasm` in a Node whose heap cannot grow past the limit. */
function runWithin(scratch: Scratch, megabytes: number) {
  return scratch.xo(["run", "out.wasm"], { env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
}

test("650 MB of cyclic garbage fits in a heap of 32", async (scratch) => {
  scratch.write("main.xo", CYCLES);
  await scratch.build("main.xo", "--gc");
  assertPrints(await runWithin(scratch, 32), "200010000\n");

  // The limit does bind: the same nodes do not fit if they are kept.
  const keeping = CYCLES.replace("let mut", "let kept = array.from_list([])\nlet mut");
  scratch.write("main.xo", keeping.replace("  array.push(", "  array.push(kept, node)\n  array.push("));
  await scratch.build("main.xo", "--gc");
  assert.notEqual((await runWithin(scratch, 32)).status, 0);
});

// If any of these copied what it had so far at each step, it would move terabytes and outlast the runner's limit.
test("appending and inserting are not quadratic", async (scratch) => {
  const body = `let text = int.range(0, 3_000_000, "", fn(text, _) { text <> "abc" })
  let tree = int.range(0, 1_000_000, string_tree.new(), fn(tree, _) { string_tree.append(tree, "abcd") })
  let bytes = int.range(0, 3_000_000, <<>>, fn(bytes, n) { <<bytes:bits, n:16>> })
  let table = int.range(0, 500_000, dict.new(), fn(table, n) { dict.insert(table, n, n) })
  [string.byte_size(text), string.byte_size(string_tree.to_string(tree)), bit_array.byte_size(bytes), dict.size(table)]
  |> string.inspect |> io.println`;
  const modules = ["bit_array", "dict", "int", "string", "string_tree"].map((name) => `gleam/${name}`);
  scratch.write("main.gleam", program(body, ...modules));
  assertPrints(await scratch.xo(["run", "--gc", "main.gleam"]), "[9000000, 4000000, 6000000, 500000]\n");
});

test("an engine without WasmGC is told which have it", async (scratch) => {
  const oldNode = process.env.XO_OLD_NODE ?? assert.fail("`./dev test` names a Node 20 in XO_OLD_NODE");
  const advice = "no WasmGC, which a module built with --gc needs: use Node 22";
  assertOneError(await scratch.xo(["run", "--gc", HELLO], { env: { XO_NODE: oldNode } }), 1, new RegExp(advice));
  assertPrints(await scratch.xo(["run", HELLO], { env: { XO_NODE: oldNode } }), "Hello, world!\n");

  scratch.write("shapes.gleam", SHAPES);
  assertStatus(await scratch.xo(["build", "--gc", "--js", "shapes.gleam"]), 0);
  const loading = await execute(oldNode, ["-e", 'import("./shapes.mjs").then((m) => m.default())'], {
    cwd: scratch.directory,
  });
  assertContains(loading.stderr, advice);
});
