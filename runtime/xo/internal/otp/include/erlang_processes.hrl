%% The functions of `erlang` for processes, messages and timers.
-export(['!'/2, send/2, send/3, send_nosuspend/2, send_nosuspend/3, spawn/1, spawn/2, spawn/3, spawn/4, spawn_link/1,
         spawn_link/2, spawn_link/3, spawn_link/4, spawn_monitor/1, spawn_monitor/2, spawn_monitor/3, spawn_monitor/4,
         spawn_opt/2, spawn_opt/3, spawn_opt/4, spawn_opt/5, link/1, link/2, unlink/1, exit/2, exit/3, exit_signal/2,
         exit_signal/3, monitor/2, monitor/3, demonitor/1, demonitor/2, alias/0, alias/1, unalias/1, register/2,
         unregister/1, whereis/1, registered/0, send_after/3, send_after/4, start_timer/3, start_timer/4,
         cancel_timer/1, cancel_timer/2, read_timer/1, read_timer/2, get/0, get/1, get_keys/0, get_keys/1, put/2,
         erase/0, erase/1, process_flag/2, process_info/1, process_info/2, is_process_alive/1, processes/0,
         processes_iterator/0, processes_next/1, group_leader/0, group_leader/2, yield/0, hibernate/0, hibernate/3]).

-define(PROCESSES, xo@internal@term@processes).
-define(MONITORS, xo@internal@term@monitors).
-define(DICTIONARY, xo@internal@term@process_dictionary).

%% Messages

'!'(Destination, Message) -> send(Destination, Message).

send(Pid, Message) when is_pid(Pid); is_port(Pid) -> ?PROCESSES:send(Pid, Message), Message;
send(Alias, Message) when is_reference(Alias) -> ?MONITORS:send(Alias, Message), Message;
send(Name, Message) when is_atom(Name) -> ?PROCESSES:send(?PROCESSES:whereis(Name), Message), Message;
send({Name, Node}, Message) when is_atom(Name), is_atom(Node) ->
    case ?PROCESSES:whereis(Name) of
        Pid when Pid =/= undefined, Node =:= node() -> send(Pid, Message);
        _ -> Message
    end;
send(_, _) -> error(badarg).

send(Destination, Message, Options) ->
    xo_processes:allow_only([nosuspend, noconnect], Options),
    send(Destination, Message),
    ok.

send_nosuspend(Destination, Message) -> send_nosuspend(Destination, Message, []).

send_nosuspend(Destination, Message, Options) -> send(Destination, Message, Options) =:= ok.

%% Spawning

spawn(Fun) -> ?PROCESSES:spawn(xo_processes:body(Fun), false).

spawn(Node, Fun) -> xo_processes:here(Node), spawn(Fun).

spawn(Module, Name, Arguments) -> spawn(xo_processes:call(Module, Name, Arguments)).

spawn(Node, Module, Name, Arguments) -> spawn(Node, xo_processes:call(Module, Name, Arguments)).

spawn_link(Fun) -> ?PROCESSES:spawn(xo_processes:body(Fun), true).

spawn_link(Node, Fun) -> xo_processes:here(Node), spawn_link(Fun).

spawn_link(Module, Name, Arguments) -> spawn_link(xo_processes:call(Module, Name, Arguments)).

spawn_link(Node, Module, Name, Arguments) -> spawn_link(Node, xo_processes:call(Module, Name, Arguments)).

spawn_monitor(Fun) -> ?MONITORS:spawn(xo_processes:body(Fun), false).

spawn_monitor(Node, Fun) -> xo_processes:here(Node), spawn_monitor(Fun).

spawn_monitor(Module, Name, Arguments) -> spawn_monitor(xo_processes:call(Module, Name, Arguments)).

spawn_monitor(Node, Module, Name, Arguments) -> spawn_monitor(Node, xo_processes:call(Module, Name, Arguments)).

spawn_opt(Fun, Options) -> xo_processes:spawn_with(xo_processes:body(Fun), Options).

spawn_opt(Node, Fun, Options) -> xo_processes:here(Node), spawn_opt(Fun, Options).

spawn_opt(Module, Name, Arguments, Options) -> spawn_opt(xo_processes:call(Module, Name, Arguments), Options).

spawn_opt(Node, Module, Name, Arguments, Options) ->
    spawn_opt(Node, xo_processes:call(Module, Name, Arguments), Options).

%% Links, monitors and aliases

link(Pid) -> ?PROCESSES:link(Pid) orelse error(noproc).

link(Pid, Options) -> xo_processes:allow_only([], Options), link(Pid).

unlink(Pid) -> ?PROCESSES:unlink(Pid), true.

exit(Pid, Reason) -> ?PROCESSES:send_exit(Pid, Reason), true.

exit(Pid, Reason, Options) -> xo_processes:allow_only([], Options), exit(Pid, Reason).

exit_signal(Pid, normal) when Pid =:= self() -> ?PROCESSES:traps_exits() andalso exit(Pid, normal), true;
exit_signal(Pid, Reason) -> exit(Pid, Reason).

exit_signal(Pid, Reason, Options) -> xo_processes:allow_only([], Options), exit_signal(Pid, Reason).

