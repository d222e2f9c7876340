%% Sets as ascending lists, whose elements are told apart by ==.
-module(ordsets).
-export([add_element/2, del_element/2, filter/2, filtermap/2, fold/3, from_list/1, intersection/1, intersection/2,
         is_disjoint/2, is_element/2, is_empty/1, is_equal/2, is_set/1, is_subset/2, map/2, new/0, size/1, subtract/2,
         to_list/1, union/1, union/2]).

new() -> [].

from_list(Items) -> lists:usort(Items).

to_list(Set) -> Set.

is_set([First | [Second | _] = Rest]) -> First < Second andalso is_set(Rest);
is_set([_]) -> true;
is_set(Value) -> Value =:= [].

size(Set) -> length(Set).

is_empty(Set) -> Set =:= [].

is_element(Item, [First | Rest]) when First < Item -> is_element(Item, Rest);
is_element(Item, [First | _]) -> First == Item;
is_element(_, []) -> false.

add_element(Item, [First | Rest]) when First < Item -> [First | add_element(Item, Rest)];
add_element(Item, [First | _] = Set) when First == Item -> Set;
add_element(Item, Set) when is_list(Set) -> [Item | Set].

del_element(Item, [First | Rest]) when First < Item -> [First | del_element(Item, Rest)];
del_element(Item, [First | Rest]) when First == Item -> Rest;
del_element(_, Set) when is_list(Set) -> Set.

%% Several sets

union(Sets) -> lists:umerge(Sets).

union(Left, Right) -> lists:umerge(Left, Right).

intersection([First | Rest]) -> lists:foldl(fun(Set, Common) -> intersection(Common, Set) end, First, Rest).

intersection([First | Left], [Second | _] = Right) when First < Second -> intersection(Left, Right);
intersection([First | _] = Left, [Second | Right]) when First > Second -> intersection(Left, Right);
intersection([First | Left], [_ | Right]) -> [First | intersection(Left, Right)];
intersection(Left, Right) when Left =:= []; Right =:= [] -> [].

subtract([First | Left], [Second | _] = Right) when First < Second -> [First | subtract(Left, Right)];
subtract([First | _] = Left, [Second | Right]) when First > Second -> subtract(Left, Right);
subtract([_ | Left], [_ | Right]) -> subtract(Left, Right);
subtract(Left, Right) when Left =:= []; Right =:= [] -> Left.

is_disjoint([First | Left], [Second | _] = Right) when First < Second -> is_disjoint(Left, Right);
is_disjoint([First | _] = Left, [Second | Right]) -> First > Second andalso is_disjoint(Left, Right);
is_disjoint(Left, Right) when Left =:= []; Right =:= [] -> true.

is_subset([First | _] = Part, [Second | Whole]) when First > Second -> is_subset(Part, Whole);
is_subset([First | Part], [Second | Whole]) -> First == Second andalso is_subset(Part, Whole);
is_subset(Part, Whole) when Part =:= []; Whole =:= [] -> Part =:= [].

is_equal(Left, Right) when is_list(Left), is_list(Right) -> Left == Right.

%% Functions of each element

fold(Fun, State, Set) -> lists:foldl(Fun, State, Set).

map(Fun, Set) -> from_list(lists:map(Fun, Set)).

filter(Test, Set) -> lists:filter(Test, Set).

filtermap(Fun, Set) -> from_list(lists:filtermap(Fun, Set)).
