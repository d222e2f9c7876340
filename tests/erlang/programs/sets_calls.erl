%% Calls every function of sets and ordsets.
-module(sets_calls).
-export([main/0]).

%% An argument of the kind `set` shows as the list that it is made from.
-define(FUNCTIONS(M),
    [{add_element, fun M:add_element/2, [item, set], set}, {del_element, fun M:del_element/2, [item, set], set},
     {filter, fun M:filter/2, [test, set], set}, {filtermap, fun M:filtermap/2, [choose, set], set},
     {fold, fun M:fold/3, [add, item, set], plain}, {from_list, fun M:from_list/1, [items], set},
     {intersection, fun M:intersection/1, [sets], set}, {intersection, fun M:intersection/2, [set, set], set},
     {is_disjoint, fun M:is_disjoint/2, [set, set], plain}, {is_element, fun M:is_element/2, [item, set], plain},
     {is_empty, fun M:is_empty/1, [set], plain}, {is_equal, fun M:is_equal/2, [set, set], plain},
     {is_set, fun M:is_set/1, [set], plain}, {is_set, fun M:is_set/1, [items], plain},
     {is_subset, fun M:is_subset/2, [set, set], plain}, {map, fun M:map/2, [halve, set], set},
     {new, fun M:new/0, [], set}, {size, fun M:size/1, [set], plain}, {subtract, fun M:subtract/2, [set, set], set},
     {union, fun M:union/1, [sets], set}, {union, fun M:union/2, [set, set], set}]).

main() ->
    WithOptions = [{new, fun sets:new/1, [options], set}, {from_list, fun sets:from_list/2, [items, options], set}],
    [run(sets, Function) || Function <- ?FUNCTIONS(sets) ++ WithOptions],
    [run(ordsets, Function) || Function <- ?FUNCTIONS(ordsets)],
    [check:show(is_set, ordsets:is_set(Value)) || Value <- [a, [2, 1], [1, 1.0], {}]],
    check:show(as_map, sets:from_list([1, 2], [{version, 2}])),
    large(sets),
    large(ordsets).

run(Module, {Name, Fun, Kinds, Result}) ->
    Make = fun(Kind, Value) -> made(Module, Kind, Value) end,
    Call = fun(Arguments) -> shown(Module, Result, apply(Fun, lists:zipwith(Make, Kinds, Arguments))) end,
    check:calls({Module, Name}, 30, Call, fun() -> [[argument(Kind) || Kind <- Kinds]] end).

made(Module, set, Items) -> Module:from_list(Items);
made(Module, sets, Lists) -> [Module:from_list(Items) || Items <- Lists];
made(_, _, Value) -> Value.

shown(sets, set, Set) -> maps:from_keys(sets:to_list(Set), sets:size(Set));
%% OTP does not say which of two equal elements is kept.
shown(ordsets, set, Set) -> [round(Item * 2) || Item <- ordsets:to_list(Set)];
shown(_, plain, Value) -> Value.

argument(item) -> check:pick([0, 1, 1.0, 2, 2.5, 3, 4]);
argument(items) -> check:list(check:pick([1, 3, 7]), fun() -> argument(item) end);
argument(set) -> argument(items);
argument(sets) -> check:list(4, fun() -> argument(set) end);
argument(options) -> check:pick([[], [{version, 1}], [{version, 2}], [{version, 3}], [other]]);
argument(test) -> fun(Item) -> Item > 1 end;
argument(choose) -> fun(Item) when Item > 2 -> {true, Item - 3}; (Item) -> Item > 0 end;
argument(halve) -> fun(Item) -> -trunc(Item / 2) end;
argument(add) -> fun(Item, Total) -> Total + trunc(Item) end.

large(Module) ->
    [Left, Right] = [Module:from_list([check:int(1, 8000) || _ <- lists:seq(1, 5000)]) || _ <- [left, right]],
    Sets = [Module:union(Left, Right), Module:intersection(Left, Right), Module:subtract(Left, Right)],
    check:show({Module, large}, [{lists:sum(Module:to_list(Set)), Module:is_subset(Set, Left)} || Set <- Sets]).
