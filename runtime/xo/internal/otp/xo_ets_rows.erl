%% The objects of an ETS table, as a value.
-module(xo_ets_rows).
-export([new/1, count/1, has/2, get/2, to_list/1, add/4, delete/2, remove/3, exchange/3, is_indexed/1, indexed/1,
         edge/2, neighbour/3]).

%% `by_key` has each key's objects, the newest first. It is a tree in an ordered set, and else a map. A map's keys get
%% an `index`, which is a tree, once something steps through them.
-record(rows, {count = 0, by_key, index = none}).

new(ordered_set) -> #rows{by_key = gb_trees:empty()};
new(_) -> #rows{by_key = #{}}.

count(#rows{count = Count}) -> Count.

has(Key, Rows) -> stored(Key, Rows) =/= [].

get(Key, Rows) -> lists:reverse(stored(Key, Rows)).

stored(Key, #rows{by_key = Map}) when is_map(Map) ->
    case Map of
        #{Key := Objects} -> Objects;
        _ -> []
    end;
stored(Key, #rows{by_key = Tree}) ->
    case gb_trees:lookup(Key, Tree) of
        {value, Objects} -> Objects;
        none -> []
    end.

to_list(#rows{by_key = Map}) when is_map(Map) -> [Object || _ := Objects <- Map, Object <- lists:reverse(Objects)];
to_list(#rows{by_key = Tree}) -> [Object || [Object] <- gb_trees:values(Tree)].

%% Changes

add(Type, Key, Object, Rows) ->
    case stored(Key, Rows) of
        [_] when Type =:= set; Type =:= ordered_set -> store(Key, [Object], 0, Rows);
        Objects ->
            case Type =:= bag andalso lists:member(Object, Objects) of
                true -> Rows;
                false -> store(Key, [Object | Objects], 1, Rows)
            end
    end.

delete(Key, Rows) -> rewrite(Key, fun(_) -> [] end, Rows).

remove(Key, Object, Rows) -> rewrite(Key, fun(Found) -> [Found || Found =/= Object] end, Rows).

%% Changes has a list of what is to stand for each of some objects.
exchange(KeyPosition, Changes, Rows) ->
    Change = fun(Object) -> maps:get(Object, Changes, [Object]) end,
    Keys = lists:uniq([element(KeyPosition, Object) || Object := _ <- Changes]),
    lists:foldl(fun(Key, Sum) -> rewrite(Key, Change, Sum) end, Rows, Keys).

rewrite(Key, Change, Rows) ->
    Old = stored(Key, Rows),
    New = lists:flatmap(Change, Old),
    store(Key, New, length(New) - length(Old), Rows).

store(Key, Objects, Growth, #rows{count = Count, by_key = ByKey, index = Index}) ->
    #rows{count = Count + Growth, by_key = enter(Key, Objects, ByKey), index = reindex(Key, Objects, Index)}.

enter(Key, [], Map) when is_map(Map) -> maps:remove(Key, Map);
enter(Key, Objects, Map) when is_map(Map) -> Map#{Key => Objects};
enter(Key, [], Tree) -> gb_trees:delete_any(Key, Tree);
enter(Key, Objects, Tree) -> gb_trees:enter(Key, Objects, Tree).

%% Stepping

reindex(_, _, none) -> none;
reindex(Key, [], Index) -> gb_trees:delete_any(place(Key), Index);
reindex(Key, _, Index) -> gb_trees:enter(place(Key), [], Index).

place(Key) -> {xo@internal@term@table_owners:hash(Key), Key}.

is_indexed(#rows{by_key = ByKey, index = Index}) -> not is_map(ByKey) orelse Index =/= none.

indexed(#rows{by_key = Map} = Rows) ->
    Rows#rows{index = gb_trees:from_orddict(lists:sort([{place(Key), []} || Key := _ <- Map]))}.

%% These two give the objects of one key, or none. Only an ordered set can be read backwards.

edge(_, #rows{count = 0}) -> [];
edge(forwards, #rows{by_key = Tree, index = none}) -> objects(gb_trees:smallest(Tree));
edge(backwards, #rows{by_key = Tree, index = none}) -> objects(gb_trees:largest(Tree));
edge(_, #rows{index = Index} = Rows) -> objects_at(gb_trees:smallest(Index), Rows).

neighbour(forwards, Key, #rows{by_key = Tree, index = none}) -> objects(gb_trees:larger(Key, Tree));
neighbour(backwards, Key, #rows{by_key = Tree, index = none}) -> objects(gb_trees:smaller(Key, Tree));
neighbour(_, Key, #rows{index = Index} = Rows) -> objects_at(gb_trees:larger(place(Key), Index), Rows).

objects({_, Objects}) -> Objects;
objects(none) -> [].

objects_at({{_, Key}, _}, Rows) -> get(Key, Rows);
objects_at(none, _) -> [].
