%% TCP, and local stream sockets.
-module(gen_tcp).
-export([listen/2, accept/1, accept/2, connect/2, connect/3, connect/4, send/2, recv/2, recv/3, unrecv/2, shutdown/2,
         close/1, controlling_process/2]).

-include("xo_socket.hrl").

listen(Port, Options) ->
    {Given, Changes} = xo_socket_options:for_opening([{port, Port} | Options]),
    Family = xo_endpoint:family(Given, any),
    Listen = fun(Key) ->
        maybe
            ok ?= xo_endpoint:bind(Key, Family, Given),
            xo_socket:explain(?SOCKETS:listen(Key, maps:get(backlog, Given, 5)))
        end
    end,
    maybe
        {ok, Key, Settings} ?= xo_socket_options:open({Family, stream}, Changes, Listen),
        {ok, xo_listener:start(Key, Settings)}
    end.

accept(Listener) -> accept(Listener, infinity).

accept(Listener, Timeout) -> xo_socket:call(Listener, {accept, xo_socket:milliseconds(Timeout)}, Timeout).

connect(Where, Options) -> connect(Where, Options, infinity).

connect(#{family := Family, addr := Address, port := Port}, Options, Timeout) ->
    connect(Address, Port, [Family | Options], Timeout);
connect(Host, Port, Options) -> connect(Host, Port, Options, infinity).

connect(Host, Port, Options, Timeout) ->
    %% Tests spawn a server and connect at once, which works on Erlang because connecting takes a while.
    erlang:yield(),
    {Given, Changes} = xo_socket_options:for_opening(Options),
    Family = xo_endpoint:family(Given, Host),
    Deadline = deadline(xo_socket:milliseconds(Timeout)),
    case xo_endpoint:resolve(Host, Port, Family, Timeout) of
        {ok, Peers} -> connect_to_any(Peers, Given, Changes, Deadline);
        {error, einval} -> exit(badarg);
        Failure -> Failure
    end.

connect_to_any([{endpoint, Family, _, _} = Peer | Others], Given, Changes, Deadline) ->
    Connect = fun(Key) ->
        maybe
            ok ?= bind_if_asked(Key, Family, Given),
            xo_socket:explain(?SOCKETS:connect(Key, Peer, time_left(Deadline)))
        end
    end,
    case xo_socket_options:open({Family, stream}, Changes, Connect) of
        {ok, Key, Settings} -> {ok, xo_stream_socket:start(Key, self(), Settings)};
        {error, Reason} when Others =:= []; Reason =:= timeout -> {error, Reason};
        {error, _} -> connect_to_any(Others, Given, Changes, Deadline)
    end.

bind_if_asked(Key, Family, Given) when is_map_key(address, Given); is_map_key(port, Given) ->
    xo_endpoint:bind(Key, Family, Given);
bind_if_asked(_, _, _) -> ok.

deadline(-1) -> never;
deadline(Milliseconds) -> erlang:monotonic_time(millisecond) + Milliseconds.

time_left(never) -> -1;
time_left(Deadline) -> max(0, Deadline - erlang:monotonic_time(millisecond)).

send(Socket, Data) -> xo_socket:send(Socket, Data).

recv(Socket, Length) -> recv(Socket, Length, infinity).

recv(Socket, Length, Timeout) -> xo_socket:recv(Socket, Length, Timeout).

unrecv(Socket, Data) -> xo_socket:call(Socket, {unrecv, iolist_to_binary(Data)}).

shutdown(Socket, How) -> xo_socket:shutdown(Socket, How).

close(Socket) -> xo_socket:close(Socket).

controlling_process(Socket, Pid) -> xo_socket:controlling_process(Socket, Pid).
