%% Processes that know their ancestors, and whose start can be waited for. The runtime reports their crashes.
-module(proc_lib).
-export([spawn/1, spawn/2, spawn/3, spawn/4, spawn_link/1, spawn_link/2, spawn_link/3, spawn_link/4, spawn_opt/2,
         spawn_opt/3, spawn_opt/4, spawn_opt/5, start/3, start/4, start/5, start_link/3, start_link/4, start_link/5,
         start_monitor/3, start_monitor/4, start_monitor/5, init_ack/1, init_ack/2, init_fail/2, init_fail/3, stop/1,
         stop/3, hibernate/3, initial_call/1, translate_initial_call/1, set_label/1, get_label/1]).

spawn(Fun) -> proc_lib:spawn_opt(Fun, []).

spawn(Node, Fun) -> proc_lib:spawn_opt(Node, Fun, []).

spawn(Module, Name, Arguments) -> proc_lib:spawn_opt(Module, Name, Arguments, []).

spawn(Node, Module, Name, Arguments) -> proc_lib:spawn_opt(Node, Module, Name, Arguments, []).

spawn_link(Fun) -> proc_lib:spawn_opt(Fun, [link]).

spawn_link(Node, Fun) -> proc_lib:spawn_opt(Node, Fun, [link]).

spawn_link(Module, Name, Arguments) -> proc_lib:spawn_opt(Module, Name, Arguments, [link]).

spawn_link(Node, Module, Name, Arguments) -> proc_lib:spawn_opt(Node, Module, Name, Arguments, [link]).

spawn_opt(Fun, Options) when is_function(Fun) -> xo_behaviour:spawn({erlang, apply, 2}, Fun, Options).

spawn_opt(Node, Fun, Options) -> xo_processes:here(Node), proc_lib:spawn_opt(Fun, Options).

spawn_opt(Module, Name, Arguments, Options) ->
    xo_behaviour:spawn({Module, Name, length(Arguments)}, xo_processes:call(Module, Name, Arguments), Options).

spawn_opt(Node, Module, Name, Arguments, Options) ->
    xo_processes:here(Node),
    proc_lib:spawn_opt(Module, Name, Arguments, Options).

start(Module, Name, Arguments) -> start(Module, Name, Arguments, infinity).

start(Module, Name, Arguments, Timeout) -> start(Module, Name, Arguments, Timeout, []).

start(Module, Name, Arguments, Timeout, Options) -> start_as(plain, Module, Name, Arguments, Timeout, Options).

start_link(Module, Name, Arguments) -> start_link(Module, Name, Arguments, infinity).

start_link(Module, Name, Arguments, Timeout) -> start_link(Module, Name, Arguments, Timeout, []).

start_link(Module, Name, Arguments, Timeout, Options) -> start_as(link, Module, Name, Arguments, Timeout, Options).

start_monitor(Module, Name, Arguments) -> start_monitor(Module, Name, Arguments, infinity).

start_monitor(Module, Name, Arguments, Timeout) -> start_monitor(Module, Name, Arguments, Timeout, []).

start_monitor(Module, Name, Arguments, Timeout, Options) ->
    start_as(monitor, Module, Name, Arguments, Timeout, Options).

start_as(Tie, Module, Name, Arguments, Timeout, Options) ->
    Body = xo_processes:call(Module, Name, Arguments),
    xo_behaviour:start(Tie, {Module, Name, length(Arguments)}, Body, Timeout, Options).

init_ack(Result) -> init_ack(xo_behaviour:parent(), Result).

init_ack(Parent, Result) -> Parent ! {ack, self(), Result}, ok.

init_fail(Result, Exception) -> init_fail(xo_behaviour:parent(), Result, Exception).

init_fail(Parent, Result, Exception) ->
    Parent ! {nack, self(), Result},
    erlang:raise(element(1, Exception), element(2, Exception), []).

stop(Process) -> stop(Process, normal, infinity).

stop(Process, Reason, Timeout) ->
    Pid = xo_behaviour:whereis(Process),
    is_pid(Pid) orelse exit(noproc),
    Monitor = monitor(process, Pid),
    Pid ! {system, {self(), [alias | make_ref()]}, {terminate, Reason}},
    receive
        {'DOWN', Monitor, _, _, Reason} -> ok;
        {'DOWN', Monitor, _, _, Other} -> exit(Other)
    after Timeout ->
        demonitor(Monitor, [flush]),
        exit(timeout)
    end.

hibernate(Module, Name, Arguments) -> erlang:hibernate(Module, Name, Arguments).

initial_call(Process) ->
    case noted(Process, '$initial_call') of
        {Module, Name, Arity} ->
            {Module, Name, [list_to_atom("Argument__" ++ integer_to_list(Index)) || Index <- lists:seq(1, Arity)]};
        undefined -> false
    end.

translate_initial_call(Process) ->
    case noted(Process, '$initial_call') of
        undefined -> {proc_lib, init_p, 5};
        Call -> Call
    end.

set_label(Label) -> put('$process_label', Label), ok.

get_label(Pid) -> noted(Pid, '$process_label').

noted(Pid, Key) when is_pid(Pid) ->
    case process_info(Pid, {dictionary, Key}) of
        {_, Value} -> Value;
        undefined -> undefined
    end;
noted(Facts, Key) ->
    hd([Value || {dictionary, Entries} <- Facts, {Found, Value} <- Entries, Found =:= Key] ++ [undefined]).
