%% Andersson's general balanced trees, as {Size, Node}, where a node is {Key, Value, Smaller, Bigger} or nil.
-module(gb_trees).
-xo_steady(true).
-export([empty/0, is_empty/1, size/1, lookup/2, get/2, is_defined/2, insert/3, update/3, enter/3, delete/2,
         delete_any/2, take/2, take_any/2, balance/1, keys/1, values/1, to_list/1, from_list/1, from_orddict/1,
         smallest/1, largest/1, take_smallest/1, take_largest/1, smaller/2, larger/2, map/2, iterator/1, iterator/2,
         iterator_from/2, iterator_from/3, next/1]).
-compile({no_auto_import, [size/1]}).

empty() -> {0, nil}.

is_empty(Tree) -> Tree =:= {0, nil}.

size({Size, _}) when is_integer(Size), Size >= 0 -> Size.

lookup(Key, {_, Root}) ->
    case find(Key, Root) of
        {_, Value, _, _} -> {value, Value};
        nil -> none
    end.

get(Key, {_, Root}) -> value(find(Key, Root)).

value({_, Value, _, _}) -> Value.

is_defined(Key, {_, Root}) -> find(Key, Root) =/= nil.

find(Key, {Here, _, Smaller, _}) when Key < Here -> find(Key, Smaller);
find(Key, {Here, _, _, Bigger}) when Key > Here -> find(Key, Bigger);
find(_, {_, _, _, _} = Node) -> Node;
find(_, nil) -> nil.

insert(Key, Value, {Size, Root}) when is_integer(Size) ->
    case grow(Key, Value, Root, (Size + 1) * (Size + 1)) of
        {TooDeep, _, _} -> {Size + 1, TooDeep};
        Node -> {Size + 1, Node}
    end.

%% Room halves at each level. A leaf that has none left is too deep, and comes back as {Node, 2^Height, Count}
%% until it reaches a subtree that is too high for its count, which is rebuilt.
grow(Key, Value, {Here, Held, Smaller, Bigger}, Room) when Key < Here ->
    case grow(Key, Value, Smaller, Room bsr 1) of
        {Node, Reach, Count} -> mend({Here, Held, Node, Bigger}, Reach * 2, Count + count(Bigger) + 1);
        Node -> {Here, Held, Node, Bigger}
    end;
grow(Key, Value, {Here, Held, Smaller, Bigger}, Room) when Key > Here ->
    case grow(Key, Value, Bigger, Room bsr 1) of
        {Node, Reach, Count} -> mend({Here, Held, Smaller, Node}, Reach * 2, Count + count(Smaller) + 1);
        Node -> {Here, Held, Smaller, Node}
    end;
grow(Key, Value, nil, 0) -> {{Key, Value, nil, nil}, 1, 1};
grow(Key, Value, nil, _) -> {Key, Value, nil, nil};
grow(Key, _, _, _) -> error({key_exists, Key}).

mend(Node, Reach, Count) when Reach > Count * Count -> element(1, build(Count, entries(Node, [])));
mend(Node, Reach, Count) -> {Node, Reach, Count}.

count(nil) -> 0;
count({_, _, Smaller, Bigger}) -> count(Smaller) + count(Bigger) + 1.

update(Key, Value, {Size, Root}) -> {Size, replace(Key, Value, Root)}.

replace(Key, Value, {Here, Held, Smaller, Bigger}) when Key < Here ->
    {Here, Held, replace(Key, Value, Smaller), Bigger};
replace(Key, Value, {Here, Held, Smaller, Bigger}) when Key > Here ->
    {Here, Held, Smaller, replace(Key, Value, Bigger)};
replace(Key, Value, {_, _, Smaller, Bigger}) -> {Key, Value, Smaller, Bigger}.

enter(Key, Value, Tree) ->
    case is_defined(Key, Tree) of
        true -> update(Key, Value, Tree);
        false -> insert(Key, Value, Tree)
    end.

delete(Key, {Size, Root}) when is_integer(Size), Size >= 0 -> {Size - 1, remove(Key, Root)}.

remove(Key, {Here, Value, Smaller, Bigger}) when Key < Here -> {Here, Value, remove(Key, Smaller), Bigger};
remove(Key, {Here, Value, Smaller, Bigger}) when Key > Here -> {Here, Value, Smaller, remove(Key, Bigger)};
remove(_, {_, _, Smaller, nil}) -> Smaller;
remove(_, {_, _, nil, Bigger}) -> Bigger;
remove(_, {_, _, Smaller, Bigger}) ->
    {Key, Value} = first(Bigger),
    {Key, Value, Smaller, without_first(Bigger)}.

delete_any(Key, Tree) ->
    case is_defined(Key, Tree) of
        true -> delete(Key, Tree);
        false -> Tree
    end.

take(Key, Tree) -> {get(Key, Tree), delete(Key, Tree)}.

take_any(Key, Tree) ->
    case lookup(Key, Tree) of
        {value, Value} -> {Value, delete(Key, Tree)};
        none -> error
    end.

