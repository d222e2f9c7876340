-module(gb_calls).
-export([main/0]).

main() ->
    [tree(gb_trees:from_list(check:list(Size, fun() -> {key(), check:int(0, 9)} end))) || Size <- lists:seq(0, 25)],
    [set(set(), set()) || _ <- lists:seq(1, 40)],
    Long = lists:foldl(fun(Key, Tree) -> gb_trees:insert(Key, Key, Tree) end, gb_trees:empty(), lists:seq(1, 3000)),
    check:show(long, {gb_trees:keys(Long) =:= lists:seq(1, 3000), height(element(2, Long)) < 26}),
    check:show(form, gb_trees:from_orddict([{Key, Key} || Key <- lists:seq(1, 6)])),
    check:show(unordered, reason(fun() -> gb_trees:from_orddict([{2, a}, {1, b}]) end)),
    check:show(unordered, reason(fun() -> gb_sets:from_ordset([2, 1]) end)),
    check:show(others, [gb_sets:is_set(Other) || Other <- [a, {1, 2}, gb_sets:new(), gb_sets:empty()]]).

height(nil) -> 0;
height({_, _, Smaller, Bigger}) -> 1 + max(height(Smaller), height(Bigger)).

key() -> check:int(1, 20).

set() -> gb_sets:from_list(check:list(check:pick([1, 10, 60]), fun() -> check:int(1, 40) end)).

reason(Fun) -> try Fun() catch error:Reason -> {error, Reason} end.

show(Label, Funs) -> [check:show(Label, reason(Fun)) || Fun <- Funs].

drain(none, _) -> [];
drain({Key, Value, Rest}, Next) -> [{Key, Value} | drain(Next(Rest), Next)];
drain({Item, Rest}, Next) -> [Item | drain(Next(Rest), Next)].

tree(Tree) ->
    Key = check:pick([key(), float(key())]),
    List = fun gb_trees:to_list/1,
    Drain = fun(Iterator) -> drain(gb_trees:next(Iterator), fun gb_trees:next/1) end,
    show({Key, List(Tree)}, [
        fun() -> {gb_trees:is_empty(Tree), gb_trees:size(Tree), gb_trees:keys(Tree), gb_trees:values(Tree)} end,
        fun() -> {gb_trees:lookup(Key, Tree), gb_trees:is_defined(Key, Tree), gb_trees:balance(Tree)} end,
        fun() -> {gb_trees:smaller(Key, Tree), gb_trees:larger(Key, Tree)} end,
        fun() -> gb_trees:get(Key, Tree) end,
        fun() -> List(gb_trees:insert(Key, new, Tree)) end,
        fun() -> gb_trees:update(Key, new, Tree) end,
        fun() -> List(gb_trees:enter(Key, new, Tree)) end,
        fun() -> gb_trees:delete(Key, Tree) end,
        fun() -> {gb_trees:delete_any(Key, Tree), gb_trees:take_any(Key, Tree)} end,
        fun() -> gb_trees:take(Key, Tree) end,
        fun() -> {gb_trees:smallest(Tree), gb_trees:largest(Tree)} end,
        fun() -> {gb_trees:take_smallest(Tree), gb_trees:take_largest(Tree)} end,
        fun() -> gb_trees:map(fun(K, V) -> K * V end, Tree) end,
        fun() -> {Drain(gb_trees:iterator(Tree)), Drain(gb_trees:iterator(Tree, reversed))} end,
        fun() -> {Drain(gb_trees:iterator_from(Key, Tree)), Drain(gb_trees:iterator_from(Key, Tree, reversed))} end]).

set(Set, Other) ->
    Key = key(),
    List = fun(Result) -> {gb_sets:size(Result), gb_sets:to_list(Result)} end,
    Taken = fun({Item, Rest}) -> {Item, List(Rest)} end,
    Drain = fun(Iterator) -> drain(gb_sets:next(Iterator), fun gb_sets:next/1) end,
    check:show(sets, {Key, List(Set), List(Other)}),
    show(item, [fun() -> List(Fun(Key, Set)) end
                || Fun <- [fun gb_sets:insert/2, fun gb_sets:add/2, fun gb_sets:add_element/2, fun gb_sets:delete/2,
                           fun gb_sets:delete_any/2, fun gb_sets:del_element/2]]),
    show(both, [fun() -> List(Fun(Set, Other)) end
                || Fun <- [fun gb_sets:union/2, fun gb_sets:intersection/2, fun gb_sets:difference/2,
                           fun gb_sets:subtract/2]]),
    show(rest, [
        fun() -> {gb_sets:is_set(Set), gb_sets:is_empty(Set), List(gb_sets:balance(Set))} end,
        fun() -> {gb_sets:is_member(Key, Set), gb_sets:is_element(Key, Other)} end,
        fun() -> {gb_sets:is_subset(Set, Other), gb_sets:is_disjoint(Set, Other), gb_sets:is_equal(Set, Other)} end,
        fun() -> {gb_sets:smaller(Key, Set), gb_sets:larger(Key, Set)} end,
        fun() -> {gb_sets:smallest(Set), gb_sets:largest(Set)} end,
        fun() -> {Taken(gb_sets:take_smallest(Set)), Taken(gb_sets:take_largest(Set))} end,
        fun() -> List(gb_sets:union([Set, Other, gb_sets:singleton(Key)])) end,
        fun() -> List(gb_sets:intersection([Set, Other, gb_sets:from_ordset(lists:seq(1, 30))])) end,
        fun() -> List(gb_sets:filter(fun(Item) -> Item > Key end, Set)) end,
        fun() -> List(gb_sets:filtermap(fun(Item) -> Item > Key orelse {true, -Item div 2} end, Set)) end,
        fun() -> List(gb_sets:map(fun(Item) -> Item rem 7 end, Set)) end,
        fun() -> gb_sets:fold(fun(Item, Seen) -> [Item | Seen] end, [], Set) end,
        fun() -> {Drain(gb_sets:iterator(Set)), Drain(gb_sets:iterator(Set, reversed))} end,
        fun() -> {Drain(gb_sets:iterator_from(Key, Set)), Drain(gb_sets:iterator_from(Key, Set, reversed))} end]).
