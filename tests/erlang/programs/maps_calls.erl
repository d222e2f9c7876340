%% Calls every function of maps.
-module(maps_calls).
-export([main/0]).

main() ->
    [check:calls(Name, 25, with_reason(Fun), fun() -> [[argument(Kind) || Kind <- Kinds]] end)
     || {Name, Fun, Kinds} <- functions()],
    iterators(),
    large().

with_reason(Fun) -> fun(Arguments) -> try apply(Fun, Arguments) catch error:Reason -> {raised, Reason} end end.

-define(F(Name, Arity), Name, fun maps:Name/Arity).

functions() ->
    [{?F(filter, 2), [test, map]}, {?F(filtermap, 2), [choose, map]}, {?F(find, 2), [key, map]},
     {?F(fold, 3), [triple, item, counts]}, {?F(foreach, 2), [show, counts]}, {?F(from_keys, 2), [keys, item]},
     {?F(from_list, 1), [pairs]}, {?F(get, 2), [key, map]}, {?F(get, 3), [key, map, item]},
     {?F(groups_from_list, 2), [kind, keys]}, {?F(groups_from_list, 3), [kind, wrap, keys]},
     {?F(intersect, 2), [map, map]}, {?F(intersect_with, 3), [triple, map, map]}, {?F(is_key, 2), [key, map]},
     {?F(keys, 1), [counts]}, {?F(map, 2), [pair, map]}, {?F(merge, 2), [map, map]},
     {?F(merge_with, 3), [triple, map, map]}, {?F(new, 0), []}, {?F(put, 3), [key, item, map]},
     {?F(remove, 2), [key, map]}, {?F(size, 1), [map]}, {?F(take, 2), [key, map]}, {?F(to_list, 1), [counts]},
     {?F(update, 3), [key, item, map]}, {?F(update_with, 3), [key, wrap, map]},
     {?F(update_with, 4), [key, wrap, item, map]}, {?F(values, 1), [counts]}, {?F(with, 2), [keys, map]},
     {?F(without, 2), [keys, map]}].

argument(Kind) ->
    case check:int(1, 8) of
        1 -> check:pick([wrong, 7]);
        _ -> valid(Kind)
    end.

valid(item) -> check:term();
valid(key) -> check:pick([1, 1.0, 2, 0.5, a, <<"a">>, {1}, {1.0}]);
valid(keys) -> check:list(6, fun() -> valid(key) end);
valid(pairs) -> [{Key, valid(item)} || Key <- valid(keys)];
valid(map) -> maps:from_list(valid(pairs));
valid(counts) -> #{check:int(-3, 9) => Key || Key <- valid(keys)};
valid(test) -> fun(Key, Value) -> Key < Value end;
valid(choose) -> fun(Key, Value) when is_atom(Value) -> {true, Key}; (_, Value) -> is_number(Value) end;
valid(show) -> fun(Key, Value) -> check:show(Key, Value) end;
valid(kind) -> fun(Item) -> is_number(Item) end;
valid(wrap) -> fun(Item) -> [Item] end;
valid(pair) -> fun(Key, Value) -> {Key, Value} end;
valid(triple) -> fun(First, Second, Third) -> [First, Second, Third] end.

iterators() ->
    [iterate(maps:iterator(valid(map), Order)) || Order <- [ordered, reversed], _ <- lists:seq(1, 10)],
    [iterate(maps:iterator(valid(counts), Order)) || Order <- [undefined, fun erlang:'>='/2], _ <- lists:seq(1, 10)],
    [iterate(maps:iterator(valid(counts))) || _ <- lists:seq(1, 10)],
    [check:show(reason, try Fun() catch error:Reason -> Reason end) || Fun <- [
        fun() -> maps:iterator(a) end, fun() -> maps:iterator(a, ordered) end, fun() -> maps:iterator(#{}, a) end,
        fun() -> maps:next(a) end, fun() -> maps:next(#{}) end, fun() -> maps:to_list({a, b, c}) end,
        fun() -> maps:from_list([a]) end, fun() -> maps:from_keys([a | b], c) end,
        fun() -> maps:filter(fun(_, _) -> a end, #{1 => 2}) end,
        fun() -> maps:map(fun(_, _) -> error(own) end, #{1 => 2}) end]].

iterate(Iterator) ->
    check:show(iterated, [walk(Iterator), maps:to_list(Iterator), maps:fold(valid(triple), [], Iterator),
                          maps:map(valid(pair), Iterator), maps:filter(valid(test), Iterator),
                          maps:filtermap(valid(choose), Iterator), maps:foreach(valid(show), Iterator)]).

walk(Iterator) ->
    case maps:next(Iterator) of
        {Key, Value, Rest} -> [{Key, Value} | walk(Rest)];
        none -> []
    end.

large() ->
    Map = #{{check:int(1, 5000)} => Count || Count <- lists:seq(1, 3000)},
    {Key, Value, Rest} = maps:next(maps:iterator(Map)),
    check:show(large, [maps:size(Map), lists:sum(maps:values(Map)), drain(Map, 0),
                       lists:sort(walk(maps:iterator(Map))) =:= maps:to_list(maps:iterator(Map, ordered)),
                       maps:from_list([{Key, Value} | maps:to_list(Rest)]) =:= Map, length(maps:to_list(Rest)),
                       lists:zip(maps:keys(Map), maps:values(Map)) =:= maps:to_list(Map),
                       maps:intersect(#{{Small} => 0 || Small <- lists:seq(1, 9)}, Map)]).

drain(Map, Total) ->
    case maps:next(maps:iterator(Map)) of
        {Key, Value, _} -> drain(maps:remove(Key, Map), Total + Value);
        none -> Total
    end.
