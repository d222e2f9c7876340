%% Asks a port's process, whether that stands for a command or a socket.
%%
%% The process gets {xo_port, From, Request}, and answers with reply/2. Every port knows these requests:
%%   close            It ends, and need not reply.
%%   info             A list with at least name, connected, input and output.
%%   {connect, Pid}   ok, once Pid is its owner and linked to it.
%%   {command, Data}  ok, once it has accepted the binary.
-module(xo_port).
-export([call/2, reply/2, find/1, is_busy/1, info/2]).

-define(PROCESSES, xo@internal@term@processes).
-define(MONITORS, xo@internal@term@monitors).

%% Gives `closed` if the port ends without a reply.
call(Port, Request) ->
    ?PROCESSES:with_new_mail(fun() ->
        Monitor = ?MONITORS:monitor(Port),
        ?PROCESSES:send(Port, {xo_port, {self(), Monitor}, Request}),
        receive
            {Monitor, Reply} -> demonitor(Monitor, [flush]), Reply;
            {'DOWN', Monitor, _, _, _} -> closed
        end
    end).

reply({Caller, Monitor}, Reply) -> ?PROCESSES:send(Caller, {Monitor, Reply}), ok.

find(Port) when is_port(Port) -> Port;
find(Name) ->
    Port = whereis(Name),
    is_port(Port) orelse error(badarg),
    Port.

%% Whether a command would have to wait.
is_busy(Port) ->
    case call(Port, info) of
        closed -> false;
        Own -> lists:member({busy, true}, Own)
    end.

info(Port, Items) ->
    case call(Port, info) of
        closed -> undefined;
        Own -> try [{Item, item(Item, Port, Own)} || Item <- Items] catch throw:closed -> undefined end
    end.

item(id, Port, _) -> xo@internal@term@machine:pid_number(Port);
item(Item, Port, _) when Item =:= registered_name; Item =:= links; Item =:= monitors; Item =:= monitored_by ->
    case xo@internal@term@process_facts:look(Port, Item) of
        {ok, Value} -> Value;
        {error, nil} -> throw(closed)
    end;
item(memory, _, _) -> error({unsupported, memory});
item(Item, _, Own) ->
    Defaults = [{os_pid, undefined}, {queue_size, 0}, {locking, port_level}, {parallelism, false}],
    case lists:keyfind(Item, 1, Own ++ Defaults) of
        {_, Value} -> Value;
        false -> error(badarg)
    end.
