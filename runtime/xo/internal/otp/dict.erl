%% Dictionaries whose keys are told apart by =:=. One is {dict, Map}.
-module(dict).
-export([append/3, append_list/3, erase/2, fetch/2, fetch_keys/1, filter/2, find/2, fold/3, from_list/1, is_empty/1,
         is_key/2, map/2, merge/3, new/0, size/1, store/3, take/2, to_list/1, update/3, update/4, update_counter/3]).

new() -> {dict, #{}}.

from_list(Pairs) -> {dict, maps:from_list(Pairs)}.

to_list({dict, Map}) -> maps:to_list(Map).

fetch_keys({dict, Map}) -> maps:keys(Map).

size({dict, Map}) -> map_size(Map).

is_empty({dict, Map}) -> map_size(Map) =:= 0.

%% One key

find(Key, {dict, Map}) -> maps:find(Key, Map).

fetch(Key, {dict, Map}) ->
    case Map of
        #{Key := Value} -> Value;
        _ -> error(badarg)
    end.

is_key(Key, {dict, Map}) -> is_map_key(Key, Map).

erase(Key, {dict, Map}) -> {dict, maps:remove(Key, Map)}.

take(Key, {dict, Map}) ->
    case maps:take(Key, Map) of
        {Value, Rest} -> {Value, {dict, Rest}};
        error -> error
    end.

store(Key, Value, {dict, Map}) -> {dict, Map#{Key => Value}}.

append(Key, Value, Dict) -> append_list(Key, [Value], Dict).

append_list(Key, Values, Dict) -> update(Key, fun(Earlier) -> Earlier ++ Values end, Values, Dict).

update_counter(Key, Step, Dict) when is_number(Step) -> update(Key, fun(Count) -> Count + Step end, Step, Dict).

update(Key, Fun, Dict) -> store(Key, Fun(fetch(Key, Dict)), Dict).

update(Key, Fun, Initial, {dict, Map}) -> {dict, maps:update_with(Key, Fun, Initial, Map)}.

%% Functions of each entry

fold(Fun, State, {dict, Map}) -> maps:fold(Fun, State, Map).

map(Fun, {dict, Map}) -> {dict, maps:map(Fun, Map)}.

filter(Test, {dict, Map}) -> {dict, maps:filter(Test, Map)}.

merge(Combine, {dict, Left}, {dict, Right}) -> {dict, maps:merge_with(Combine, Left, Right)}.
