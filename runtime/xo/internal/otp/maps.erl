%% Functions on maps. Those that xo/internal/erlang/maps.xo has too are here for the reasons of their errors.
-module(maps).
-export([filter/2, filtermap/2, find/2, fold/3, foreach/2, from_keys/2, from_list/1, get/2, get/3,
         groups_from_list/2, groups_from_list/3, intersect/2, intersect_with/3, is_key/2, iterator/1, iterator/2,
         keys/1, map/2, merge/2, merge_with/3, next/1, put/3, remove/2, size/1, take/2, to_list/1, update/3,
         update_with/3, update_with/4, values/1, with/2, without/2]).

-define(TYPED, xo@internal@erlang@maps).

%% One key

get(Key, Map) -> map_get(Key, Map).

get(Key, Map, Default) ->
    case Map of
        #{Key := Value} -> Value;
        #{} -> Default;
        _ -> error({badmap, Map})
    end.

find(Key, Map) ->
    case Map of
        #{Key := Value} -> {ok, Value};
        #{} -> error;
        _ -> error({badmap, Map})
    end.

is_key(Key, Map) -> is_map_key(Key, Map).

put(Key, Value, Map) -> Map#{Key => Value}.

update(Key, Value, Map) -> Map#{Key := Value}.

update_with(Key, Fun, Map) when is_function(Fun, 1) -> Map#{Key := Fun(map_get(Key, Map))};
update_with(_, _, Map) -> refuse_beside(Map).

update_with(Key, Fun, Initial, Map) when is_function(Fun, 1) ->
    case Map of
        #{Key := Value} -> Map#{Key => Fun(Value)};
        _ -> Map#{Key => Initial}
    end;
update_with(_, _, _, Map) -> refuse_beside(Map).

remove(Key, Map) -> ?TYPED:remove(Key, checked(Map)).

take(Key, Map) ->
    case find(Key, Map) of
        {ok, Value} -> {Value, remove(Key, Map)};
        error -> error
    end.

checked(Map) when is_map(Map) -> Map;
checked(Other) -> error({badmap, Other}).

%% Another argument is wrong, but a wrong map comes first.
refuse_beside(Map) when is_map(Map) -> error(badarg);
refuse_beside(Other) -> error({badmap, Other}).

%% To and from lists

size(Map) -> map_size(Map).

keys(Map) -> ?TYPED:keys(checked(Map)).

values(Map) -> ?TYPED:values(checked(Map)).

to_list(Map) when is_map(Map) -> [{Key, Value} || Key := Value <- Map];
to_list(Iterator) -> remaining(Iterator, Iterator).

