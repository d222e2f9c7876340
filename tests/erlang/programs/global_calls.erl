%% The locks and names of `global`, on one node.
-module(global_calls).
-export([main/0]).

main() ->
    locks(),
    turns(),
    names().

elsewhere(Fun) ->
    {_, Monitor} = spawn_monitor(fun() -> exit({gave, Fun()}) end),
    receive {'DOWN', Monitor, _, _, {gave, Value}} -> Value end.

locks() ->
    check:show(taken, [global:set_lock({door, me}), global:set_lock({door, me})]),
    check:show(refused, elsewhere(fun() -> global:set_lock({door, you}, [node()], 0) end)),
    check:show(aborted, global:trans({door, you}, fun() -> ran end, [node()], 0)),
    check:show(shared, elsewhere(fun() -> global:set_lock({door, me}, [node()], 0) end)),
    check:show(released, global:del_lock({door, me})),
    check:show(free, global:trans({door, you}, fun() -> ran end)),
    check:call(thrown, fun() -> global:trans({door, you}, fun() -> throw(ball) end) end),
    check:show(free_again, global:trans({door, me}, fun() -> ran end, [node()], 0)).

turns() ->
    persistent_term:put(count, 0),
    Add = fun() -> Count = persistent_term:get(count), timer:sleep(5), persistent_term:put(count, Count + 1) end,
    Started = [spawn_monitor(fun() -> global:trans({count, self()}, Add) end) || _ <- [1, 2]],
    [receive {'DOWN', Monitor, _, _, normal} -> ok end || {_, Monitor} <- Started],
    check:show(count, persistent_term:get(count)).

names() ->
    check:show(registered, [global:register_name({a, 1}, self()), global:register_name({a, 1}, group_leader())]),
    check:show(found, [global:whereis_name({a, 1}) =:= self(), global:whereis_name(other)]),
    global:send({a, 1}, hello),
    check:show(sent, receive Message -> Message end),
    global:unregister_name({a, 1}),
    check:call(gone, fun() -> global:send({a, 1}, hello) end).
