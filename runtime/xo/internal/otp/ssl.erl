%% TLS. A socket is one of gen_tcp whose process has another transport.
-module(ssl).
-export([start/0, start/1, stop/0, connect/2, connect/3, connect/4, listen/2, transport_accept/1, transport_accept/2,
         handshake/1, handshake/2, handshake/3, send/2, recv/2, recv/3, setopts/2, getopts/2, controlling_process/2,
         close/1, close/2, shutdown/2, peername/1, sockname/1, negotiated_protocol/1, peercert/1,
         connection_information/1, connection_information/2, format_error/1]).

-include("xo_socket.hrl").

-define(TLS, xo@internal@devices@tls).

-record(sslsocket, {port}).

%% A listener's details, and those of a socket that it has accepted until the handshake. The listener itself is always
%% passive, so that no socket reads before then.
-record(offer, {options, plan, active}).

start() -> start(temporary).

start(Type) -> maybe {ok, _} ?= application:ensure_all_started([crypto, asn1, public_key, ssl], Type), ok end.

stop() -> application:stop(ssl).

%% Clients

connect(Port, Options) -> connect(Port, Options, infinity).

connect(Port, Options, Timeout) when is_port(Port) ->
    maybe
        {ok, Plan, Others} ?= xo_tls_options:parse(Options, client),
        {ok, {Address, _}} ?= xo_socket:endpoint(Port, peer),
        secure(Port, {client, server_name(Plan, Address)}, Plan, Others, Timeout)
    end;
connect(Host, Number, Options) -> connect(Host, Number, Options, infinity).

connect(Host, Number, Options, Timeout) ->
    Start = erlang:monotonic_time(millisecond),
    maybe
        {ok, Plan, Others} ?= xo_tls_options:parse(Options, client),
        {Active, Passive} = take_active(Others, true),
        {ok, Port} ?= open(fun() -> gen_tcp:connect(Host, Number, Passive ++ [{active, false}], Timeout) end, Others),
        secure(Port, {client, server_name(Plan, Host)}, Plan, [{active, Active}], time_left(Timeout, Start))
    end.

