// Every type crosses in each direction unchanged, and Gleam sees the value that was meant.
import assert from "node:assert/strict";
import { matrix } from "../runner/harness.ts";
import { library, MODES } from "./common.ts";
import { DECLARATIONS, KINDS } from "./values.ts";

const test = matrix("embedding/round trip");

const SAMPLES = 100;
const DEPTH = 200_000;

const IMPORTS = `import gleam/dict.{type Dict}
import gleam/option.{type Option}
`;

const ALL_TYPES = `${IMPORTS}import gleam/set.{type Set}
import gleam/string
import gleam/string_tree.{type StringTree}
${DECLARATIONS}
@external(wasm, "host", "relay")
fn relay(before: String, value: a, after: Int) -> a
${KINDS.map(
  ({ type }, index) => `
pub fn same_${index}(value: ${type}) -> ${type} { value }
pub fn show_${index}(value: ${type}) -> String { string.inspect(value) }
pub fn relay_${index}(value: ${type}) -> ${type} { relay("before", value, 7) }
pub fn call_${index}(with: fn(${type}) -> ${type}) -> fn(${type}) -> ${type} { fn(value) { with(value) } }
`,
).join("")}`;

const DEEP = `${IMPORTS}${DECLARATIONS}
pub fn numbers(value: List(Int)) { value }
pub fn chain(value: Chain) { value }
pub fn tree(value: Tree(Int)) { value }
pub fn json(value: Json) { value }
`;

type Link = Record<string, unknown>;

function nest(innermost: unknown, wrap: (inner: unknown, level: number) => unknown): unknown {
  let value = innermost;
  for (let level = 1; level <= DEPTH; level++) value = wrap(value, level);
  return value;
}

/** Follows `inner` for as long as each level has its number, and gives what is left. */
function unnest(value: unknown, inner: (link: Link) => unknown, level?: (link: Link) => unknown): unknown {
  for (let expected = DEPTH; expected > 0; expected--) {
    if (level) assert.equal(level(value as Link), expected);
    value = inner(value as Link);
  }
  return value;
}

for (const flags of MODES) {
  const at = `at ${flags.join(" ")}`;
  test("every type", at, async (scratch) => {
    const seen: unknown[][] = [];
    const relay = (...values: unknown[]) => (seen.push(values), values[1]);
    const logic = await library(scratch, ALL_TYPES, flags, { host: { relay } });
    for (const [index, { type, make }] of KINDS.entries()) {
      const through = logic[`call_${index}`]((value: unknown) => relay("before", value, 7)) as typeof relay;
      for (let count = 0; count < SAMPLES; count++) {
        const { value, shown } = make(count % 8);
        const results = [logic[`same_${index}`](value), logic[`relay_${index}`](value), through(value)];
        const expected = ["before", value, 7];
        assert.deepEqual({ type, results }, { type, results: [value, value, value] });
        assert.deepEqual({ type, seen: seen.splice(0) }, { type, seen: [expected, expected] });
        if (shown !== undefined) assert.equal(logic[`show_${index}`](value), shown);
      }
    }
  });

  test("long and deep values need no stack", at, async (scratch) => {
    const logic = await library(scratch, DEEP, [...flags, "--no-tail-calls"]);
    const numbers = Array.from({ length: 5 * DEPTH }, (_, index) => index);
    assert.deepEqual(logic.numbers(numbers), numbers);

    const chain = logic.chain(nest(null, (next, id) => ({ next, id })));
    assert.equal(
      unnest(
        chain,
        (link) => link.next,
        (link) => link.id,
      ),
      null,
    );

    const leaf = { type: "Leaf" };
    for (const side of ["left", "right"]) {
      const tree = logic.tree(
        nest(leaf, (inner, value) => ({ type: "Node", left: leaf, right: leaf, value, [side]: inner })),
      );
      assert.deepEqual(
        unnest(
          tree,
          (node) => node[side],
          (node) => node.value,
        ),
        leaf,
      );
    }

    const wrap = (inner: unknown) => ({ type: "Items", 0: [{ type: "Fields", 0: new Map([["key", inner]]) }] });
    const json = logic.json(nest({ type: "Null" }, wrap));
    const inner = (items: Link) => ((items[0] as Link[])[0][0] as Map<string, unknown>).get("key");
    assert.deepEqual(unnest(json, inner), { type: "Null" });
  });
}