balance(Tree) -> from_orddict(to_list(Tree)).

keys(Tree) -> [Key || {Key, _} <- to_list(Tree)].

values(Tree) -> [Value || {_, Value} <- to_list(Tree)].

to_list({_, Root}) -> entries(Root, []).

entries(nil, Later) -> Later;
entries({Key, Value, Smaller, Bigger}, Later) -> entries(Smaller, [{Key, Value} | entries(Bigger, Later)]).

from_list(Entries) -> from_orddict(lists:ukeysort(1, lists:reverse(Entries))).

from_orddict(Entries) ->
    Size = length(Entries),
    check_order(Entries),
    {Root, []} = build(Size, Entries),
    {Size, Root}.

check_order([{Key, _} | [{Next, _} | _] = Rest]) when Key < Next -> check_order(Rest);
check_order([{_, _}, {_, _} | _]) -> error({badarg, not_orddict});
check_order([{_, _}]) -> ok;
check_order([]) -> ok.

build(0, Entries) -> {nil, Entries};
build(Count, Entries) ->
    {Smaller, [{Key, Value} | Later]} = build(Count div 2, Entries),
    {Bigger, Rest} = build((Count - 1) div 2, Later),
    {{Key, Value, Smaller, Bigger}, Rest}.

smallest({_, Root}) -> first(Root).

first({Key, Value, nil, _}) -> {Key, Value};
first({_, _, Smaller, _}) -> first(Smaller).

largest({_, Root}) -> last(Root).

last({Key, Value, _, nil}) -> {Key, Value};
last({_, _, _, Bigger}) -> last(Bigger).

take_smallest({Size, Root}) ->
    {Key, Value} = first(Root),
    {Key, Value, {Size - 1, without_first(Root)}}.

without_first({_, _, nil, Bigger}) -> Bigger;
without_first({Key, Value, Smaller, Bigger}) -> {Key, Value, without_first(Smaller), Bigger}.

take_largest({Size, Root}) ->
    {Key, Value} = last(Root),
    {Key, Value, {Size - 1, without_last(Root)}}.

without_last({_, _, Smaller, nil}) -> Smaller;
without_last({Key, Value, Smaller, Bigger}) -> {Key, Value, Smaller, without_last(Bigger)}.

smaller(Key, {_, Root}) -> below(Key, Root, none).

below(_, nil, Best) -> Best;
below(Key, {Here, Value, _, Bigger}, _) when Here < Key -> below(Key, Bigger, {Here, Value});
below(Key, {_, _, Smaller, _}, Best) -> below(Key, Smaller, Best).

larger(Key, {_, Root}) -> above(Key, Root, none).

above(_, nil, Best) -> Best;
above(Key, {Here, Value, Smaller, _}, _) when Here > Key -> above(Key, Smaller, {Here, Value});
above(Key, {_, _, _, Bigger}, Best) -> above(Key, Bigger, Best).

map(Fun, {Size, Root}) when is_function(Fun, 2) -> {Size, map_node(Fun, Root)}.

map_node(_, nil) -> nil;
map_node(Fun, {Key, Value, Smaller, Bigger}) -> {Key, Fun(Key, Value), map_node(Fun, Smaller), map_node(Fun, Bigger)}.

%% An iterator has the nodes on the way to the next one that are themselves still to come.
iterator(Tree) -> iterator(Tree, ordered).

iterator({_, Root}, Order) when Order =:= ordered; Order =:= reversed -> {Order, descend(Order, Root, [])}.

descend(_, nil, Path) -> Path;
descend(ordered, {_, _, Smaller, _} = Node, Path) -> descend(ordered, Smaller, [Node | Path]);
descend(reversed, {_, _, _, Bigger} = Node, Path) -> descend(reversed, Bigger, [Node | Path]).

iterator_from(Key, Tree) -> iterator_from(Key, Tree, ordered).

iterator_from(Key, {_, Root}, Order) when Order =:= ordered; Order =:= reversed -> {Order, seek(Order, Key, Root, [])}.

seek(_, _, nil, Path) -> Path;
seek(ordered, Key, {Here, _, _, Bigger}, Path) when Here < Key -> seek(ordered, Key, Bigger, Path);
seek(ordered, Key, {_, _, Smaller, _} = Node, Path) -> seek(ordered, Key, Smaller, [Node | Path]);
seek(reversed, Key, {Here, _, Smaller, _}, Path) when Here > Key -> seek(reversed, Key, Smaller, Path);
seek(reversed, Key, {_, _, _, Bigger} = Node, Path) -> seek(reversed, Key, Bigger, [Node | Path]).

next({_, []}) -> none;
next({ordered, [{Key, Value, _, Bigger} | Path]}) -> {Key, Value, {ordered, descend(ordered, Bigger, Path)}};
next({reversed, [{Key, Value, Smaller, _} | Path]}) -> {Key, Value, {reversed, descend(reversed, Smaller, Path)}}.
