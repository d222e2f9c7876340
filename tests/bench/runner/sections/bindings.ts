// The time of a call through the bindings, against that of the same export called raw.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { compiler, succeed } from "../../../runner/process.ts";
import { OUTPUTS } from "../measure.ts";
import { markdown } from "../tables.ts";

const RUNS = 15;
const BATCHES = 2000;
const BATCH = 1000;

const LIBRARY = `pub fn add(left: Int, right: Int) -> Int { left + right }
pub fn mean(left: Float, right: Float) -> Float { { left +. right } /. 2.0 }
pub fn is_even(number: Int) -> Bool { number % 2 == 0 }
`;

// A statement through the bindings, and the cheapest raw one: it is given its bigints, and does not convert its result.
const CALLS = {
  "(Int, Int) -> Int": ["last = module.add(index, 3)", "last = module.add(5n, 3n)"],
  "(Float, Float) -> Float": ["total += module.mean(index, 0.5)", "total += module.mean(index, 0.5)"],
  "(Int) -> Bool": ["if (module.is_even(index)) total++", "if (module.is_even(5n)) total++"],
};

type Loop = () => unknown;

/** Each loop is code of its own, so that its call has one target, as in a real program. */
async function loopOf(statement: string, module: object, side: string): Promise<Loop> {
  const body = `let last, total = 0; for (let index = 0; index < ${BATCH}; index++) ${statement}; return [last, total];`;
  const source = `export default (module) => function ${side}() { ${body} };`;
  const made = (await import(`data:text/javascript,${encodeURIComponent(source)}`)) as {
    default: (module: object) => Loop;
  };
  return made.default(module);
}

function nanosecondsPerCall(loop: Loop): number {
  const start = performance.now();
  for (let batch = 0; batch < BATCHES; batch++) loop();
  return ((performance.now() - start) * 1e6) / (BATCHES * BATCH);
}

/** What it imports is for integers beyond 64 bits, which no call here has. */
function rawInstance(module: WebAssembly.Module): WebAssembly.Instance {
  const imports: Record<string, Record<string, () => never>> = {};
  for (const { module: home, name } of WebAssembly.Module.imports(module)) {
    (imports[home] ??= {})[name] = () => {
      throw new Error(`a raw call needs ${name}`);
    };
  }
  return new WebAssembly.Instance(module, imports);
}

export default async function (): Promise<void> {
  const file = (extension: string) => path.join(OUTPUTS, `scalars.${extension}`);
  fs.writeFileSync(file("gleam"), LIBRARY);
  await succeed(compiler, ["build", "--js", "-O2", file("gleam"), "-o", file("wasm")]);
  const { default: load } = (await import(pathToFileURL(file("mjs")).href)) as { default: () => Promise<object> };
  const bindings = await load();
  const { exports } = rawInstance(new WebAssembly.Module(fs.readFileSync(file("wasm"))));

  const rows = [];
  for (const [type, [bound, raw]] of Object.entries(CALLS)) {
    const loops = [await loopOf(bound, bindings, "bound"), await loopOf(raw, exports, "raw")];
    const runs = Array.from({ length: RUNS }, () => loops.map(nanosecondsPerCall));
    const [ours, theirs] = loops.map((_, side) => Math.min(...runs.map((run) => run[side])));
    rows.push([type, ours.toFixed(1), theirs.toFixed(1), (ours / theirs).toFixed(2)]);
  }
  console.log(markdown(["export", "ns through bindings", "ns raw", "bindings / raw"], rows));
}
