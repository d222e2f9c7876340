%% TLS between two sockets of this program, on the loopback address.
-module(ssl_calls).
-export([main/0]).

-import(authority, [identity/1]).
-import(check, [show/2]).

-define(HOME, {127, 0, 0, 1}).
-define(PASSIVE, [binary, {active, false}]).
-define(TRUST, [{verify, verify_peer}, {cacertfile, "ca.pem"}]).

main() ->
    authority:make(),
    show(start, ssl:start()),
    [exchange(Version) || Version <- ['tlsv1.2', 'tlsv1.3']],
    refusals(),
    names(),
    client_certificates(),
    from_der(),
    active_modes(),
    large(),
    upgrade(),
    silence().

listen(Options) ->
    {ok, Listener} = ssl:listen(0, [{ip, ?HOME} | ?PASSIVE] ++ Options),
    {ok, {_, Port}} = ssl:sockname(Listener),
    {Listener, Port}.

%% Runs Accept in another process, which hands its socket over.
in_server(Accept) ->
    Parent = self(),
    spawn_link(fun() ->
        Outcome = Accept(),
        [ok = ssl:controlling_process(Socket, Parent) || {ok, Socket} <- [Outcome]],
        Parent ! {served, Outcome}
    end).

served() -> receive {served, Outcome} -> Outcome end.

pair(ServerOptions, ClientOptions) ->
    {Listener, Port} = listen(ServerOptions),
    in_server(fun() -> ssl:handshake(element(2, ssl:transport_accept(Listener)), 5000) end),
    Client = ssl:connect(?HOME, Port, ?PASSIVE ++ ClientOptions, 5000),
    Server = served(),
    ssl:close(Listener),
    {Server, Client}.

connected() ->
    {{ok, Server}, {ok, Client}} = pair(identity("good"), ?TRUST),
    {Server, Client}.

verdict({ok, Socket}) -> ssl:close(Socket), accepted;
verdict({error, {tls_alert, {Name, [_ | _]}}}) -> Name;
verdict(Other) -> Other.

client_verdict(ServerOptions, ClientOptions) ->
    {Server, Client} = pair(ServerOptions, ClientOptions),
    verdict(Server),
    verdict(Client).

der(File) ->
    [{Type, Der, not_encrypted}] = public_key:pem_decode(element(2, file:read_file(File))),
    {Type, Der}.

certificate(Name) -> element(2, der(Name ++ ".pem")).

exchange(Version) ->
    {{ok, Server}, {ok, Client}} =
        pair([{alpn_preferred_protocols, [<<"h2">>, <<"http/1.1">>]} | identity("good")],
             [{versions, [Version]}, {alpn_advertised_protocols, [<<"http/1.1">>, <<"h2">>]},
              {server_name_indication, "localhost"} | ?TRUST]),
    show(protocols, [ssl:negotiated_protocol(Socket) || Socket <- [Server, Client]]),
    show(information, [ssl:connection_information(Server, [Item]) || Item <- [protocol, sni_hostname]]),
    show(certificates, {ssl:peercert(Server), ssl:peercert(Client) =:= {ok, certificate("good")}}),
    show(endpoints, ssl:peername(Server) =:= ssl:sockname(Client)),
    show(send, ssl:send(Client, ["one ", <<"two">>])),
    show(recv, [ssl:recv(Server, Length, Time) || {Length, Time} <- [{4, 5000}, {0, 5000}, {0, 10}]]),
    show(last_words, {ssl:send(Server, "bye"), ssl:close(Server)}),
    show(after_close, [ssl:recv(Client, 0, 5000) || _ <- [1, 2]]),
    show(closed, {ssl:send(Server, "x"), ssl:close(Client)}).

refusals() ->
    [show(list_to_atom(Name), {client_verdict(identity(Name), ?TRUST),
                               client_verdict(identity(Name), [{verify, verify_none}])})
     || Name <- ["good", "named", "stranger", "expired"]],
    show(versions, client_verdict([{versions, ['tlsv1.3']} | identity("good")], [{versions, ['tlsv1.2']} | ?TRUST])),
    show(no_protocol, client_verdict([{alpn_preferred_protocols, [<<"a">>]} | identity("good")],
                                     [{alpn_advertised_protocols, [<<"b">>]} | ?TRUST])),
    show(bad_option, ssl:connect(?HOME, 1, [{verify, perhaps}])).

