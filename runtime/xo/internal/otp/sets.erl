%% Sets whose elements are told apart by =:=. One is a map from its elements to [], as OTP's version 2 is.
-module(sets).
-export([add_element/2, del_element/2, filter/2, filtermap/2, fold/3, from_list/1, from_list/2, intersection/1,
         intersection/2, is_disjoint/2, is_element/2, is_empty/1, is_equal/2, is_set/1, is_subset/2, map/2, new/0,
         new/1, size/1, subtract/2, to_list/1, union/1, union/2]).

new() -> #{}.

new(Options) -> from_list([], Options).

from_list(Items) -> maps:from_keys(Items, []).

%% The versions differ only in their inner form.
from_list(Items, Options) ->
    case proplists:get_value(version, Options, 2) of
        1 -> from_list(Items);
        2 -> from_list(Items)
    end.

to_list(Set) -> maps:keys(Set).

is_set(Value) -> is_map(Value).

size(Set) -> map_size(Set).

is_empty(Set) -> map_size(Set) =:= 0.

is_element(Item, Set) -> is_map_key(Item, Set).

add_element(Item, Set) -> Set#{Item => []}.

del_element(Item, Set) -> maps:remove(Item, Set).

%% Several sets. Where either will do, the smaller is the one that is walked.

union(Sets) -> lists:foldl(fun union/2, #{}, Sets).

union(Left, Right) -> maps:merge(Left, Right).

intersection([First | Rest]) -> lists:foldl(fun intersection/2, First, Rest).

intersection(Left, Right) -> maps:intersect(Left, Right).

subtract(Set, Unwanted) when map_size(Unwanted) < map_size(Set) -> maps:without(to_list(Unwanted), Set);
subtract(Set, Unwanted) when is_map(Unwanted) -> filter(fun(Item) -> not is_map_key(Item, Unwanted) end, Set).

is_disjoint(Left, Right) when map_size(Left) > map_size(Right) -> is_disjoint(Right, Left);
is_disjoint(Left, Right) when is_map(Right) -> not lists:any(fun(Item) -> is_map_key(Item, Right) end, to_list(Left)).

is_subset(Part, Whole) ->
    map_size(Part) =< map_size(Whole) andalso lists:all(fun(Item) -> is_map_key(Item, Whole) end, to_list(Part)).

is_equal(Left, Right) when is_map(Left), is_map(Right) -> Left =:= Right.

%% Functions of each element

fold(Fun, State, Set) when is_function(Fun, 2) -> lists:foldl(Fun, State, to_list(Set)).

map(Fun, Set) when is_function(Fun, 1) -> from_list(lists:map(Fun, to_list(Set))).

filter(Test, Set) when is_function(Test, 1) -> from_list(lists:filter(Test, to_list(Set))).

filtermap(Fun, Set) when is_function(Fun, 1) -> from_list(lists:filtermap(Fun, to_list(Set))).