from_list(Pairs) -> put_pairs(Pairs, #{}).

put_pairs([{Key, Value} | Rest], Map) -> put_pairs(Rest, Map#{Key => Value});
put_pairs([], Map) -> Map;
put_pairs(_, _) -> error(badarg).

from_keys(Keys, Value) -> put_keys(Keys, Value, #{}).

put_keys([Key | Rest], Value, Map) -> put_keys(Rest, Value, Map#{Key => Value});
put_keys([], _, Map) -> Map;
put_keys(_, _, _) -> error(badarg).

groups_from_list(KeyOf, Items) -> groups_from_list(KeyOf, fun(Item) -> Item end, Items).

groups_from_list(KeyOf, ValueOf, Items) when is_function(KeyOf, 1), is_function(ValueOf, 1), length(Items) >= 0 ->
    Add = fun(Item, Groups) ->
        Key = KeyOf(Item),
        Group = [ValueOf(Item) | get(Key, Groups, [])],
        Groups#{Key => Group}
    end,
    lists:foldr(Add, #{}, Items);
groups_from_list(_, _, _) -> error(badarg).

with(Keys, Map) when is_list(Keys), is_map(Map) -> #{Key => Value || Key <- Keys, #{Key := Value} <- [Map]};
with(_, Map) -> refuse_beside(Map).

without(Keys, Map) when is_list(Keys), is_map(Map) -> lists:foldl(fun remove/2, Map, Keys);
without(_, Map) -> refuse_beside(Map).

%% Two maps

merge(Older, Newer) when is_map(Older) -> ?TYPED:merge(Older, checked(Newer));
merge(Other, _) -> error({badmap, Other}).

merge_with(Combine, Left, Right) ->
    {InOrder, Smaller, Larger} = smaller_first(Combine, Left, Right),
    Add = fun(Key, Value, Merged) ->
        case Merged of
            #{Key := Other} -> Merged#{Key => InOrder(Key, Value, Other)};
            _ -> Merged#{Key => Value}
        end
    end,
    fold(Add, Larger, Smaller).

intersect(Left, Right) -> intersect_with(fun(_, _, Value) -> Value end, Left, Right).

intersect_with(Combine, Left, Right) ->
    {InOrder, Smaller, Larger} = smaller_first(Combine, Left, Right),
    #{Key => InOrder(Key, Value, Other) || Key := Value <- Smaller, #{Key := Other} <- [Larger]}.

smaller_first(Combine, _, _) when not is_function(Combine, 3) -> error(badarg);
smaller_first(Combine, Left, Right) ->
    case map_size(Left) =< map_size(Right) of
        true -> {Combine, Left, Right};
        false -> {fun(Key, Second, First) -> Combine(Key, First, Second) end, Right, Left}
    end.

%% Functions of each entry

fold(Fun, State, Source) when is_function(Fun, 3) -> fold_pairs(Fun, State, to_list(Source));
fold(_, _, _) -> error(badarg).

fold_pairs(Fun, State, [{Key, Value} | Rest]) -> fold_pairs(Fun, Fun(Key, Value, State), Rest);
fold_pairs(_, State, []) -> State.

foreach(Fun, Source) when is_function(Fun, 2) ->
    lists:foreach(fun({Key, Value}) -> Fun(Key, Value) end, to_list(Source));
foreach(_, _) -> error(badarg).

map(Fun, Map) when is_function(Fun, 2), is_map(Map) -> gleam@dict:map_values(Map, Fun);
map(Fun, Iterator) when is_function(Fun, 2) -> #{Key => Fun(Key, Value) || {Key, Value} <- to_list(Iterator)};
map(_, _) -> error(badarg).

filter(Test, Source) when is_function(Test, 2) ->
    Add = fun(Key, Value, Kept) ->
        case Test(Key, Value) of
            true -> Kept#{Key => Value};
            false -> Kept
        end
    end,
    fold_pairs(Add, #{}, to_list(Source));
filter(_, _) -> error(badarg).

filtermap(Fun, Source) when is_function(Fun, 2) ->
    Add = fun(Key, Value, Kept) ->
        case Fun(Key, Value) of
            true -> Kept#{Key => Value};
            {true, New} -> Kept#{Key => New};
            false -> Kept
        end
    end,
    fold_pairs(Add, #{}, to_list(Source));
filtermap(_, _) -> error(badarg).

%% Iterators. One is what next/1 gives, or else {all, Map} or {all_but_first, Map}, which put off listing the entries
%% so that taking any one entry from a large map is cheap.

iterator(Map) -> {all, checked(Map)}.

iterator(Map, _) when not is_map(Map) -> error(badarg);
iterator(Map, undefined) -> iterator(Map);
iterator(Map, ordered) -> chain(xo@internal@term:sorted_entries(Map));
iterator(Map, reversed) -> chain(lists:reverse(xo@internal@term:sorted_entries(Map)));
iterator(Map, InOrder) when is_function(InOrder, 2) ->
    chain(lists:sort(fun({First, _}, {Second, _}) -> InOrder(First, Second) end, to_list(Map)));
iterator(_, _) -> error(badarg).

chain([{Key, Value} | Rest]) -> {Key, Value, chain(Rest)};
chain([]) -> none.

next({_, _, _} = Step) -> Step;
next(none) -> none;
next({all, Map}) when map_size(Map) =< 32 -> chain(to_list(Map));
next({all, Map}) when is_map(Map) ->
    catch gleam@dict:each(Map, fun(Key, Value) -> throw({Key, Value, {all_but_first, Map}}) end);
next({all_but_first, Map}) when is_map(Map) -> chain(tl(to_list(Map)));
next(_) -> error(badarg).

remaining({Key, Value, Rest}, Whole) -> [{Key, Value} | remaining(Rest, Whole)];
remaining(none, _) -> [];
remaining({all, Map}, _) when is_map(Map) -> to_list(Map);
remaining({all_but_first, Map}, _) when is_map(Map) -> tl(to_list(Map));
remaining(_, Whole) -> error({badmap, Whole}).
