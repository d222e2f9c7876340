// xo/command, and what a comparison with Erlang cannot show of ports.
import assert from "node:assert/strict";
import path from "node:path";
import { assertStatus, group, matrix } from "../runner/harness.ts";

const test = group("system/commands");
const inEachWay = matrix("system/commands");

const CHECKS = path.join(import.meta.dirname, "commands.xo");
const WAYS = { vm: '"$XO" run --vm', wasm: '"$XO" run -O0', gc: '"$XO" run -O0 --gc', native: '"$NATIVE" run -O0' };

const SHOUT = `-module(shout).
-export([main/0]).
main() -> copy(open_port({fd, 0, 1}, [{line, 80}, eof])).
copy(Port) ->
    receive
        {Port, {data, {_, Line}}} -> port_command(Port, [Line, "!\\n"]), copy(Port);
        {Port, eof} -> port_close(Port)
    end.
`;

const CROWD = `import gleam/io
import gleam/list
import xo/command
import xo/stream

fn crowd(children) {
  case command.start(command.new("cat", [])) {
    Ok(child) -> crowd([child, ..children])
    Error(error) -> #(children, error)
  }
}

pub fn main() {
  let #(children, error) = crowd([])
  io.println(command.describe(error))
  list.each(children, fn(child) {
    let assert Ok(Nil) = stream.close(command.input(child))
    let assert Ok(command.Exited(0)) = command.wait(child)
  })
  let assert Ok(text) = command.read(command.new("echo", ["again"]))
  io.print(text)
}
`;

for (const [way, run] of Object.entries(WAYS)) {
  inEachWay("xo/command", way, async (scratch) => {
    const leaks = way === "gc" ? "" : "--check-leaks";
    const outcome = await scratch.shell(`trap '' HUP; printf input | KEPT=kept DROPPED=1 ${run} ${leaks} '${CHECKS}'`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stdout, "before input after\n");
    assert.equal(outcome.stderr, "error\n");
  });

  inEachWay("a port on the standard streams", way, async (scratch) => {
    scratch.write("shout.erl", SHOUT);
    scratch.write("main.gleam", '@external(erlang, "shout", "main")\npub fn main() -> Bool\n');
    const outcome = await scratch.shell(`{ echo a; sleep 0.1; printf b; } | ${run} main.gleam`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stdout, "a!\nb!\n");
  });
}

test("running out of descriptors is an error value", async (scratch) => {
  scratch.write("main.gleam", CROWD);
  for (const run of [WAYS.vm, WAYS.wasm]) {
    const outcome = await scratch.shell(`ulimit -n 64; ${run} main.gleam`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stdout, "the system reported EMFILE\nagain\n");
  }
});
