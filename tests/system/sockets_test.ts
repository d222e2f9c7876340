// xo/socket, and what a comparison with Erlang cannot show of gen_tcp.
import assert from "node:assert/strict";
import path from "node:path";
import { assertStatus, matrix } from "../runner/harness.ts";

const inEachWay = matrix("system/sockets");

const CHECKS = path.join(import.meta.dirname, "sockets.xo");
const ECHO_SERVER = path.join(import.meta.dirname, "echo_server");
const WAYS = { vm: '"$XO" run --vm', wasm: '"$XO" run -O0', gc: '"$XO" run -O0 --gc', native: '"$NATIVE" run -O0' };

const CROWD = `-module(crowd).
-export([main/0]).
main() ->
    Options = [{ip, {127, 0, 0, 1}}, {active, false}],
    {ok, Listener} = gen_tcp:listen(0, Options),
    {ok, Port} = inet:port(Listener),
    {ok, _} = gen_tcp:connect({127, 0, 0, 1}, Port, Options),
    {[Last | _], emfile} = fill(Options, []),
    {error, emfile} = gen_tcp:accept(Listener, 10),
    spawn(fun() -> timer:sleep(20), gen_tcp:close(Last) end),
    {ok, _} = gen_tcp:accept(Listener),
    true.
fill(Options, Open) ->
    case gen_tcp:listen(0, Options) of
        {ok, Socket} -> fill(Options, [Socket | Open]);
        {error, Reason} -> {Open, Reason}
    end.
`;

for (const [way, run] of Object.entries(WAYS)) {
  inEachWay("xo/socket", way, async (scratch) => {
    const outcome = await scratch.shell(`${run} ${way === "gc" ? "" : "--check-leaks"} '${CHECKS}'`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stderr, "");
  });

  inEachWay("a project with a server and a subprocess", way, async (scratch) => {
    const outcome = await scratch.shell(`cp -r '${ECHO_SERVER}'/. . && ${run}`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stdout, '["ONE\\n", "ZWEI\\n", "TRÊS\\n"]\n#(0, "a b|$HOME;*|")\n#(3, "")\n');
  });
}

// Node accepts connections before it is asked to.
inEachWay("accept waits for a descriptor", "native", async (scratch) => {
  scratch.write("crowd.erl", CROWD);
  scratch.write("main.gleam", '@external(erlang, "crowd", "main")\npub fn main() -> Bool\n');
  assertStatus(await scratch.shell('"$NATIVE" build -O0 main.gleam -o crowd && ulimit -n 32 && ./crowd'), 0);
});
