%% The process of a UDP socket. It only receives: a sender writes to the device itself.
-module(xo_datagram_socket).
-export([start/2]).

-include("xo_socket.hrl").

-define(COMMON, xo_socket_process).

start(Key, Options) ->
    Tags = #transport{data = udp, http = udp, closed = udp_closed, error = udp_error, passive = udp_passive},
    ?COMMON:start(Key, self(), Tags, Options, fun serve/1).

loop(Socket, Patience) ->
    receive
        {xo_ready, _} -> serve(Socket#socket{is_drained = false});
        xo_active_once -> serve(Socket#socket{active = once});
        {xo_port, From, {recv, _}} -> serve(?COMMON:wait(From, datagram, Socket));
        {xo_port, From, key_and_family} ->
            ?COMMON:answer(From, {ok, Socket#socket.key, map_get(family, Socket#socket.options)}),
            serve(Socket);
        {xo_port, From, close} -> ?COMMON:stop(From, Socket);
        {xo_port, From, Request} ->
            {Answer, Next} = ?COMMON:handle(Request, From, Socket),
            ?COMMON:answer(From, Answer),
            serve(Next);
        {xo_cancel, Reference} -> serve(?COMMON:cancel(Reference, timeout, Socket));
        {'EXIT', Pid, Reason} when Pid =:= Socket#socket.owner; Reason =/= normal -> ok;
        _ -> loop(Socket, Patience)
    after Patience -> serve(Socket)
    end.

serve(#socket{waiters = Waiters} = Socket) -> read(Socket#socket{waiters = ?COMMON:first_waiter(Waiters)}).

read(#socket{is_drained = true} = Socket) -> loop(Socket, infinity);
read(#socket{active = false, waiters = []} = Socket) -> loop(Socket, infinity);
read(#socket{key = Key, name = Name, options = Options} = Socket) ->
    case xo_socket:explain(?SOCKETS:receive_datagram_or_subscribe(Key)) of
        {ok, {Peer, Bytes}} ->
            {Address, Port} = xo_endpoint:to_term(Peer),
            Packet = xo_socket_packets:in_mode(Bytes, Options),
            pass_on({ok, {Address, Port, Packet}}, {udp, Name, Address, Port, Packet}, Socket);
        {error, timeout} -> loop(Socket#socket{is_drained = true}, infinity);
        {error, Reason} -> pass_on({error, Reason}, {udp_error, Name, Reason}, Socket)
    end.

pass_on(Answer, _, #socket{waiters = [Waiter]} = Socket) ->
    ?COMMON:answer(Waiter, Answer),
    serve(Socket#socket{waiters = []});
pass_on(_, Message, Socket) ->
    ?COMMON:notify(Message, Socket),
    loop(?COMMON:count_message(Socket), 0).
