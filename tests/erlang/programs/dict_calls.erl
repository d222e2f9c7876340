%% Calls every function of dict and orddict.
-module(dict_calls).
-export([main/0]).

%% An argument of the kind `dict` shows as the list that it is made from.
-define(FUNCTIONS(M),
    [{append, fun M:append/3, [key, value, dict], dict}, {append_list, fun M:append_list/3, [key, list, dict], dict},
     {erase, fun M:erase/2, [key, dict], dict}, {fetch, fun M:fetch/2, [key, dict], plain},
     {fetch_keys, fun M:fetch_keys/1, [dict], list}, {filter, fun M:filter/2, [test, dict], dict},
     {find, fun M:find/2, [key, dict], plain}, {fold, fun M:fold/3, [collect, list, dict], list},
     {from_list, fun M:from_list/1, [pairs], dict}, {is_empty, fun M:is_empty/1, [dict], plain},
     {is_key, fun M:is_key/2, [key, dict], plain}, {map, fun M:map/2, [pair, dict], dict},
     {merge, fun M:merge/3, [collect, dict, dict], dict}, {new, fun M:new/0, [], dict},
     {size, fun M:size/1, [dict], plain}, {store, fun M:store/3, [key, value, dict], dict},
     {take, fun M:take/2, [key, dict], taken}, {to_list, fun M:to_list/1, [dict], list},
     {update, fun M:update/3, [key, wrap, dict], dict}, {update, fun M:update/4, [key, wrap, value, dict], dict},
     {update_counter, fun M:update_counter/3, [key, step, dict], dict}]).

main() ->
    [run(dict, Function) || Function <- ?FUNCTIONS(dict)],
    [run(orddict, Function) || Function <- ?FUNCTIONS(orddict)],
    [check:show(reason, try Fun() catch error:Reason -> Reason end) || Fun <- [
        fun() -> dict:fetch(a, dict:new()) end, fun() -> dict:update(a, argument(wrap), dict:new()) end,
        fun() -> orddict:fetch(a, []) end, fun() -> orddict:update(a, argument(wrap), []) end]].

run(Module, {Name, Fun, Kinds, Result}) ->
    Make = fun(dict, Pairs) -> Module:from_list(Pairs); (_, Value) -> Value end,
    Call = fun(Arguments) -> shown(Module, Result, apply(Fun, lists:zipwith(Make, Kinds, Arguments))) end,
    check:calls({Module, Name}, 30, Call, fun() -> [[argument(Kind) || Kind <- Kinds]] end).

shown(dict, dict, Dict) -> shown(dict, list, dict:to_list(Dict));
shown(dict, list, Items) -> {length(Items), maps:from_keys(Items, [])};
shown(dict, taken, {Value, Dict}) -> {Value, shown(dict, dict, Dict)};
shown(_, _, Value) -> Value.

argument(key) -> check:pick([1, 1.0, 2, a, b]);
argument(value) -> check:pick([1, 2, [], [x], [y, z]]);
argument(list) -> check:pick([[], [p, q]]);
argument(step) -> check:pick([1, -3, 0.5]);
argument(pairs) -> [{Key, argument(value)} || Key <- check:list(7, fun() -> argument(key) end)];
argument(dict) -> argument(pairs);
argument(test) -> fun(Key, Value) -> is_atom(Key) =:= is_list(Value) end;
argument(wrap) -> fun(Value) -> {Value} end;
argument(pair) -> fun(Key, Value) -> {Key, Value} end;
argument(collect) -> fun(Key, Value, Rest) -> [{Key, Value} | Rest] end.
