%% The functions of `erlang` for ports.
-export([open_port/2, port_close/1, port_command/2, port_command/3, port_connect/2, port_info/1, port_info/2, ports/0,
         port_to_list/1]).

open_port(Name, Options) -> xo_command:open_port(Name, Options).

port_close(Port) ->
    Found = xo_port:find(Port),
    ?PROCESSES:is_alive(Found) orelse error(badarg),
    xo_port:call(Found, close),
    true.

port_command(Port, Data) ->
    xo_port:call(xo_port:find(Port), {command, iolist_to_binary(Data)}) =:= ok orelse error(badarg).

port_command(Port, Data, Options) ->
    xo_processes:allow_only([force, nosuspend], Options),
    lists:member(force, Options) andalso error(notsup),
    IsRefused = Options =/= [] andalso xo_port:is_busy(xo_port:find(Port)),
    not IsRefused andalso port_command(Port, Data).

port_connect(Port, Pid) ->
    is_process_alive(Pid) andalso xo_port:call(xo_port:find(Port), {connect, Pid}) =:= ok orelse error(badarg).

port_info(Port) ->
    case xo_port:info(xo_port:find(Port), [registered_name, name, links, id, connected, input, output, os_pid]) of
        [{registered_name, []} | Rest] -> Rest;
        All -> All
    end.

port_info(Port, Item) ->
    case xo_port:info(xo_port:find(Port), [Item]) of
        [{registered_name, []}] -> [];
        [Fact] -> Fact;
        undefined -> undefined
    end.

ports() -> [Port || Port <- xo@internal@term@process_facts:all(), is_port(Port)].

port_to_list(Port) when is_port(Port) -> binary_to_list(xo@internal@term@machine:identity_text(Port));
port_to_list(_) -> error(badarg).
