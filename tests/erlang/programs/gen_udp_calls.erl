%% Datagrams on the loopback address.
-module(gen_udp_calls).
-export([main/0]).

-define(HERE, {127, 0, 0, 1}).

main() ->
    {First, FirstPort} = open([binary, {active, false}]),
    {Second, SecondPort} = open([]),
    Names = #{First => first, Second => second, FirstPort => first_port, SecondPort => second_port},
    Show = fun(Label, Value) -> check:show(Label, named(Value, Names)) end,
    Show(nothing_yet, [gen_udp:recv(First, 0, 0), gen_udp:recv(First, 0, 10), gen_udp:recv(Second, 0, 0)]),
    Show(send, [gen_udp:send(Second, ?HERE, FirstPort, ["a", <<0, 255>>]), gen_udp:send(Second, {?HERE, FirstPort}, ""),
                gen_udp:send(Second, "localhost", FirstPort, "c")]),
    Show(recv, [gen_udp:recv(First, 0, 5000) || _ <- [1, 2, 3]]),
    Show(too_large, gen_udp:send(First, ?HERE, SecondPort, <<0:70000/unit:8>>)),
    Show(in_use, gen_udp:open(FirstPort, [{ip, ?HERE}])),
    Show(unconnected, inet:peername(First)),
    Show(connect, [gen_udp:connect(First, ?HERE, SecondPort), inet:peername(First), gen_udp:send(First, "d"), next()]),
    ok = inet:setopts(Second, [{active, false}]),
    ok = inet:setopts(Second, [{active, 2}, binary]),
    [ok = gen_udp:send(First, Text) || Text <- ["e", "f", "g", "h"]],
    Show(counted, [next(), next(), next()]),
    Show(once, [inet:setopts(Second, [{active, once}]), next(), gen_udp:recv(Second, 0, 5000)]),
    Show(options, [inet:setopts(Second, [{broadcast, true}]), inet:getopts(Second, [broadcast, active, mode])]),
    Self = self(),
    Heir = spawn(fun() -> Self ! {heir, next()} end),
    ok = inet:setopts(Second, [{active, true}]),
    Show(transfer, [gen_udp:controlling_process(Second, Heir), gen_udp:send(First, "i"), next()]),
    Show(close, [gen_udp:close(First), gen_udp:send(First, ?HERE, SecondPort, "j"), gen_udp:recv(First, 0)]).

open(Options) ->
    {ok, Socket} = gen_udp:open(0, [{ip, ?HERE} | Options]),
    {ok, Port} = inet:port(Socket),
    {Socket, Port}.

next() -> receive Message -> Message after 5000 -> nothing end.

named(Tuple, Names) when is_tuple(Tuple) -> list_to_tuple(named(tuple_to_list(Tuple), Names));
named(Items, Names) when is_list(Items) -> [named(Item, Names) || Item <- Items];
named(Other, Names) -> maps:get(Other, Names, Other).