names() ->
    Wildcards = {customize_hostname_check, [{match_fun, public_key:pkix_verify_hostname_match_fun(https)}]},
    [show(list_to_atom(Name), client_verdict(identity("named"), [{server_name_indication, Name}, Wildcards | ?TRUST]))
     || Name <- ["named.test", "other.test", "a.wild.test", "a.b.wild.test"]],
    Hosts = [{sni_hosts, [{"named.test", identity("named")}]} | identity("good")],
    show(sni_hosts, [client_verdict(Hosts, [{server_name_indication, Name} | ?TRUST])
                     || Name <- ["named.test", "localhost", "other.test"]]).

client_certificates() ->
    [begin
         {Server, Client} = pair([{fail_if_no_peer_cert, IsNeeded} | ?TRUST] ++ identity("good"), Own ++ ?TRUST),
         show({client, IsNeeded}, verdict(Server)),
         verdict(Client)
     end || IsNeeded <- [true, false], Own <- [identity("named"), identity("expired"), []]].

from_der() ->
    Own = [{cert, certificate("good")}, {key, der("good.key")}],
    show(der, [client_verdict(Own, [{verify, verify_peer}, {cacerts, [certificate(Name)]}])
               || Name <- ["ca", "other_ca"]]),
    show(certs_keys, client_verdict([{certs_keys, [maps:from_list(identity("good"))]}], ?TRUST)).

next(Socket) ->
    receive
        {Tag, Socket} -> Tag;
        {Tag, Socket, Data} -> {Tag, Data}
    after 5000 -> nothing
    end.

active_modes() ->
    {Server, Client} = connected(),
    show(unnegotiated, ssl:negotiated_protocol(Client)),
    ok = ssl:setopts(Server, [{packet, line}, {active, once}]),
    ok = ssl:send(Client, "a\nb\nc\nd\n"),
    show(once, next(Server)),
    show(options, [ssl:getopts(Server, [Name]) || Name <- [active, packet, mode]]),
    ok = ssl:setopts(Server, [{active, 2}]),
    show(counted, [next(Server) || _ <- [1, 2, 3]]),
    ok = ssl:setopts(Server, [{active, true}]),
    show(always, next(Server)),
    show(shutdown, {ssl:shutdown(Client, write), next(Server)}),
    [ssl:close(Socket) || Socket <- [Server, Client]].

large() ->
    {Server, Client} = connected(),
    Bytes = binary:copy(<<"0123456789abcdef">>, 500000),
    spawn_link(fun() -> ok = ssl:send(Server, Bytes), ssl:close(Server) end),
    show(large, ssl:recv(Client, byte_size(Bytes), 20000) =:= {ok, Bytes}),
    show(to_the_departed, send_until_refused(Client)),
    ssl:close(Client).

send_until_refused(Socket) ->
    case ssl:send(Socket, "more") of
        ok -> timer:sleep(1), send_until_refused(Socket);
        {error, _} -> refused
    end.

plain_pair() ->
    {ok, Listener} = gen_tcp:listen(0, [{ip, ?HOME} | ?PASSIVE]),
    {ok, Client} = gen_tcp:connect(?HOME, element(2, inet:port(Listener)), ?PASSIVE),
    {ok, Server} = gen_tcp:accept(Listener),
    gen_tcp:close(Listener),
    {Server, Client}.

upgrade() ->
    {PlainServer, PlainClient} = plain_pair(),
    ok = gen_tcp:send(PlainClient, "STARTTLS"),
    show(plain, gen_tcp:recv(PlainServer, 8)),
    Pid = in_server(fun() -> receive yours -> ssl:handshake(PlainServer, identity("good"), 5000) end end),
    ok = gen_tcp:controlling_process(PlainServer, Pid),
    Pid ! yours,
    {ok, Client} = ssl:connect(PlainClient, ?TRUST, 5000),
    {ok, Server} = served(),
    show(upgraded, {ssl:send(Server, "secret"), ssl:recv(Client, 0, 5000)}),
    [ssl:close(Socket) || Socket <- [Server, Client]].

silence() ->
    {Server, Client} = plain_pair(),
    show(silent, ssl:connect(Client, ?TRUST, 50)),
    gen_tcp:close(Server),
    {Listener, Port} = listen(identity("good")),
    show(nobody, ssl:transport_accept(Listener, 10)),
    {ok, Leaver} = gen_tcp:connect(?HOME, Port, ?PASSIVE),
    {ok, Accepted} = ssl:transport_accept(Listener),
    gen_tcp:close(Leaver),
    show(left, ssl:handshake(Accepted, 5000)),
    ssl:close(Listener),
    show(format_error, ssl:format_error({error, closed})).
