// Puts bindings under load, in a process of its own, and prints their memory before and after.
//
//   node --expose-gc memory-host.ts SCRIPT WORKLOAD
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { Functions, Load } from "./common.ts";

export interface Usage {
  /** The size of the module's own memory. */
  linear: number;
  /** What is live in JavaScript's heap, where WasmGC's values are too. */
  heap: number;
}

let shown = "";
const refusal = new Error("refused");
function refuse(): never {
  throw refusal;
}
const host = { rename: ({ name }: { name: string }) => `${name}!`, show: (text: string) => (shown = text), refuse };

function call(logic: Functions, count: number): void {
  for (let age = 0; age < count; age++) {
    const older = logic.birthday({ name: `no. ${age}`, age, tags: ["a", "b"] }, "Dr ", {});
    if (age % 20 > 0) continue;
    assert.deepEqual(older, { name: `Dr no. ${age}!`, age: age + 1, tags: ["a", "b"] });
    (logic.box(older, () => true) as { release(): void }).release();
  }
}

function play(logic: Functions, frames: number): void {
  logic.init();
  for (let frame = 0; frame < frames; frame++) {
    logic.update(1 / 60);
    logic.draw();
    if (frame % 10 === 0) logic.restore(logic.snapshot());
  }
  assert.equal(shown, `frame ${frames}`);
}

function fail(logic: Functions, rounds: number): void {
  const text = "x".repeat(2000);
  const words = Array<string>(10).fill(text);
  const isRefusal = (error: unknown) => error === refusal;
  for (let round = 0; round < rounds; round++) {
    assert.throws(() => logic.checked(text), {
      message: `logic.gleam:11: pattern match failed: not a number: ${text}`,
    });
    assert.throws(() => logic.product(words), { message: "logic.gleam:15: integer overflow" });
    assert.throws(() => logic.ask(text, { type: "Node", 0: { type: "Leaf" }, 1: text }), isRefusal);
    assert.throws(() => logic.show(text, Array(1000).fill(round)), isRefusal);
    assert.throws(() => logic.each(words, refuse), isRefusal);
    assert.throws(() => logic.each(["1", text], logic.checked), { line: 11 });
  }
  assert.equal(logic.checked("12"), "12");
}

/** What warms the module up, and what must then take no more memory. */
const WORKLOADS: Record<string, ((logic: Functions) => unknown)[]> = {
  calls: [(logic) => call(logic, 1000), (logic) => call(logic, 1_000_000)],
  frames: [(logic) => play(logic, 1000), (logic) => play(logic, 100_000)],
  failures: [(logic) => fail(logic, 10), (logic) => fail(logic, 1000)],
  update: [(logic) => logic.init(), (logic) => logic.update(0)],
};

const memories = new Set<WebAssembly.Memory>();
const instantiate = WebAssembly.instantiate;
Reflect.set(WebAssembly, "instantiate", async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
  const instance = await instantiate(module, imports);
  for (const one of Object.values(instance.exports)) if (one instanceof WebAssembly.Memory) memories.add(one);
  return instance;
});

async function measure(): Promise<Usage> {
  for (let round = 0; round < 3; round++) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    globalThis.gc!();
  }
  const [memory] = memories;
  return { linear: memory.buffer.byteLength, heap: process.memoryUsage().heapUsed };
}

const [script, workload] = process.argv.slice(2);
const { default: load } = (await import(pathToFileURL(script).href)) as { default: Load<Functions> };
const logic = await load({ host });
const usages: Usage[] = [];
for (const step of WORKLOADS[workload]) {
  step(logic);
  usages.push(await measure());
}
console.log(JSON.stringify(usages));
