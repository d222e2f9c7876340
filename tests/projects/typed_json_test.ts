import assert from "node:assert/strict";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";

const test = group("projects/typed JSON");

const SOURCE = `import gleam/list

pub opaque type Word {
  Word(text: String)
}

/// Every word.
pub fn words(from texts) {
  list.chunk(by: Word, in: ["é", ..texts])
}

const hidden = 9_007_199_254_740_993
`;

interface Node {
  kind: string;
  type: number;
  span: number[];
  value: unknown;
  reference?: object;
  statements: Node[];
  callee: Node;
  tail: Node;
  arguments: { label: string; position: number; value: Node }[];
}

interface Module {
  types: { variants: unknown[] }[];
  constants: { value: Node }[];
  functions: { documentation: string; type: number; body?: Node; parameters: { pattern: Node }[] }[];
  type_table: { name?: string; arguments?: number[]; parameters?: number[]; result?: number }[];
}

async function print(scratch: Scratch, stage: string): Promise<Module> {
  scratch.write("words.gleam", SOURCE);
  const outcome = await scratch.xo(["ir", "words.gleam", "--stage", stage, "--message-format", "json"]);
  assertStatus(outcome, 0);
  return JSON.parse(outcome.stdout) as Module;
}

function show(module: Module, index: number): string {
  const { name, arguments: parts, parameters, result = 0 } = module.type_table[index];
  const list = (parts ?? parameters ?? []).map((part) => show(module, part)).join(", ");
  return parameters ? `fn(${list}) -> ${show(module, result)}` : `${name}${list && `(${list})`}`;
}

test("expressions have their types, places and meanings", async (scratch) => {
  const module = await print(scratch, "typed");
  const [{ body, parameters }] = module.functions;
  const [call] = body?.statements ?? [];
  assert.equal(show(module, call.type), "List(List(String))");
  assert.deepEqual(call.callee.reference, { kind: "function", module: "gleam/list", name: "chunk" });
  const [convert, items] = call.arguments;
  assert.deepEqual([convert.label, convert.position, items.position], ["by", 1, 0]);
  assert.equal(show(module, convert.value.type), "fn(String) -> Word");
  assert.deepEqual(items.value.tail.span, [9, 36, 9, 41]);
  assert.deepEqual(items.value.tail.reference, parameters[0].pattern.reference ?? assert.fail());
  assert.equal(module.constants[0].value.value, "9007199254740993");
});

test("the interface has only what other modules can use", async (scratch) => {
  const module = await print(scratch, "interface");
  const [words] = module.functions;
  assert.equal(show(module, words.type), "fn(List(String)) -> List(List(String))");
  assert.match(words.documentation, /Every word/);
  assert.deepEqual([words.body, module.constants, module.types[0].variants], [undefined, [], []]);
});
