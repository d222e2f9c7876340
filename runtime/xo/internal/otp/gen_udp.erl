%% UDP.
-module(gen_udp).
-export([open/1, open/2, connect/2, connect/3, send/2, send/3, send/4, recv/2, recv/3, close/1, controlling_process/2]).

-include("xo_socket.hrl").

open(Port) -> open(Port, []).

open(Port, Options) ->
    {Given, Changes} = xo_socket_options:for_opening([{port, Port} | Options]),
    Family = xo_endpoint:family(Given, any),
    Bind = fun(Key) -> xo_endpoint:bind(Key, Family, Given) end,
    maybe
        true ?= Family =/= local orelse {error, eafnosupport},
        {ok, Key, Settings} ?= xo_socket_options:open({Family, datagrams}, Changes, Bind),
        {ok, xo_datagram_socket:start(Key, Settings#{family => Family})}
    end.

connect(Socket, #{addr := Address, port := Port}) -> connect(Socket, Address, Port).

connect(Socket, Host, Port) ->
    maybe
        {ok, Key, Peer} ?= aim(Socket, Host, Port),
        xo_socket:explain(?SOCKETS:connect(Key, Peer, -1))
    end.

aim(Socket, Host, Port) ->
    maybe
        {ok, Key, Family} ?= xo_socket:call(Socket, key_and_family),
        {ok, [Peer | _]} ?= xo_endpoint:resolve(Host, Port, Family, infinity),
        {ok, Key, Peer}
    end.

send(Socket, Data) ->
    maybe
        {ok, Key} ?= xo_socket:key(Socket),
        {ok, Bytes} ?= xo_socket:bytes_of(Data),
        xo_socket:explain(?SOCKETS:send_connected(Key, Bytes))
    end.

send(Socket, #{addr := Address, port := Port}, Data) -> send(Socket, Address, Port, Data);
send(Socket, {Host, Port}, Data) -> send(Socket, Host, Port, Data).

send(Socket, Destination, [], Data) -> send(Socket, Destination, Data);
send(Socket, Host, Port, Data) ->
    maybe
        {ok, Key, Peer} ?= aim(Socket, Host, Port),
        {ok, Bytes} ?= xo_socket:bytes_of(Data),
        xo_socket:explain(?SOCKETS:send_datagram(Key, Peer, Bytes))
    end.

recv(Socket, Length) -> recv(Socket, Length, infinity).

recv(Socket, Length, Timeout) -> xo_socket:recv(Socket, Length, Timeout).

close(Socket) -> xo_socket:close(Socket).

controlling_process(Socket, Pid) -> xo_socket:controlling_process(Socket, Pid).
