%% Processes, signals, names, timers and the process dictionary.
-module(process_calls).
-export([main/0, tell/2]).

-import(check, [show/2]).

main() ->
    process_flag(trap_exit, false),
    spawning(), links(), monitors(), aliases(), names(), timers(), dictionary(), facts(),
    show(left, mail()).

tell(Pid, Message) -> Pid ! Message.

try_(Label, Fun) -> show(Label, try Fun() catch Class:Reason -> {Class, Reason} end).

next() -> receive Message -> Message after 2000 -> nothing end.

mail() -> receive Message -> [Message | mail()] after 0 -> [] end.

idle() -> spawn(fun() -> receive stop -> ok end end).

stop(Pid) ->
    Monitor = monitor(process, Pid),
    exit(Pid, kill),
    receive {'DOWN', Monitor, _, _, _} -> Pid end.

spawning() ->
    Self = self(),
    Tell = fun() -> Self ! told end,
    Call = [Self, told],
    [begin Start(), show(spawn, next()) end
     || Start <- [fun() -> spawn(Tell) end, fun() -> spawn(node(), Tell) end, fun() -> spawn(?MODULE, tell, Call) end,
                  fun() -> spawn(node(), ?MODULE, tell, Call) end, fun() -> spawn_link(Tell) end,
                  fun() -> spawn_link(node(), Tell) end, fun() -> spawn_link(?MODULE, tell, Call) end,
                  fun() -> spawn_link(node(), ?MODULE, tell, Call) end,
                  fun() -> spawn_opt(node(), Tell, [link, {priority, high}, {min_heap_size, 9}]) end,
                  fun() -> spawn_opt(node(), ?MODULE, tell, Call, []) end,
                  fun() -> spawn(fun() -> erlang:hibernate(?MODULE, tell, Call) end) ! wake end,
                  fun() -> spawn(fun() -> erlang:hibernate(), Self ! next() end) ! wake end]],
    [show(watched, {Start(), next(), next()})
     || Start <- [fun() -> spawn_monitor(node(), Tell) end, fun() -> spawn_monitor(?MODULE, tell, Call) end,
                  fun() -> spawn_monitor(node(), ?MODULE, tell, Call) end, fun() -> spawn_opt(Tell, [monitor]) end,
                  fun() -> spawn_opt(?MODULE, tell, Call, [{monitor, [{tag, gone}]}]) end]],
    [begin spawn_monitor(Fun), {_, _, _, _, Why} = next(),
         show(ended, case Why of {R, [_ | _]} -> {R, []}; _ -> Why end) end
     || Fun <- [fun() -> exit(why) end, fun() -> exit(kill) end, fun() -> error(oops) end, fun() -> throw(ball) end,
                fun() -> exit(self(), kill) end, fun() -> exit(self(), normal), exit(survived) end,
                fun() -> erlang:exit_signal(self(), normal), exit(survived) end]],
    [try_(bad, Fun) || Fun <- [fun() -> spawn(1) end, fun() -> spawn(a, b, c) end, fun() -> spawn_opt(Tell, [x]) end,
                               fun() -> 1 ! 2 end, fun() -> nobody ! 2 end, fun() -> {nobody, node()} ! 2 end,
                               fun() -> link(a) end, fun() -> exit(a, b) end, fun() -> monitor(a, b) end,
                               fun() -> demonitor(a) end, fun() -> is_process_alive(a) end,
                               fun() -> erlang:send(Self, a, [x]) end, fun() -> process_flag(a, b) end]],
    show(send, {erlang:send(Self, a, [noconnect]), erlang:send_nosuspend(Self, b), erlang:yield(), mail()}).

links() ->
    try_(dead, fun() -> link(stop(idle())) end),
    show(trap, {process_flag(trap_exit, true), process_flag(trap_exit, true)}),
    show(dead, {link(stop(idle())), next()}),
    [begin Pid = idle(), link(Pid), exit(Pid, Why), show(exit, next()) end || Why <- [kill, why, {shutdown, 1}]],
    spawn_link(fun() -> exit(kill) end),
    show(kill, next()),
    Other = idle(),
    show(unlink, {link(Other, []), unlink(Other), stop(Other), mail()}),
    show(own, {exit(self(), normal), next(), erlang:exit_signal(self(), normal, []), next()}),
    process_flag(trap_exit, false).