server_name(#{name := default}, Address) when tuple_size(Address) >= 4 -> list_to_binary(inet:ntoa(Address));
server_name(#{name := default}, Host) when is_atom(Host) -> atom_to_binary(Host);
server_name(#{name := default}, [_ | _] = Host) -> unicode:characters_to_binary(without_root(Host));
server_name(#{name := default}, _) -> <<"localhost">>;
server_name(#{name := Name}, _) -> Name.

without_root([Last, $.]) -> [Last];
without_root([First | Rest]) -> [First | without_root(Rest)];
without_root([]) -> [].

time_left(infinity, _) -> infinity;
time_left(Timeout, Start) -> max(0, Timeout + Start - erlang:monotonic_time(millisecond)).

take_active(Options, Otherwise) ->
    {Given, Others} = lists:partition(fun({active, _}) -> true; (_) -> false end, Options),
    {element(2, lists:last([{active, Otherwise} | Given])), Others}.

open(Open, Options) ->
    try Open() catch exit:badarg -> {error, {options, {socket_options, Options}}} end.

%% Servers

listen(Number, Options) ->
    maybe
        {ok, #{settings := Settings, hosts := Hosts} = Plan, Others} ?= xo_tls_options:parse(Options, server),
        ok ?= check([Settings | [Own || {_, Own} <- Hosts]]),
        {Active, Passive} = take_active(Others, true),
        {ok, Port} ?= open(fun() -> gen_tcp:listen(Number, Passive ++ [{active, false}]) end, Others),
        offer(Port, #offer{options = Options -- Others, plan = Plan, active = Active})
    end.

check([Settings | Others]) -> maybe {ok, nil} ?= explain(?TLS:check(Settings)), check(Others) end;
check([]) -> ok.

offer(Port, Offer) ->
    Refuse = fun(_, _) -> {error, enotconn} end,
    install(Port, #transport{read = fun(_) -> again end, write = Refuse, shutdown = Refuse, details = Offer}).

install(Port, Transport) ->
    Socket = #sslsocket{port = Port},
    Tagged = Transport#transport{data = ssl, http = ssl, closed = ssl_closed, error = ssl_error, passive = ssl_passive},
    maybe ok ?= xo_socket:set_transport(Port, Socket, Tagged), {ok, Socket} end.

details(Port) -> maybe {ok, #transport{details = Details}} ?= xo_socket:transport(Port), Details end.

transport_accept(Listener) -> transport_accept(Listener, infinity).

transport_accept(#sslsocket{port = Listener}, Timeout) ->
    maybe
        {ok, Port} ?= gen_tcp:accept(Listener, Timeout),
        (#offer{} = Offer) ?= details(Listener),
        offer(Port, Offer)
    end.

handshake(Socket) -> handshake(Socket, [], infinity).

handshake(Socket, Options) when is_list(Options) -> handshake(Socket, Options, infinity);
handshake(Socket, Timeout) -> handshake(Socket, [], Timeout).

handshake(#sslsocket{port = Port} = Socket, Options, Timeout) ->
    case details(Port) of
        #offer{plan = Plan, active = Active} when Options =:= [] -> serve(Port, Plan, [{active, Active}], Timeout);
        #offer{options = Own, active = Active} -> handshake(Port, [{active, Active} | Own] ++ Options, Timeout);
        secured -> {ok, Socket};
        Failure -> Failure
    end;
handshake(Port, Options, Timeout) when is_port(Port) ->
    maybe
        {ok, Plan, Others} ?= xo_tls_options:parse(Options, server),
        serve(Port, Plan, Others, Timeout)
    end.

serve(Port, #{hosts := Hosts} = Plan, Options, Timeout) -> secure(Port, {server, Hosts}, Plan, Options, Timeout).

%% The handshake

secure(Port, Role, #{protocols := Protocols, settings := Settings}, Options, Timeout) ->
    maybe
        {ok, Key, Unread, Active} ?= xo_socket:lend(Port),
        ok ?= expect_nothing(Unread),
        {ok, nil} ?= explain(?TLS:handshake(Key, Role, Protocols, Settings, xo_socket:milliseconds(Timeout))),
        Transport = #transport{read = fun read/1, write = fun write/2, shutdown = fun shut/2, details = secured},
        {ok, Socket} ?= install(Port, Transport),
        {Wanted, Others} = take_active(Options, Active),
        ok ?= setopts(Socket, Others ++ [{active, Wanted}]),
        {ok, Socket}
    else
        {error, Reason} ->
            xo_socket:close(Port),
            {error, case lists:member(Reason, [econnreset, epipe, ebadf]) of true -> closed; false -> Reason end}
    end.

%% It would pass for something that was sent in secret.
expect_nothing(<<>>) -> ok;
expect_nothing(_) -> {error, xo_tls_options:alert(<<"unexpected_message">>, <<"data came before the handshake">>)}.

read(Key) ->
    case ?TLS:read_or_subscribe(Key) of
        {ok, <<>>} -> eof;
        {error, late} -> again;
        Outcome -> explain(Outcome)
    end.

write(Key, Bytes) ->
    case ?TLS:write_or_subscribe(Key, Bytes) of
        {error, late} -> again;
        Outcome -> explain(Outcome)
    end.

shut(Key, read) -> xo_socket:explain(?SOCKETS:shutdown(Key, read));
shut(Key, write) -> maybe {ok, nil} ?= explain(?TLS:end_writing(Key)), ok end;
shut(Key, read_write) -> maybe ok ?= shut(Key, write), shut(Key, read), ok end.

explain({error, {alert, Name, Detail}}) -> {error, xo_tls_options:alert(Name, Detail)};
explain({error, {system, Number}}) -> {error, xo_socket:reason(Number)};
explain({error, unusable}) -> {error, {options, bad_certificate_or_key}};
explain({error, late}) -> {error, timeout};
explain(Success) -> Success.

%% Connections

send(#sslsocket{port = Port}, Data) -> xo_socket:send(Port, Data).

recv(Socket, Length) -> recv(Socket, Length, infinity).

recv(#sslsocket{port = Port}, Length, Timeout) -> xo_socket:recv(Port, Length, Timeout).

setopts(#sslsocket{port = Port}, Options) ->
    case {xo_socket_options:read(Options), details(Port)} of
        {{error, _}, _} -> {error, {options, {socket_options, Options}}};
        {_, secured} -> xo_socket:setopts(Port, Options);
        {_, #offer{active = Earlier} = Offer} ->
            {Active, Others} = take_active(Options, Earlier),
            maybe {ok, _} ?= offer(Port, Offer#offer{active = Active}), xo_socket:setopts(Port, Others) end;
        {_, Failure} -> Failure
    end.

getopts(#sslsocket{port = Port}, Names) ->
    case {xo_socket:getopts(Port, Names), details(Port)} of
        {_, {error, _} = Failure} -> Failure;
        {{error, _}, _} -> {error, {options, {socket_options, Names}}};
        {{ok, Options}, #offer{active = Active}} -> {ok, lists:keyreplace(active, 1, Options, {active, Active})};
        {Found, secured} -> Found
    end.

controlling_process(#sslsocket{port = Port}, Pid) -> xo_socket:controlling_process(Port, Pid).

close(#sslsocket{port = Port}) -> xo_socket:close(Port).

close(Socket, Timeout) when is_integer(Timeout); Timeout =:= infinity -> close(Socket);
close(_, {_, _}) -> {error, enotsup}.

shutdown(#sslsocket{port = Port}, How) -> xo_socket:shutdown(Port, How).

peername(#sslsocket{port = Port}) -> xo_socket:endpoint(Port, peer).

sockname(#sslsocket{port = Port}) -> xo_socket:endpoint(Port, own).

inquire(#sslsocket{port = Port}, Ask) ->
    case details(Port) of
        secured -> maybe {ok, Key} ?= xo_socket:key(Port), explain(Ask(Key)) end;
        #offer{} -> {error, enotconn};
        Failure -> Failure
    end.

negotiated_protocol(Socket) ->
    case inquire(Socket, fun ?TLS:describe/1) of
        {ok, {description, _, _, <<>>}} -> {error, protocol_not_negotiated};
        {ok, {description, _, _, Protocol}} -> {ok, Protocol};
        Failure -> Failure
    end.

peercert(Socket) ->
    case inquire(Socket, fun ?TLS:peer_certificate/1) of
        {ok, <<>>} -> {error, no_peercert};
        Outcome -> Outcome
    end.

connection_information(Socket) ->
    maybe
        {ok, {description, Minor, Name, _}} ?= inquire(Socket, fun ?TLS:describe/1),
        Version = case Minor of 3 -> 'tlsv1.3'; 2 -> 'tlsv1.2' end,
        Names = [{sni_hostname, binary_to_list(Name)} || Name =/= <<>>],
        {ok, [{protocol, Version}, {session_resumption, false} | Names]}
    end.

connection_information(Socket, Names) ->
    maybe
        {ok, Items} ?= connection_information(Socket),
        {ok, [Item || Name <- Names, {Found, _} = Item <- Items, Found =:= Name]}
    end.

format_error({error, Reason}) -> format_error(Reason);
format_error(Text) when is_list(Text) -> Text;
format_error(closed) -> "TLS connection is closed";
format_error({tls_alert, {_, Detail}}) -> Detail;
format_error({options, Option}) -> lists:flatten(io_lib:format("Invalid TLS option: ~p", [Option]));
format_error(Reason) when is_atom(Reason) -> inet:format_error(Reason);
format_error(Reason) -> lists:flatten(io_lib:format("Unexpected error: ~p", [Reason])).
