%% What proc_lib, gen_server, sys and supervisor share: starting a process, finding it by name, and asking it.
-module(xo_behaviour).
-export([spawn/3, start/5, parent/0, whereis/1, register/1, unregister/1, call/3, request/2, reply/2]).

-define(PROCESSES, xo@internal@term@processes).

spawn(InitialCall, Body, Options) ->
    Own = case process_info(self(), registered_name) of {_, Name} -> Name; [] -> self() end,
    Ancestors = [Own | case get('$ancestors') of undefined -> []; Earlier -> Earlier end],
    Run = fun() -> put('$ancestors', Ancestors), put('$initial_call', InitialCall), Body() end,
    xo_processes:spawn_with(Run, Options).

parent() ->
    case get('$ancestors') of
        [Parent | _] -> Parent;
        _ -> exit(process_was_not_started_by_proc_lib)
    end.

%% Tie is `plain`, `link` or `monitor`. After a start that failed, the process has ended.
start(Tie, InitialCall, Body, Timeout, Options) ->
    lists:member(monitor, Options) andalso error(badarg),
    {Pid, Monitor} = xo_behaviour:spawn(InitialCall, Body, [monitor | [link || Tie =:= link] ++ Options]),
    Lasting = Tie =:= monitor andalso monitor(process, Pid),
    Result = receive
        {ack, Pid, Answer} -> demonitor(Monitor, [flush]), Answer;
        {nack, Pid, Answer} -> await_end(Pid, Monitor), Answer;
        {'DOWN', Monitor, _, _, Reason} -> forget_link(Pid), {error, Reason}
    after Timeout ->
        unlink(Pid),
        exit(Pid, kill),
        await_end(Pid, Monitor),
        {error, timeout}
    end,
    if Tie =:= monitor -> {Result, Lasting}; true -> Result end.

await_end(Pid, Monitor) -> receive {'DOWN', Monitor, _, _, _} -> forget_link(Pid) end.

forget_link(Pid) ->
    unlink(Pid),
    receive {'EXIT', Pid, _} -> ok after 0 -> ok end.

%% Names. With one node, a global name is a shared term.

whereis(Pid) when is_pid(Pid) -> Pid;
whereis(Name) when is_atom(Name) -> erlang:whereis(Name);
whereis({global, _} = Name) ->
    Pid = xo@internal@term@shared:get(Name, undefined),
    case is_pid(Pid) andalso is_process_alive(Pid) of true -> Pid; false -> undefined end;
whereis({via, global, Name}) -> xo_behaviour:whereis({global, Name});
whereis({via, Module, Name}) -> Module:whereis_name(Name);
whereis({Name, Node}) when Node =:= node(); Name =:= local ->
    erlang:whereis(if Name =:= local -> Node; true -> Name end);
whereis({_, Node}) when is_atom(Node) -> undefined.

%% Says whether the name was free.
register(none) -> true;
register({local, Name}) -> try erlang:register(Name, self()) catch error:badarg -> false end;
register({global, _} = Name) ->
    xo@internal@term@shared:exclusively(fun() ->
        xo_behaviour:whereis(Name) =:= undefined andalso xo@internal@term@shared:put(Name, self()) =:= nil
    end);
register({via, global, Name}) -> xo_behaviour:register({global, Name});
register({via, Module, Name}) -> Module:register_name(Name, self()) =:= yes.

%% Other names end with the process.
unregister({via, Module, Name}) when Module =/= global -> Module:unregister_name(Name);
unregister(_) -> ok.

%% Requests

%% Gives {ok, Reply} or {error, Reason}. Send is given the process and the reference that the reply is to have.
call(Process, Send, Timeout) when Timeout =:= infinity; is_integer(Timeout), Timeout >= 0 ->
    case xo_behaviour:whereis(Process) of
        undefined -> {error, noproc};
        Pid when Pid =:= self() -> {error, calling_self};
        Pid -> ?PROCESSES:with_new_mail(fun() -> await(request(Pid, Send), Timeout) end)
    end.

request(Pid, Send) ->
    Id = monitor(process, Pid, [{alias, demonitor}]),
    Send(Pid, Id),
    Id.

await(Id, Timeout) ->
    receive
        {Tag, Reply} when Tag =:= Id; Tag =:= [alias | Id] -> demonitor(Id, [flush]), {ok, Reply};
        {'DOWN', Id, _, _, Reason} -> {error, Reason}
    after Timeout ->
        demonitor(Id, [flush]),
        receive {[alias | Id], Reply} -> {ok, Reply} after 0 -> {error, timeout} end
    end.

reply({_, [alias | Alias] = Tag}, Reply) when is_reference(Alias) -> Alias ! {Tag, Reply}, ok;
reply({To, Tag}, Reply) -> try To ! {Tag, Reply}, ok catch error:badarg -> ok end.