monitors() ->
    Pid = idle(),
    [A, B, C, D] = [monitor(process, Pid) || _ <- [1, 2, 3, 4]],
    show(early, {demonitor(A, [info]), demonitor(A, [info])}),
    stop(Pid),
    show(late, {demonitor(B), demonitor(C, [flush]), demonitor(D, [flush, info]), mail()}),
    show(dead, {monitor(process, Pid), next(), monitor(process, nobody), next()}),
    register(watched, idle()),
    show(named, {monitor(process, watched, [{tag, {my, tag}}]), watched ! stop, next()}),
    show(own, demonitor(monitor(process, self()))).

aliases() ->
    Ping = fun(Alias) -> Alias ! one, Alias ! two, receive after 2 -> mail() end end,
    Alias = alias(),
    show(alias, {Ping(Alias), unalias(Alias), unalias(Alias), Ping(Alias), Ping(alias([reply])), Ping(make_ref())}),
    [begin
         Pid = idle(),
         Monitor = monitor(process, Pid, [{alias, Ending}]),
         show(Ending, {Ping(Monitor), stop(Pid), Ping(Monitor), unalias(Monitor)})
     end || Ending <- [explicit_unalias, demonitor, reply_demonitor]].

names() ->
    Pid = idle(),
    show(register, {register(one, Pid), whereis(one) =:= Pid, lists:member(one, registered())}),
    [try_(bad, Fun) || Fun <- [fun() -> register(one, self()) end, fun() -> register(two, Pid) end,
                               fun() -> register(undefined, self()) end, fun() -> unregister(two) end,
                               fun() -> whereis(1) end]],
    show(name, {process_info(Pid, registered_name), unregister(one), process_info(Pid, registered_name)}),
    show(ended, {register(one, Pid), stop(Pid), whereis(one)}),
    show(own, {register('Me', self()), 'Me' ! {'Me', 1}, {'Me', node()} ! 2, mail(), unregister('Me')}).

timers() ->
    erlang:send_after(30, self(), late),
    Timer = erlang:start_timer(1, self(), early),
    show(timers, {next() =:= {timeout, Timer, early}, next(), erlang:cancel_timer(Timer), erlang:read_timer(Timer)}),
    Long = erlang:send_after(100000, nobody, never),
    show(long, {erlang:read_timer(Long) > 90000, erlang:cancel_timer(Long) > 90000, erlang:cancel_timer(Long, [])}),
    show(async, {erlang:cancel_timer(Long, [{async, true}]), next(), erlang:read_timer(Long, [{async, true}]), next(),
                 erlang:cancel_timer(Long, [{info, false}])}),
    erlang:send_after(erlang:monotonic_time(millisecond) + 2, self(), absolute, [{abs, true}]),
    show(absolute, {next(), erlang:start_timer(0, self(), now, []), next()}),
    show(dead, erlang:read_timer(erlang:send_after(1000, stop(idle()), never))),
    [try_(bad, fun() -> erlang:send_after(Time, To, a) end) || {Time, To} <- [{-1, a}, {1.0, a}, {a, a}, {1, 1}]].

dictionary() ->
    show(put, {put(a, 1), put(a, 2), put(1, 2), put(1.0, 3), get(a), get(b)}),
    show(all, {length(get()), length(get_keys()), lists:sort(get_keys(2)), erase(1), erase(1), lists:sort(erase()),
               get()}).

facts() ->
    Self = self(),
    Pid = spawn_link(fun() -> put(key, value), process_flag(priority, low), Self ! ready, timer:sleep(9000) end),
    next(),
    Pid ! hello,
    Monitor = monitor(process, Pid),
    receive after 5 -> ok end,
    show(facts, process_info(Pid, [registered_name, status, messages, message_queue_len, links, monitors, monitored_by,
                                   dictionary, {dictionary, key}, trap_exit, priority, group_leader, label])),
    show(own, {process_info(Self, status), lists:keyfind(trap_exit, 1, process_info(Self)), is_pid(group_leader())}),
    show(listed, {lists:member(Pid, processes()),
                  is_pid(element(1, erlang:processes_next(erlang:processes_iterator())))}),
    try_(bad, fun() -> process_info(Pid, nonsense) end),
    demonitor(Monitor),
    unlink(Pid),
    stop(Pid),
    show(dead, {is_process_alive(Pid), process_info(Pid), process_info(Pid, status), process_info(Pid, [status])}).
