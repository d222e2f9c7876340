%% A node that is not distributed: its facts, its group leaders, its groups of processes, and its tables in files.
-module(node_calls).
-export([main/0]).

-import(check, [show/2, call/2]).

main() ->
    facts(),
    leaders(),
    groups(),
    table_files(),
    states().

facts() ->
    show(nodes, [nodes(), is_alive(), erlang:get_cookie(), disconnect_node(a@b), net_kernel:get_state()]),
    [call(Kind, fun() -> nodes(Kind) end) || Kind <- [this, known, visible, [hidden, this], [], other, 1]],
    show(connect, [net_kernel:connect_node(a@b), net_adm:ping(a@b), net_kernel:stop()]),
    show(localhost, lists:prefix(element(2, inet:gethostname()), net_adm:localhost())),
    show(pids, [list_to_pid(pid_to_list(Pid)) =:= Pid || Pid <- [self(), spawn(fun() -> ok end)]]),
    [call(Text, fun() -> list_to_pid(Text) end) || Text <- ["", "<0.1>", "<0..1>", "<0.1.0", "<0.1.0>x", a]],
    show(fun_to_list, lists:sublist(erlang:fun_to_list(fun() -> 1 end), 5)),
    show(fun_info, [lists:keyfind(arity, 1, erlang:fun_info(fun hd/1))]),
    {First, _} = statistics(wall_clock),
    timer:sleep(5),
    {Second, Since} = statistics(wall_clock),
    show(wall_clock, [Since >= 5, Second - First =:= Since]).

leaders() ->
    Console = group_leader(),
    show(console, process_info(self(), group_leader) =:= {group_leader, Console}),
    Capture = spawn(fun() -> capture(Console, []) end),
    true = group_leader(Capture, self()),
    io:format("one ~p", [1]),
    io:put_chars(standard_io, "two"),
    io:put_chars("passed on\n"),
    io:put_chars(user, "to the user\n"),
    Line = io:get_line("? "),
    {Child, Monitor} = spawn_monitor(fun() -> io:nl(), exit(group_leader()) end),
    Inherited = receive {'DOWN', Monitor, _, _, Leader} -> Leader end,
    Told = process_info(self(), group_leader),
    group_leader(Console, self()),
    Capture ! {done, self()},
    Texts = receive {captured, All} -> All end,
    show(captured, [Texts, Line, Inherited =:= Capture, Told =:= {group_leader, Capture}]),
    call(ended, fun() -> group_leader(Console, Child) end),
    call(no_pid, fun() -> group_leader(user, self()) end).

capture(Console, Texts) ->
    receive
        {io_request, From, Tag, {get_line, _, _}} -> From ! {io_reply, Tag, "typed\n"}, capture(Console, Texts);
        {io_request, From, Tag, Request} = Message ->
            case written(Request) of
                <<"passed on\n">> -> Console ! Message, capture(Console, Texts);
                Text -> From ! {io_reply, Tag, ok}, capture(Console, [Text | Texts])
            end;
        {done, Pid} -> Pid ! {captured, lists:reverse(Texts)}
    end.

written({put_chars, _, Chars}) -> iolist_to_binary(Chars);
written({put_chars, _, io_lib, format, [Format, Arguments]}) -> iolist_to_binary(io_lib:format(Format, Arguments)).

groups() ->
    show(not_started, pg:get_members(a)),
    {ok, _} = pg:start_link(),
    Other = spawn(fun() -> receive stop -> ok end end),
    Named = fun(Pids) -> lists:sort([map_get(Pid, #{self() => self, Other => other}) || Pid <- Pids]) end,
    show(join, [pg:join(a, self()), pg:join(a, [Other, Other]), pg:join({b, 1}, Other)]),
    show(members, [Named(pg:get_members(a)), Named(pg:get_local_members({b, 1})), lists:sort(pg:which_groups())]),
    {Group, Members} = pg:monitor(a),
    show(leave, [Named(Members), pg:leave(a, Other), pg:leave({b, 1}, self()), pg:leave(none, self())]),
    receive {Group, leave, a, Left} -> show(told, Named(Left)) end,
    {Scope, All} = pg:monitor_scope(),
    show(scope, [lists:sort(maps:keys(All)), pg:demonitor(Group), pg:demonitor(Group)]),
    Other ! stop,
    [receive {Scope, leave, Name, Ended} -> show(Name, Named(Ended)) end || Name <- [a, {b, 1}]],
    show(after_exit, [pg:demonitor(Scope), Named(pg:get_members(a)), pg:which_local_groups()]),
    call(no_pid, fun() -> pg:join(a, [name]) end).

table_files() ->
    Table = ets:new(kept, [bag, named_table, public, {keypos, 2}, {read_concurrency, true}]),
    ets:insert(Table, [{1, a}, {2, a}, {<<"x">>, #{b => 1.5}}]),
    show(write, ets:tab2file(Table, "table.ets", [{extended_info, [object_count]}, {sync, true}])),
    show(info, ets:tabfile_info("table.ets")),
    show(taken, ets:file2tab("table.ets")),
    ets:delete(Table),
    show(read, ets:file2tab("table.ets", [{verify, true}])),
    show(objects, [lists:sort(ets:tab2list(kept))]),
    show(settings, [[ets:info(kept, Item) || Item <- [type, keypos, read_concurrency]]]),
    show(refused, [ets:tab2file(none, "table.ets"), ets:tab2file(kept, "no/file"), ets:tab2file(kept, "x", [bad])]),
    file:write_file("table.ets", "This is no table of any kind."),
    show(unread, [ets:file2tab("missing.ets"), ets:file2tab("table.ets")]),
    file:delete("table.ets").

states() ->
    {ok, Manager} = gen_event:start(),
    Manager ! {system, {self(), tag}, get_state},
    receive {tag, Answer} -> show(answer, Answer) end,
    Actor = spawn(fun() -> receive {system, From, get_state} -> gen_server:reply(From, {ok, {error, kept}}) end end),
    show(state, sys:get_state(Actor)).
