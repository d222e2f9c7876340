// What commands ask of WASI 0.2, beyond what the suite's programs do.
import assert from "node:assert/strict";
import { assertStatus, group } from "../runner/harness.ts";
import { JCO, runCommand } from "../runner/jco.ts";
import { execute } from "../runner/process.ts";
import { build } from "./common.ts";

const test = group("components/command");

test("`jco run` gives it arguments and input, and its status is 0 or 1", async (scratch) => {
  const source = `import gleam/io
import xo/process
pub fn main() {
  let assert [first, "é 2"] = process.arguments()
  let assert Ok(line) = process.read_line()
  let assert Ok(rest) = process.read_all()
  io.println(first <> "|" <> line <> "|" <> rest)
  io.println_error("done")
  process.exit(3)
}
`;
  await build(scratch, "main.gleam", source);
  const rest = "x".repeat(100_000);
  const outcome = await execute(JCO, ["run", "out.wasm", "one", "é 2"], {
    cwd: scratch.directory,
    input: `a\n${rest}`,
  });
  assert.deepEqual(outcome, { status: 1, stdout: `one|a|${rest}\n`, stderr: "done\n" });
});

test("it reads and writes files", async (scratch) => {
  const source = `import gleam/list
import gleam/string
import xo/file
import xo/stream
pub fn main() {
  let long = string.repeat("0123456789", 20_000)
  assert file.read("data/given.txt") == Ok("given")
  assert file.write("data/long.txt", long) == Ok(Nil)
  assert stream.with("data/long.txt", stream.Append, stream.write(_, string.repeat("!", 5000))) == Ok(Nil)
  let assert Ok(open) = stream.open("data/long.txt", stream.ReadAndWrite)
  assert stream.seek(open, stream.FromEnd(-5002)) == Ok(199_998)
  assert stream.read_exactly(open, 3) == Ok(<<"89!">>)
  assert stream.write(open, "?") == Ok(Nil)
  assert stream.close(open) == Ok(Nil)
  let assert Ok(names) = file.list_directory("data")
  assert list.sort(names, string.compare) == ["given.txt", "long.txt"]
  assert file.read("data/absent") == Error(file.NotFound)
  assert file.read("data") == Error(file.IsDirectory)
  assert stream.with("data/given.txt", stream.Create, Ok) == Error(stream.AlreadyExists)
}
`;
  scratch.write("data/given.txt", "given");
  await build(scratch, "main.gleam", source, "-O2", "--check-leaks");
  assertStatus(await runCommand(scratch), 0);
  assert.equal(scratch.read("data/long.txt").toString(), `${"0123456789".repeat(20_000)}!?${"!".repeat(4998)}`);
});

test("processes wait for timers and for input", async (scratch) => {
  const source = `import gleam/erlang/process
import gleam/io
import xo/process as system
pub fn main() {
  let news = process.new_subject()
  process.spawn(fn() {
    process.sleep(5)
    process.send(news, "early")
    process.send_after(news, 5, "late")
  })
  io.println(process.receive_forever(news))
  io.println(process.receive_forever(news))
  assert process.receive(news, 1) == Error(Nil)
  assert system.read_line() == Ok("line")
}
`;
  await build(scratch, "main.gleam", source, "--check-leaks");
  assert.deepEqual(await runCommand(scratch, [], { input: "line\n" }), {
    status: 0,
    stdout: "early\nlate\n",
    stderr: "",
  });
});

test("it may declare a function of WASI, with an Int for any integer", async (scratch) => {
  const source = `import gleam/list
pub type Datetime { Datetime(seconds: Int, nanoseconds: Int) }
pub type Pollable

@external(wasm, "wasi:clocks/wall-clock@0.2.0", "now")
fn now() -> Datetime
@external(wasm, "wasi:random/random@0.2.0", "get-random-u64")
fn random() -> Int
@external(wasm, "wasi:clocks/monotonic-clock@0.2.0", "subscribe-duration")
fn timer(nanoseconds: Int) -> Pollable
@external(wasm, "wasi:io/poll@0.2.0", "poll")
fn poll(pollables: List(Pollable)) -> List(Int)
@external(wasm, "wasi:io/poll@0.2.0", "[resource-drop]pollable")
fn drop(pollable: Pollable) -> Nil

pub fn main() {
  assert now().seconds >= ${Math.floor(Date.now() / 1000)}
  let numbers = list.map(list.repeat(Nil, 100), fn(_) { random() })
  assert list.all(numbers, fn(number) { number >= 0 && number < 0x1_0000_0000_0000_0000 })
  assert list.any(numbers, fn(number) { number >= 0x8000_0000_0000_0000 })
  let never = timer(1_000_000_000_000)
  assert poll([never, timer(1)]) == [1]
  drop(never)
  timer(-1)
}
`;
  await build(scratch, "main.gleam", source);
  const stderr = "integer overflow: an Int for the host does not fit its type in WIT\n";
  assert.deepEqual(await runCommand(scratch), { status: 1, stdout: "", stderr });
});
