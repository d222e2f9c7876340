// What a comparison with Erlang cannot show of zlib.
import assert from "node:assert/strict";
import zlib from "node:zlib";
import { assertStatus, matrix } from "../runner/harness.ts";

const inEachWay = matrix("system/zlib");

const WAYS = { vm: '"$XO" run --vm', wasm: '"$XO" run -O0', native: '"$NATIVE" run -O0' };

const TURNS = `-module(turns).
-export([main/0]).
main() ->
    {ok, Packed} = file:read_file("in.gz"),
    Text = shared(fun() -> zlib:gunzip(Packed) end),
    ok = file:write_file("out.gz", shared(fun() -> zlib:gzip(Text) end)),
    Z = zlib:open(),
    zlib:inflateInit(Z, -15),
    zlib:inflate(Z, zlib:zip("seen")),
    io:put_chars(try zlib:inflateGetDictionary(Z) catch error:enotsup -> "enotsup" end).
shared(Work) ->
    Counter = spawn(fun() -> count(0) end),
    Result = Work(),
    Counter ! self(),
    receive Turns when Turns >= 30 -> Result; Turns -> error({turns, Turns}) end.
count(Turns) -> receive Pid -> Pid ! Turns after 0 -> erlang:yield(), count(Turns + 1) end.
`;

for (const [way, run] of Object.entries(WAYS)) {
  inEachWay("others have their turns", way, async (scratch) => {
    const text = Buffer.alloc(2_000_000, "some text ");
    scratch.write("in.gz", zlib.gzipSync(text));
    scratch.write("turns.erl", TURNS);
    scratch.write("main.gleam", '@external(erlang, "turns", "main")\npub fn main() -> Nil\n');
    const outcome = await scratch.shell(`${run} main.gleam`);
    assertStatus(outcome, 0);
    assert.ok(zlib.gunzipSync(scratch.read("out.gz")).equals(text));
    assert.equal(outcome.stdout, way === "wasm" ? "enotsup" : "seen");
  });
}