monitor(process, Pid) when is_pid(Pid) -> ?MONITORS:monitor(Pid);
monitor(port, Port) when is_port(Port) -> ?MONITORS:monitor(Port);
monitor(Type, Item) -> monitor(Type, Item, []).

monitor(Type, Item, Options) when Type =:= process; Type =:= port -> xo_processes:monitor_with(Type, Item, Options);
monitor(time_offset, _, _) -> error({unsupported, time_offset});
monitor(_, _, _) -> error(badarg).

demonitor(Reference) -> ?MONITORS:demonitor(Reference), true.

demonitor(Reference, Options) ->
    xo_processes:allow_only([flush, info], Options),
    WasThere = ?MONITORS:demonitor(Reference),
    not WasThere andalso lists:member(flush, Options) andalso receive {_, Reference, _, _, _} -> ok after 0 -> ok end,
    WasThere orelse not lists:member(info, Options).

alias() -> alias([]).

alias(Options) ->
    xo_processes:allow_only([explicit_unalias, reply], Options),
    ?MONITORS:alias(lists:last([explicit_unalias | Options])).

unalias(Alias) -> ?MONITORS:unalias(Alias).

%% Names

register(Name, Pid) when is_atom(Name), Name =/= undefined -> ?PROCESSES:register(Name, Pid) orelse error(badarg);
register(_, _) -> error(badarg).

unregister(Name) -> is_atom(Name) andalso ?PROCESSES:unregister(Name) orelse error(badarg).

whereis(Name) when is_atom(Name) -> ?PROCESSES:whereis(Name);
whereis(_) -> error(badarg).

registered() ->
    [Name || Pid <- xo@internal@term@process_facts:all(), {_, Name} <- [xo_processes:fact(Pid, registered_name)],
             Name =/= []].

%% Timers

send_after(Time, Destination, Message) -> xo_processes:set_timer(Time, Destination, Message, false).

send_after(Time, Destination, Message, Options) -> send_after(xo_processes:delay(Time, Options), Destination, Message).

start_timer(Time, Destination, Message) -> xo_processes:set_timer(Time, Destination, Message, true).

start_timer(Time, Destination, Message, Options) ->
    start_timer(xo_processes:delay(Time, Options), Destination, Message).

cancel_timer(Timer) -> xo@internal@term@process_timers:look(Timer, true).

cancel_timer(Timer, Options) ->
    xo_processes:allow_only([{async, true}, {async, false}, {info, true}, {info, false}], Options),
    xo_processes:tell_of_timer(cancel_timer, Timer, cancel_timer(Timer), Options).

read_timer(Timer) -> xo@internal@term@process_timers:look(Timer, false).

read_timer(Timer, Options) ->
    xo_processes:allow_only([{async, true}, {async, false}], Options),
    xo_processes:tell_of_timer(read_timer, Timer, read_timer(Timer), Options).

%% The process dictionary

get() -> [{Key, Value} || Key := Value <- ?DICTIONARY:entries()].

get(Key) -> ?DICTIONARY:get(Key).

get_keys() -> [Key || Key := _ <- ?DICTIONARY:entries()].

get_keys(Wanted) -> [Key || Key := Value <- ?DICTIONARY:entries(), Value =:= Wanted].

put(Key, Value) -> ?DICTIONARY:put(Key, Value).

erase() -> [{Key, Value} || Key := Value <- ?DICTIONARY:take()].

erase(Key) -> ?DICTIONARY:erase(Key).

%% Processes themselves

process_flag(trap_exit, Traps) -> ?PROCESSES:trap_exits(Traps);
process_flag(Flag, Value) -> xo_processes:set_hint(Flag, Value).

process_info(Pid) ->
    case process_info(Pid, [registered_name, status, message_queue_len, links, dictionary, trap_exit, priority,
                            group_leader]) of
        [{registered_name, []} | Rest] -> Rest;
        All -> All
    end.

process_info(Port, _) when is_port(Port) -> error(badarg);
process_info(Pid, Items) when is_list(Items) ->
    Facts = [xo_processes:fact(Pid, Item) || Item <- Items],
    case is_process_alive(Pid) of
        true -> Facts;
        false -> undefined
    end;
process_info(Pid, Item) ->
    case xo_processes:fact(Pid, Item) of
        {registered_name, []} -> [];
        Fact -> Fact
    end.

is_process_alive(Port) when is_port(Port) -> error(badarg);
is_process_alive(Pid) -> ?PROCESSES:is_alive(Pid).

processes() -> [Pid || Pid <- xo@internal@term@process_facts:all(), is_pid(Pid)].

processes_iterator() -> {processes, processes()}.

processes_next({processes, [Pid | Rest]}) -> {Pid, {processes, Rest}};
processes_next({processes, []}) -> none;
processes_next(_) -> error(badarg).

group_leader() -> xo_leader:or_console(xo@internal@term@leaders:own()).

group_leader(Leader, Pid) -> xo_leader:give(Leader, Pid).

yield() -> ?PROCESSES:give_way(), true.

hibernate() -> ?PROCESSES:await_mail(), ok.

hibernate(Module, Name, Arguments) ->
    Body = xo_processes:body(xo_processes:call(Module, Name, Arguments)),
    hibernate(),
    Body(),
    ?PROCESSES:leave(normal).
