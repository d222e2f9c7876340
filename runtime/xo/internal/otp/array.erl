%% Functional arrays, as a window onto a trie of tuples, in which a part that has only defaults may be `empty`.
-module(array).
-export([new/0, new/1, new/2, is_array/1, size/1, sparse_size/1, default/1, fix/1, relax/1, is_fix/1, get/2, set/3,
         reset/2, append/2, prepend/2, concat/1, concat/2, shift/2, slice/3, resize/1, resize/2,
         from/2, from/3, from_list/1, from_list/2, from_orddict/1, from_orddict/2,
         to_list/1, sparse_to_list/1, to_orddict/1, sparse_to_orddict/1, map/2, sparse_map/2,
         foldl/3, foldl/5, foldr/3, foldr/5, sparse_foldl/3, sparse_foldl/5, sparse_foldr/3, sparse_foldr/5,
         mapfoldl/3, mapfoldl/5, mapfoldr/3, mapfoldr/5,
         sparse_mapfoldl/3, sparse_mapfoldl/5, sparse_mapfoldr/3, sparse_mapfoldr/5]).
-compile({no_auto_import, [size/1]}).

-define(BITS, 4).
-define(WIDTH, 16).

%% The root's first entry has the index `first`, and each of its slots spans 2^`scale` entries.
-record(array, {size = 0, is_fixed = false, default = undefined, first = 0, scale = 0, root = empty}).

-record(walk, {low, high, step, is_sparse, default, visit}).

new() -> #array{}.

new(Options) -> configure(Options, new()).

new(Size, Options) -> configure(Options, option({size, Size}, new())).

configure(Options, Array) when is_list(Options) -> options(Options, Array);
configure(Option, Array) -> option(Option, Array).

options([], Array) -> Array;
options([Option | Rest], Array) -> options(Rest, option(Option, Array));
options(_, _) -> error(badarg).

option(fixed, Array) -> fix(Array);
option({fixed, IsFixed}, Array) when is_boolean(IsFixed) -> Array#array{is_fixed = IsFixed};
option({default, Default}, Array) -> Array#array{default = Default};
option({size, Size}, Array) when is_integer(Size), Size >= 0 -> Array#array{size = Size, is_fixed = true};
option(Size, Array) when is_integer(Size) -> option({size, Size}, Array);
option(_, _) -> error(badarg).

