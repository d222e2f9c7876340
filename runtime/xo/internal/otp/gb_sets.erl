%% Ordered sets, as trees of gb_trees whose values are all [].
-module(gb_sets).
-xo_steady(true).
-export([empty/0, new/0, singleton/1, is_set/1, is_empty/1, size/1, is_member/2, is_element/2, insert/2, add/2,
         add_element/2, delete/2, delete_any/2, del_element/2, balance/1, to_list/1, from_list/1, from_ordset/1,
         smallest/1, largest/1, take_smallest/1, take_largest/1, smaller/2, larger/2, iterator/1, iterator/2,
         iterator_from/2, iterator_from/3, next/1, union/1, union/2, intersection/1, intersection/2, difference/2,
         subtract/2, is_subset/2, is_disjoint/2, is_equal/2, filter/2, filtermap/2, map/2, fold/3]).
-compile({no_auto_import, [size/1]}).

empty() -> gb_trees:empty().

new() -> empty().

singleton(Item) -> insert(Item, empty()).

is_set({0, nil}) -> true;
is_set({Size, {_, [], _, _}}) -> is_integer(Size) andalso Size >= 0;
is_set(_) -> false.

is_empty(Set) -> gb_trees:is_empty(Set).

size(Set) -> gb_trees:size(Set).

is_member(Item, Set) -> gb_trees:is_defined(Item, Set).

is_element(Item, Set) -> is_member(Item, Set).

insert(Item, Set) -> gb_trees:insert(Item, [], Set).

add(Item, Set) ->
    case is_member(Item, Set) of
        true -> Set;
        false -> insert(Item, Set)
    end.

add_element(Item, Set) -> add(Item, Set).

delete(Item, Set) -> gb_trees:delete(Item, Set).

delete_any(Item, Set) -> gb_trees:delete_any(Item, Set).

del_element(Item, Set) -> delete_any(Item, Set).

balance(Set) -> gb_trees:balance(Set).

to_list(Set) -> gb_trees:keys(Set).

from_list(Items) -> from_ordset(lists:usort(Items)).

from_ordset(Items) ->
    try
        gb_trees:from_orddict([{Item, []} || Item <- Items])
    catch
        error:{badarg, not_orddict} -> error({badarg, not_ordset})
    end.

smallest(Set) -> element(1, gb_trees:smallest(Set)).

largest(Set) -> element(1, gb_trees:largest(Set)).

take_smallest(Set) -> taken(gb_trees:take_smallest(Set)).

take_largest(Set) -> taken(gb_trees:take_largest(Set)).

taken({Item, _, Rest}) -> {Item, Rest};
taken(none) -> none.

smaller(Item, Set) -> found(gb_trees:smaller(Item, Set)).

larger(Item, Set) -> found(gb_trees:larger(Item, Set)).

found({Item, _}) -> {found, Item};
found(none) -> none.

iterator(Set) -> gb_trees:iterator(Set).

iterator(Set, Order) -> gb_trees:iterator(Set, Order).

iterator_from(Item, Set) -> gb_trees:iterator_from(Item, Set).

iterator_from(Item, Set, Order) -> gb_trees:iterator_from(Item, Set, Order).

next(Iterator) -> taken(gb_trees:next(Iterator)).

union([]) -> empty();
union([First | Rest]) -> lists:foldl(fun(Set, All) -> union(All, Set) end, First, Rest).

union(Left, Right) ->
    {Small, Large} = by_size(Left, Right),
    case is_far_smaller(Small, Large) of
        true -> fold(fun add/2, Large, Small);
        false -> from_ordset(lists:umerge(to_list(Small), to_list(Large)))
    end.

intersection([First | Rest]) -> lists:foldl(fun(Set, Common) -> intersection(Common, Set) end, First, Rest).

intersection(Left, Right) ->
    {Small, Large} = by_size(Left, Right),
    from_ordset(select(true, Small, Large)).

difference(Set, Unwanted) ->
    case is_far_smaller(Unwanted, Set) of
        true -> fold(fun delete_any/2, Set, Unwanted);
        false -> from_ordset(select(false, Set, Unwanted))
    end.

subtract(Set, Unwanted) -> difference(Set, Unwanted).

is_subset(Part, Whole) -> size(Part) =< size(Whole) andalso select(false, Part, Whole) =:= [].

is_disjoint(Left, Right) ->
    {Small, Large} = by_size(Left, Right),
    select(true, Small, Large) =:= [].

is_equal(Left, Right) -> size(Left) =:= size(Right) andalso to_list(Left) == to_list(Right).

by_size(Left, Right) ->
    case size(Right) < size(Left) of
        true -> {Right, Left};
        false -> {Left, Right}
    end.

%% Then a search for each of its items is quicker than a walk through both.
is_far_smaller(Small, Large) -> size(Small) * 16 < size(Large).

%% The items of Set that are in Other, or those that are not.
select(IsShared, Set, Other) ->
    case is_far_smaller(Set, Other) of
        true -> [Item || Item <- to_list(Set), is_member(Item, Other) =:= IsShared];
        false -> walk(IsShared, to_list(Set), to_list(Other))
    end.

walk(_, [], _) -> [];
walk(IsShared, [Item | _] = Items, [Other | Others]) when Other < Item -> walk(IsShared, Items, Others);
walk(IsShared, [Item | Items], Others) ->
    case Others =/= [] andalso hd(Others) == Item of
        IsShared -> [Item | walk(IsShared, Items, Others)];
        _ -> walk(IsShared, Items, Others)
    end.

filter(Test, Set) when is_function(Test, 1) -> from_ordset(lists:filter(Test, to_list(Set))).

filtermap(Fun, Set) when is_function(Fun, 1) -> from_list(lists:filtermap(Fun, to_list(Set))).

map(Fun, Set) when is_function(Fun, 1) -> from_list(lists:map(Fun, to_list(Set))).

fold(Fun, Initial, Set) when is_function(Fun, 2) -> lists:foldl(Fun, Initial, to_list(Set)).
