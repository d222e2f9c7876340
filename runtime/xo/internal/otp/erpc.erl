%% Calls on a node, which can only be this one.
-module(erpc).
-export([call/2, call/3, call/4, call/5, cast/2, cast/4, multicall/2, multicall/3, multicall/4, multicall/5,
         multicast/2, multicast/4]).

call(Node, Fun) -> call(Node, Fun, infinity).

call(Node, Fun, Timeout) when Node =:= node() ->
    {Pid, Monitor} = spawn_monitor(fun() -> exit({shutdown, {?MODULE, outcome(Fun)}}) end),
    receive
        {'DOWN', Monitor, _, _, {shutdown, {?MODULE, {ok, Result}}}} -> Result;
        {'DOWN', Monitor, _, _, {shutdown, {?MODULE, {Class, Reason}}}} -> erlang:raise(Class, Reason, []);
        {'DOWN', Monitor, _, Pid, Reason} -> exit({signal, Reason})
    after Timeout ->
        demonitor(Monitor, [flush]),
        error({erpc, timeout})
    end;
call(_, _, _) -> error({erpc, noconnection}).

call(Node, Module, Name, Arguments) -> call(Node, Module, Name, Arguments, infinity).

call(Node, Module, Name, Arguments, Timeout) -> call(Node, xo_processes:call(Module, Name, Arguments), Timeout).

outcome(Fun) ->
    try {ok, Fun()}
    catch
        throw:Value -> {throw, Value};
        exit:Reason -> {exit, {exception, Reason}};
        error:Reason:Trace -> {error, {exception, Reason, Trace}}
    end.

cast(Node, Fun) -> Node =:= node() andalso spawn(Fun), ok.

cast(Node, Module, Name, Arguments) -> cast(Node, xo_processes:call(Module, Name, Arguments)).

multicall(Nodes, Fun) -> multicall(Nodes, Fun, infinity).

multicall(Nodes, Fun, Timeout) ->
    [try {ok, call(Node, Fun, Timeout)} catch Class:Reason -> {Class, Reason} end || Node <- Nodes].

multicall(Nodes, Module, Name, Arguments) -> multicall(Nodes, Module, Name, Arguments, infinity).

multicall(Nodes, Module, Name, Arguments, Timeout) ->
    multicall(Nodes, xo_processes:call(Module, Name, Arguments), Timeout).

multicast(Nodes, Fun) -> lists:foreach(fun(Node) -> cast(Node, Fun) end, Nodes).

multicast(Nodes, Module, Name, Arguments) -> multicast(Nodes, xo_processes:call(Module, Name, Arguments)).
