%% Dictionaries as lists of pairs in ascending order of their keys, which are told apart by ==.
-module(orddict).
-export([append/3, append_list/3, erase/2, fetch/2, fetch_keys/1, filter/2, find/2, fold/3, from_list/1, is_empty/1,
         is_key/2, map/2, merge/3, new/0, size/1, store/3, take/2, to_list/1, update/3, update/4, update_counter/3]).

new() -> [].

from_list(Pairs) -> lists:ukeysort(1, lists:reverse(lists:map(fun({_, _} = Pair) -> Pair end, Pairs))).

to_list(Dict) -> Dict.

fetch_keys(Dict) -> lists:map(fun({Key, _}) -> Key end, Dict).

size(Dict) -> length(Dict).

is_empty(Dict) when is_list(Dict) -> Dict =:= [].

%% One key

find(Key, [{Other, _} | Rest]) when Other < Key -> find(Key, Rest);
find(Key, [{Other, Value} | _]) when Other == Key -> {ok, Value};
find(_, Dict) when is_list(Dict) -> error.

fetch(Key, [{Other, _} | Rest]) when Other < Key -> fetch(Key, Rest);
fetch(Key, [{Other, Value} | _]) when Other == Key -> Value.

is_key(Key, Dict) -> find(Key, Dict) =/= error.

erase(Key, [{Other, _} = Pair | Rest]) when Other < Key -> [Pair | erase(Key, Rest)];
erase(Key, [{Other, _} | Rest]) when Other == Key -> Rest;
erase(_, Dict) when is_list(Dict) -> Dict.

take(Key, Dict) ->
    case find(Key, Dict) of
        {ok, Value} -> {Value, erase(Key, Dict)};
        error -> error
    end.

store(Key, Value, Dict) -> update(Key, fun(_) -> Value end, Value, Dict).

append(Key, Value, Dict) -> append_list(Key, [Value], Dict).

append_list(Key, Values, Dict) -> update(Key, fun(Earlier) -> Earlier ++ Values end, Values, Dict).

update_counter(Key, Step, Dict) -> update(Key, fun(Count) -> Count + Step end, Step, Dict).

update(Key, Fun, [{Other, _} = Pair | Rest]) when Other < Key -> [Pair | update(Key, Fun, Rest)];
update(Key, Fun, [{Other, Value} | Rest]) when Other == Key -> [{Key, Fun(Value)} | Rest].

update(Key, Fun, Initial, [{Other, _} = Pair | Rest]) when Other < Key -> [Pair | update(Key, Fun, Initial, Rest)];
update(Key, Fun, _, [{Other, Value} | Rest]) when Other == Key -> [{Key, Fun(Value)} | Rest];
update(Key, _, Initial, Dict) when is_list(Dict) -> [{Key, Initial} | Dict].

%% Functions of each entry

fold(Fun, State, Dict) -> lists:foldl(fun({Key, Value}, Before) -> Fun(Key, Value, Before) end, State, Dict).

map(Fun, Dict) -> lists:map(fun({Key, Value}) -> {Key, Fun(Key, Value)} end, Dict).

filter(Test, Dict) -> lists:filter(fun({Key, Value}) -> Test(Key, Value) end, Dict).

merge(Combine, [{Key, _} = Pair | Left], [{Other, _} | _] = Right) when Key < Other ->
    [Pair | merge(Combine, Left, Right)];
merge(Combine, [{Key, _} | _] = Left, [{Other, _} = Pair | Right]) when Key > Other ->
    [Pair | merge(Combine, Left, Right)];
merge(Combine, [{Key, First} | Left], [{_, Second} | Right]) ->
    [{Key, Combine(Key, First, Second)} | merge(Combine, Left, Right)];
merge(_, [], Right) -> Right;
merge(_, Left, []) -> Left.
