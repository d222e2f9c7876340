// Processes in a module that a host calls: between calls, with promises, and in a game.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { assertOneError } from "../commands/common.ts";
import { library, MODES } from "../embedding/common.ts";
import { assertContains, group, matrix } from "../runner/harness.ts";

const test = group("processes/library");
const inEachMode = matrix("processes/library");

const ignore = () => {};

const COUNTER = `import gleam/erlang/process.{type Subject}
import gleam/otp/actor
import gleam/string
import xo/promise.{type Promise}
@external(wasm, "host", "tell")
fn tell(text: String) -> Nil
@external(wasm, "host", "download")
fn download(address: String) -> Promise(List(String))
pub opaque type Counter { Counter(Subject(Message)) }
type Message { Add(Int)  Total(Subject(Int))  Ring }
pub fn start() -> Counter {
  let assert Ok(started) = actor.new(0) |> actor.on_message(handle) |> actor.start
  process.unlink(started.pid)
  Counter(started.data)
}
fn handle(total, message) {
  case message {
    Add(amount) if amount < 0 -> actor.stop()
    Add(amount) -> actor.continue(total + amount)
    Total(reply) -> { process.send(reply, total)  actor.continue(total) }
    Ring -> { tell(string.inspect(total))  actor.continue(total) }
  }
}
pub fn add(counter: Counter, amount: Int) -> Nil { let Counter(inbox) = counter  process.send(inbox, Add(amount)) }
pub fn ring_in(counter: Counter, delay: Int) -> Nil { let Counter(inbox) = counter  process.send_after(inbox, delay, Ring)  Nil }
pub fn total(counter: Counter) -> Int { let Counter(inbox) = counter  process.call(inbox, 5000, Total) }
pub fn fetch(address: String) -> Result(List(String), String) { promise.await(download(address)) }
pub fn compute_aside(rounds: Int) -> Nil { process.spawn(fn() { tell(spin(rounds)) })  Nil }
fn spin(left) { case left { 0 -> "computed"  _ -> spin(left - 1) } }
`;

for (const flags of MODES) {
  const way = `at ${flags.join(" ")}`;

  inEachMode("processes and timers live between calls", way, async (scratch) => {
    const told = Promise.withResolvers<string>();
    const logic = await library(scratch, COUNTER, flags, { host: { tell: told.resolve, download: () => [] } });
    const counter = await logic.start();
    assert.equal(logic.ring_in(counter, 20), undefined);
    logic.add(counter, 40);
    await pause(1);
    logic.add(counter, 2);
    assert.equal(await told.promise, "42");
    assert.deepEqual(await Promise.all([logic.total(counter), logic.total(counter)]), [42, 42]);
    await assert.rejects(logic.total("no counter") as Promise<unknown>, TypeError);
    logic.add(counter, -1);
    await assert.rejects(logic.total(counter) as Promise<unknown>, {
      message: /callee exited/,
      file: "logic.gleam",
      line: 26,
    });
  });

  inEachMode("a process waits for a promise while others run", way, async (scratch) => {
    const slow = Promise.withResolvers<string[]>();
    const answers: Record<string, () => unknown> = {
      slow: () => slow.promise,
      quick: () => Promise.resolve(["q"]),
      refused: () => Promise.reject(new RangeError("too far")),
      wrong: () => Promise.resolve(7),
    };
    const host = { tell: ignore, download: (address: string) => answers[address]() };
    const logic = await library(scratch, COUNTER, flags, { host });
    const first = logic.fetch("slow");
    assert.deepEqual(await logic.fetch("quick"), { ok: true, value: ["q"] });
    assert.deepEqual(await logic.fetch("refused"), { ok: false, error: "RangeError: too far" });
    assert.match(((await logic.fetch("wrong")) as { error: string }).error, /^TypeError: .*must be/);
    slow.resolve(["s", "t"]);
    assert.deepEqual(await first, { ok: true, value: ["s", "t"] });
  });
}

test("a busy process leaves the host its turns", async (scratch) => {
  const events: string[] = [];
  const done = Promise.withResolvers();
  const tell = (text: string) => done.resolve(events.push(text));
  const logic = await library(scratch, COUNTER, [], { host: { tell, download: () => [] } });
  logic.compute_aside(100_000_000);
  setTimeout(() => events.push("timer"), 0);
  await done.promise;
  assert.deepEqual(events, ["timer", "computed"]);
});

test("the declarations say which functions give promises", async (scratch) => {
  await library(scratch, COUNTER, [], { host: { tell: ignore, download: ignore } });
  const declarations = scratch.read("logic.d.mts").toString();
  assertContains(declarations, "readonly total: (counter: Counter) => Promise<Int>;");
  assertContains(declarations, "readonly add: (counter: Counter, amount: Int) => void;");
  assertContains(declarations, '"download": (address: string) => Promise<Array<string>>;');
});

test("a promise is refused where nothing could settle it", async (scratch) => {
  scratch.write("logic.gleam", COUNTER);
  assertOneError(
    await scratch.xo(["build", "logic.gleam"]),
    1,
    /only a library with JavaScript bindings[^]*logic\.gleam:27/,
  );
});

test("a host without bindings runs the processes with xoRun", async (scratch) => {
  scratch.write(
    "logic.gleam",
    `import gleam/erlang/process
@external(wasm, "host", "ring")
fn ring() -> Nil
pub fn later() -> Nil { process.spawn(fn() { process.sleep(50)  ring() })  Nil }`,
  );
  let [rings, time] = [0, 0n];
  const clock_time_get = (_clock: number, _precision: bigint, result: number) => {
    new DataView(exports.memory.buffer).setBigInt64(result, time, true);
    return 0;
  };
  const wasi_snapshot_preview1 = new Proxy(
    {},
    { get: (_, name) => (name === "clock_time_get" ? clock_time_get : () => 52) },
  );
  const imports = { host: { ring: () => rings++ }, wasi_snapshot_preview1 };
  const { instance } = await WebAssembly.instantiate(await scratch.build("logic.gleam"), imports);
  const exports = instance.exports as { memory: WebAssembly.Memory; later: () => void; xoRun: () => number };
  exports.later();
  assert.deepEqual([exports.xoRun(), rings], [50, 0]);
  time = 51_000_000n;
  assert.deepEqual([exports.xoRun(), rings], [-1, 1]);
});

test("a game's hooks call an actor, whose address no snapshot can hold", async (scratch) => {
  const source = `import gleam/erlang/process.{type Subject}
import gleam/otp/actor
@external(wasm, "host", "show")
fn show(frames: Int) -> Nil
pub fn init() -> Subject(Subject(Int)) {
  let count = fn(frames, reply) { process.send(reply, frames + 1)  actor.continue(frames + 1) }
  let assert Ok(started) = actor.new(0) |> actor.on_message(count) |> actor.start
  started.data
}
pub fn update(counter: Subject(Subject(Int)), _seconds: Float) { counter }
pub fn draw(counter: Subject(Subject(Int))) { show(process.call(counter, 5000, fn(reply) { reply })) }`;
  const shown: number[] = [];
  const game = await library(scratch, source, ["-O2"], { host: { show: (frames: number) => shown.push(frames) } });
  game.init();
  game.draw();
  game.draw();
  assert.deepEqual(shown, [1, 2]);
  assert.throws(() => game.snapshot(), /Pid/);
});