is_array(#array{size = Size}) -> is_integer(Size);
is_array(_) -> false.

checked(#array{} = Array) -> Array;
checked(_) -> error(badarg).

size(Array) -> (checked(Array))#array.size.

sparse_size(Array) ->
    try sparse_foldr(fun(Index, _, _) -> throw(Index + 1) end, 0, Array) catch throw:Size -> Size end.

default(Array) -> (checked(Array))#array.default.

fix(Array) -> (checked(Array))#array{is_fixed = true}.

relax(Array) -> (checked(Array))#array{is_fixed = false}.

is_fix(Array) -> (checked(Array))#array.is_fixed.

%% Entries

check_index(Index, #array{size = Size, is_fixed = IsFixed})
  when is_integer(Index), Index >= 0, Index < Size orelse not IsFixed -> ok;
check_index(_, _) -> error(badarg).

get(Index, Array) ->
    check_index(Index, Array),
    #array{size = Size, default = Default, first = First, scale = Scale, root = Root} = Array,
    case Index < Size andalso (Index - First) bsr Scale bsr ?BITS =:= 0 of
        true -> find(Index - First, Root, Scale, Default);
        false -> Default
    end.

find(_, empty, _, Default) -> Default;
find(Offset, Leaf, 0, _) -> element(slot(Offset, 0), Leaf);
find(Offset, Node, Scale, Default) -> find(Offset, element(slot(Offset, Scale), Node), Scale - ?BITS, Default).

slot(Offset, Scale) -> (Offset bsr Scale) band (?WIDTH - 1) + 1.

set(Index, Value, Array) ->
    check_index(Index, Array),
    store(Index, Value, Array).

reset(Index, Array) ->
    case get(Index, Array) =:= Array#array.default of
        true -> Array;
        false -> store(Index, Array#array.default, Array)
    end.

append(Value, Array) -> store(size(Array), Value, Array).

prepend(Value, Array) -> store(0, Value, shift(-1, Array)).

store(Index, Value, Array) ->
    #array{size = Size, default = Default, first = First, scale = Scale, root = Root} = Grown = reach(Index, Array),
    Grown#array{size = max(Size, Index + 1), root = replace(Index - First, Value, Root, Scale, Default)}.

replace(Offset, Value, Leaf, 0, Default) -> setelement(slot(Offset, 0), expand(Leaf, 0, Default), Value);
replace(Offset, Value, Node, Scale, Default) ->
    Slots = expand(Node, Scale, Default),
    Slot = slot(Offset, Scale),
    setelement(Slot, Slots, replace(Offset, Value, element(Slot, Slots), Scale - ?BITS, Default)).

expand(empty, Scale, Default) -> filled(blank(Scale, Default));
expand(Node, _, _) -> Node.

blank(0, Default) -> Default;
blank(_, _) -> empty.

filled(X) -> {X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X}.

%% Adds levels until the trie has a place for the index.
reach(Index, #array{first = First, scale = Scale, root = Root} = Array) ->
    case (Index - First) bsr Scale bsr ?BITS of
        0 -> Array;
        Side ->
            Before = if Side < 0 -> ?WIDTH - 1; true -> 0 end,
            reach(Index, Array#array{first = First - (Before bsl Scale bsl ?BITS), scale = Scale + ?BITS,
                                     root = setelement(Before + 1, filled(empty), Root)})
    end.

%% Sizes

concat([First | Rest]) -> lists:foldl(fun(Next, Joined) -> concat(Joined, Next) end, First, Rest);
concat(_) -> error(badarg).

concat(Left, Right) -> foldl(fun(_, Value, Joined) -> append(Value, Joined) end, checked(Left), Right).

shift(Steps, #array{size = Size, first = First} = Array) when is_integer(Steps), Steps =< Size ->
    Array#array{size = Size - Steps, first = First - Steps};
shift(_, _) -> error(badarg).

slice(Index, Length, #array{size = Size} = Array)
  when is_integer(Index), is_integer(Length), Index >= 0, Index + Length =< Size ->
    (shift(Index, Array))#array{size = max(Length, 0)};
slice(_, _, _) -> error(badarg).

resize(Array) -> resize(sparse_size(Array), Array).

resize(Size, #array{default = Default, first = First, scale = Scale, root = Root} = Array)
  when is_integer(Size), Size >= 0 ->
    Array#array{size = Size, root = prune(Root, Scale, First, Size, Default)};
resize(_, _) -> error(badarg).

%% Keeps the entries from 0 to Size - 1.
prune(Node, Scale, First, Size, _) when Node =:= empty; First >= Size; First + (?WIDTH bsl Scale) =< 0 -> empty;
prune(Node, Scale, First, Size, _) when First >= 0, First + (?WIDTH bsl Scale) =< Size -> Node;
prune(Node, Scale, First, Size, Default) ->
    Keep = fun(Part, Index) when Scale > 0 -> prune(Part, Scale - ?BITS, Index, Size, Default);
              (Value, Index) when Index >= 0, Index < Size -> Value;
              (_, _) -> Default
           end,
    list_to_tuple([Keep(element(Slot + 1, Node), First + (Slot bsl Scale)) || Slot <- lists:seq(0, ?WIDTH - 1)]).

%% Conversions

from(Fun, State) -> from(Fun, State, undefined).

from(Fun, State, Default) when is_function(Fun, 1) -> from_list(unfold(Fun, State), Default);
from(_, _, _) -> error(badarg).

unfold(Fun, State) ->
    case Fun(State) of
        {Value, Next} -> [Value | unfold(Fun, Next)];
        done -> [];
        _ -> error(badarg)
    end.

from_list(Values) -> from_list(Values, undefined).

from_list(Values, Default) -> build(#array{size = length(Values), default = Default}, group(Values, Default)).

build(Array, []) -> Array;
build(Array, [Root]) -> Array#array{root = Root};
build(Array, Nodes) -> build(Array#array{scale = Array#array.scale + ?BITS}, group(Nodes, empty)).

group([], _) -> [];
group([A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P | Rest], Blank) ->
    [{A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P} | group(Rest, Blank)];
group(Few, Blank) -> [list_to_tuple(Few ++ lists:duplicate(?WIDTH - length(Few), Blank))].

from_orddict(Pairs) -> from_orddict(Pairs, undefined).

from_orddict(Pairs, Default) -> store_pairs(Pairs, #array{default = Default}).

store_pairs([], Array) -> Array;
store_pairs([{Index, Value} | Rest], #array{size = Size} = Array) when is_integer(Index), Index >= Size ->
    store_pairs(Rest, store(Index, Value, Array));
store_pairs([_ | _] = Pairs, _) -> error({badarg, Pairs});
store_pairs(_, _) -> error(badarg).

to_list(Array) -> foldr(fun add_value/3, [], Array).

sparse_to_list(Array) -> sparse_foldr(fun add_value/3, [], Array).

to_orddict(Array) -> foldr(fun add_pair/3, [], Array).

sparse_to_orddict(Array) -> sparse_foldr(fun add_pair/3, [], Array).

add_value(_, Value, Values) -> [Value | Values].

add_pair(Index, Value, Pairs) -> [{Index, Value} | Pairs].

%% Traversals

map(Fun, Array) -> element(1, mapfoldl(mapper(Fun), [], Array)).

sparse_map(Fun, Array) -> element(1, sparse_mapfoldl(mapper(Fun), [], Array)).

mapper(Fun) when is_function(Fun, 2) -> fun(Index, Value, Acc) -> {Fun(Index, Value), Acc} end;
mapper(_) -> error(badarg).

foldl(Fun, Acc, Array) -> foldl(0, size(Array) - 1, Fun, Acc, Array).
foldr(Fun, Acc, Array) -> foldr(0, size(Array) - 1, Fun, Acc, Array).
sparse_foldl(Fun, Acc, Array) -> sparse_foldl(0, size(Array) - 1, Fun, Acc, Array).
sparse_foldr(Fun, Acc, Array) -> sparse_foldr(0, size(Array) - 1, Fun, Acc, Array).
mapfoldl(Fun, Acc, Array) -> mapfoldl(0, size(Array) - 1, Fun, Acc, Array).
mapfoldr(Fun, Acc, Array) -> mapfoldr(0, size(Array) - 1, Fun, Acc, Array).
sparse_mapfoldl(Fun, Acc, Array) -> sparse_mapfoldl(0, size(Array) - 1, Fun, Acc, Array).
sparse_mapfoldr(Fun, Acc, Array) -> sparse_mapfoldr(0, size(Array) - 1, Fun, Acc, Array).

foldl(Low, High, Fun, Acc, Array) -> fold(walk(Low, High, 1, false, Fun, Array), Acc, Array).
foldr(Low, High, Fun, Acc, Array) -> fold(walk(Low, High, -1, false, Fun, Array), Acc, Array).
sparse_foldl(Low, High, Fun, Acc, Array) -> fold(walk(Low, High, 1, true, Fun, Array), Acc, Array).
sparse_foldr(Low, High, Fun, Acc, Array) -> fold(walk(Low, High, -1, true, Fun, Array), Acc, Array).
mapfoldl(Low, High, Fun, Acc, Array) -> mapfold(walk(Low, High, 1, false, Fun, Array), Acc, Array).
mapfoldr(Low, High, Fun, Acc, Array) -> mapfold(walk(Low, High, -1, false, Fun, Array), Acc, Array).
sparse_mapfoldl(Low, High, Fun, Acc, Array) -> mapfold(walk(Low, High, 1, true, Fun, Array), Acc, Array).
sparse_mapfoldr(Low, High, Fun, Acc, Array) -> mapfold(walk(Low, High, -1, true, Fun, Array), Acc, Array).

walk(Low, High, Step, IsSparse, Fun, #array{size = Size, default = Default})
  when is_integer(Low), is_integer(High), Low >= 0, High < Size, is_function(Fun, 3) ->
    #walk{low = Low, high = High, step = Step, is_sparse = IsSparse, default = Default, visit = Fun};
walk(_, _, _, _, _, _) -> error(badarg).

%% The slot of a node at which the walk starts, counted from 0, and the one at which it has ended.
span(#walk{low = Low, high = High, step = Step}, Scale, First) ->
    Lowest = max((Low - First) bsr Scale, 0),
    Highest = min((High - First) bsr Scale, ?WIDTH - 1),
    if Step > 0 -> {Lowest, Highest + 1}; true -> {Highest, Lowest - 1} end.

fold(#walk{low = Low, high = High}, Acc, _) when Low > High -> Acc;
fold(#walk{low = Low, high = High} = Walk, Acc, Array) ->
    #array{first = First, scale = Scale, root = Root} = reach(Low, reach(High, Array)),
    fold_part(Walk, Root, Scale, First, Acc).

%% Below the leaves, where the scale is negative, a part is an entry.
fold_part(#walk{is_sparse = true, default = Default}, Default, Scale, _, Acc) when Scale < 0 -> Acc;
fold_part(#walk{visit = Visit}, Value, Scale, Index, Acc) when Scale < 0 -> Visit(Index, Value, Acc);
fold_part(#walk{is_sparse = true}, empty, _, _, Acc) -> Acc;
fold_part(Walk, Node, Scale, First, Acc) ->
    {Start, End} = span(Walk, Scale, First),
    fold_slots(Walk, expand(Node, Scale, Walk#walk.default), Scale, First, Start, End, Acc).

fold_slots(_, _, _, _, End, End, Acc) -> Acc;
fold_slots(Walk, Node, Scale, First, Slot, End, Acc) ->
    Next = fold_part(Walk, element(Slot + 1, Node), Scale - ?BITS, First + (Slot bsl Scale), Acc),
    fold_slots(Walk, Node, Scale, First, Slot + Walk#walk.step, End, Next).

mapfold(#walk{low = Low, high = High}, Acc, Array) when Low > High -> {Array, Acc};
mapfold(#walk{low = Low, high = High} = Walk, Acc, Array) ->
    #array{first = First, scale = Scale, root = Root} = Grown = reach(Low, reach(High, Array)),
    {Mapped, Last} = map_part(Walk, Root, Scale, First, Acc),
    {Grown#array{root = Mapped}, Last}.

map_part(#walk{is_sparse = true, default = Default}, Default, Scale, _, Acc) when Scale < 0 -> {Default, Acc};
map_part(#walk{visit = Visit}, Value, Scale, Index, Acc) when Scale < 0 -> Visit(Index, Value, Acc);
map_part(#walk{is_sparse = true}, empty, _, _, Acc) -> {empty, Acc};
map_part(Walk, Node, Scale, First, Acc) ->
    {Start, End} = span(Walk, Scale, First),
    map_slots(Walk, expand(Node, Scale, Walk#walk.default), Scale, First, Start, End, Acc).

map_slots(_, Node, _, _, End, End, Acc) -> {Node, Acc};
map_slots(Walk, Node, Scale, First, Slot, End, Acc) ->
    {Part, Next} = map_part(Walk, element(Slot + 1, Node), Scale - ?BITS, First + (Slot bsl Scale), Acc),
    map_slots(Walk, setelement(Slot + 1, Node, Part), Scale, First, Slot + Walk#walk.step, End, Next).
