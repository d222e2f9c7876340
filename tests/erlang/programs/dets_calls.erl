%% Tables in files: random changes, which must outlast closing.
-module(dets_calls).
-export([main/0]).
-import(check, [call/2, show/2, int/2, pick/1]).

open(Type) -> dets:open_file(t, [{file, atom_to_list(Type)}, {type, Type}]).

all() -> lists:sort(dets:foldl(fun(Object, Rest) -> [Object | Rest] end, [], t)).

keys('$end_of_table') -> [];
keys(Key) -> [Key | keys(dets:next(t, Key))].

step(Type) ->
    Key = int(1, 6),
    Object = {Key, int(1, 3)},
    case int(1, 12) of
        1 -> dets:delete(t, Key);
        2 -> dets:delete_object(t, Object);
        3 -> dets:insert_new(t, [Object, {int(7, 9), 0}]);
        4 -> {dets:close(t), open(Type)};
        5 -> dets:match_delete(t, {'_', 3});
        6 -> dets:select_delete(t, [{{'$1', '_'}, [{'>', '$1', 6}], [true]}]);
        7 when Type =:= set -> dets:update_counter(t, Key, 10);
        8 -> {lists:sort(dets:lookup(t, Key)), dets:member(t, Key), lists:sort(dets:match(t, {'$1', 2}))};
        9 -> {lists:sort(keys(dets:first(t))), lists:sort(dets:traverse(t, fun({K, _}) -> {continue, K} end))};
        _ -> dets:insert(t, Object)
    end.

random(Type) ->
    show(open, open(Type)),
    [begin call(Type, fun() -> step(Type) end), show(dets:info(t, size), all()) end || _ <- lists:seq(1, 60)],
    show(close, {dets:sync(t), dets:close(t), dets:close(t), dets:info(t), dets:all()}).

refusals() ->
    [call(Options, fun() -> dets:open_file(u, Options) end)
     || Options <- [[{file, "set"}, {type, bag}], [{file, "set"}, {keypos, 2}], [{file, "no/file"}], [{type, other}],
                    [{file, "absent"}, {access, read}]]],
    {ok, t} = dets:open_file(t, [{file, "set"}, {access, read}]),
    show(read_only, {dets:insert(t, {1, 2}), open(bag), dets:close(t), dets:is_dets_file("set")}),
    call(closed, fun() -> dets:lookup(t, 1) end),
    call(closed, fun() -> dets:insert(t, {1}) end).

long_history() ->
    {ok, t} = open(set),
    ok = dets:delete_all_objects(t),
    [ok = dets:insert(t, {Number rem 5, Number}) || Number <- lists:seq(1, 1500)],
    call(no_tuple, fun() -> dets:insert(t, [{9, 9}, atom]) end),
    ok = dets:close(t),
    {ok, Name} = dets:open_file("set"),
    Copy = dets:to_ets(Name, ets:new(copy, [])),
    show(kept, {lists:sort(ets:tab2list(Copy)), dets:info(Name, file_size) < 20000, dets:close(Name)}),
    {ok, t} = open(bag),
    show(copied, {ets:to_dets(Copy, t), all(), dets:close(t)}).

two_users() ->
    {ok, t} = open(set),
    {_, Monitor} = spawn_monitor(fun() -> {ok, t} = open(set), ok = dets:insert(t, {other, 1}) end),
    receive {'DOWN', Monitor, _, _, Reason} -> show(Reason, {dets:lookup(t, other), dets:close(t)}) end.

main() ->
    [random(Type) || Type <- [set, bag, duplicate_bag]],
    refusals(),
    long_history(),
    two_users().
