%% rpc, erpc, random, erl_error and io_lib_format; and `-on_load`.
-module(small_module_calls).
-export([main/0, act/1]).
-import(check, [call/2, calls/4, show/2, int/2]).

-on_load load/0.

load() -> persistent_term:put(loads, persistent_term:get(loads, 0) + act(one)).

act(one) -> 1;
act(slow) -> timer:sleep(200);
act({Class, Reason}) -> erlang:raise(Class, Reason, []).

without_trace({badrpc, {'EXIT', {Reason, Trace}}}) when is_list(Trace) -> {failed, Reason};
without_trace(Other) -> Other.

main() ->
    [begin
         show(What, without_trace(rpc:call(node(), ?MODULE, act, [What], 50))),
         call(What, fun() -> erpc:call(node(), fun() -> act(What) end, 50) end)
     end || What <- [one, slow, {throw, up}, {exit, out}, {error, wrong}]],
    show(elsewhere, rpc:multicall([node(), other@nowhere], ?MODULE, act, [one])),
    calls(random, 20, fun(Seed, Highest) -> {random:seed(Seed), random:uniform(), random:uniform(Highest)} end,
          fun() -> [check:pick([int(0, 1 bsl 30) bsl 20, {int(-9, 99999), 2, 0}]), int(0, 99)] end),
    [show(Class, iolist_to_binary(erl_error:format_exception(Class, Reason, [])))
     || {Class, Reason} <- [{error, other}, {error, badarg}, {error, {badmatch, 1}}, {throw, [1]}, {exit, out}]],
    show(fwrite_g, [io_lib_format:fwrite_g(Float) || Float <- [0.1, 1.0e20, 1234.5]]),
    show(loads, persistent_term:get(loads)).
