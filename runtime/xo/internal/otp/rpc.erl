%% The calls of erpc, with failures as values.
-module(rpc).
-export([call/4, call/5, block_call/4, block_call/5, cast/4, multicall/3, multicall/4, multicall/5]).

call(Node, Module, Name, Arguments) -> call(Node, Module, Name, Arguments, infinity).

call(Node, Module, Name, Arguments, Timeout) ->
    try erpc:call(Node, Module, Name, Arguments, Timeout)
    catch
        throw:Value -> Value;
        exit:{_, Reason} -> {badrpc, {'EXIT', Reason}};
        error:{exception, Reason, Trace} -> {badrpc, {'EXIT', {Reason, Trace}}};
        error:{erpc, noconnection} -> {badrpc, nodedown};
        error:{erpc, timeout} -> {badrpc, timeout}
    end.

block_call(Node, Module, Name, Arguments) -> call(Node, Module, Name, Arguments).

block_call(Node, Module, Name, Arguments, Timeout) -> call(Node, Module, Name, Arguments, Timeout).

cast(Node, Module, Name, Arguments) -> erpc:cast(Node, Module, Name, Arguments), true.

multicall(Module, Name, Arguments) -> multicall([node()], Module, Name, Arguments).

multicall(Nodes, Module, Name, Arguments) when is_list(Nodes) -> multicall(Nodes, Module, Name, Arguments, infinity);
multicall(Module, Name, Arguments, Timeout) -> multicall([node()], Module, Name, Arguments, Timeout).

multicall(Nodes, Module, Name, Arguments, Timeout) ->
    Outcomes = [{Node, call(Node, Module, Name, Arguments, Timeout)} || Node <- Nodes],
    IsSilent = fun({_, Result}) -> Result =:= {badrpc, nodedown} orelse Result =:= {badrpc, timeout} end,
    {Silent, Answered} = lists:partition(IsSilent, Outcomes),
    {[Result || {_, Result} <- Answered], [Node || {Node, _} <- Silent]}.
