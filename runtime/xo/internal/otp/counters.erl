%% Shared counters, which are signed atomics.
-module(counters).
-export([new/2, get/2, add/3, sub/3, put/3, info/1]).

new(Size, Options) ->
    xo_processes:allow_only([atomics, write_concurrency], Options),
    {counters, atomics:new(Size, [])}.

get(Counters, Position) -> atomics:get(atomics_of(Counters), Position).

add(Counters, Position, Amount) -> atomics:add(atomics_of(Counters), Position, Amount).

sub(Counters, Position, Amount) -> atomics:sub(atomics_of(Counters), Position, Amount).

put(Counters, Position, Value) -> atomics:put(atomics_of(Counters), Position, Value).

info(Counters) -> maps:with([size, memory], atomics:info(atomics_of(Counters))).

atomics_of({counters, Atomics}) -> Atomics;
atomics_of(_) -> error(badarg).
