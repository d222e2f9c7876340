// Which builds take several elements of an array at a time. tests/programs checks what they compute.
import assert from "node:assert/strict";
import { group, type Scratch } from "../runner/harness.ts";
import { succeed } from "../runner/process.ts";

const test = group("wasm/vectors");

const loop = (body: string): string => `import xo/array.{type Array}
fn change(values: Array(Float)) {
  for index in 1..array.length(values) - 1 { ${body} }
}
pub fn run(count: Int) -> Float {
  let values = array.initialise(count, fn(index) { Float(index) })
  change(values)
  values[count / 2]
}
`;
const SCALING = loop("values[index] = values[index] *. 3.0");
const COMMAND = 'assert run(9) >. 0.0 as "changed"\n';

async function multipliesVectors(scratch: Scratch, source: string, ...flags: string[]): Promise<boolean> {
  scratch.write("main.xo", source);
  await scratch.build(...flags, "main.xo");
  return (await succeed("wasm2wat", ["--enable-all", scratch.path("out.wasm")])).includes("f64x2.mul");
}

test("an elementwise loop uses vectors at -O2, where the engine may be asked for them", async (scratch) => {
  assert.ok(await multipliesVectors(scratch, SCALING + COMMAND, "-O2"));
  assert.ok(!(await multipliesVectors(scratch, SCALING + COMMAND, "-Oz")));
  assert.ok(!(await multipliesVectors(scratch, SCALING + COMMAND, "-O2", "--no-tail-calls")));
  assert.ok(!(await multipliesVectors(scratch, SCALING, "-O2", "--lib")));
});

test("a loop that reads what its last turn wrote does not", async (scratch) => {
  assert.ok(
    !(await multipliesVectors(scratch, loop("values[index] = values[index - 1] *. 3.0 +. 1.0") + COMMAND, "-O2")),
  );
});
