%% Terms that every process can read.
-module(persistent_term).
-export([get/0, get/1, get/2, put/2, put_new/2, erase/1, info/0]).

-define(SHARED, xo@internal@term@shared).

all() -> ?SHARED:get(persistent_term, #{}).

get() -> [{Key, Value} || Key := Value <- all()].

get(Key) ->
    case all() of
        #{Key := Value} -> Value;
        _ -> error(badarg)
    end.

get(Key, Default) -> maps:get(Key, all(), Default).

put(Key, Value) -> ?SHARED:exclusively(fun() -> ?SHARED:put(persistent_term, (all())#{Key => Value}), ok end).

put_new(Key, Value) ->
    ?SHARED:exclusively(fun() ->
        persistent_term:get(Key, Value) =:= Value orelse error(badarg),
        persistent_term:put(Key, Value)
    end).

erase(Key) ->
    ?SHARED:exclusively(fun() ->
        All = all(),
        ?SHARED:put(persistent_term, maps:remove(Key, All)),
        is_map_key(Key, All)
    end).

info() -> #{count => map_size(all())}.
