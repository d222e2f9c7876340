%% The options of `ssl` that concern TLS, which httpc takes too. Files are read here.
-module(xo_tls_options).
-xo_steady(true).
-export([parse/2, alert/2]).

%% As in xo/internal/devices/certificates.xo.
-record(settings, {strictness, oldest, newest, authorities, chain, key, password}).

-define(IDENTITY, [cert, certfile, key, keyfile, password]).
-define(OWN, [verify, fail_if_no_peer_cert, cacerts, cacertfile, certs_keys, versions, server_name_indication,
              sni_hosts, alpn_advertised_protocols, alpn_preferred_protocols, customize_hostname_check, depth,
              secure_renegotiate, client_renegotiation, session_tickets, protocol, handshake, log_level, log_alert,
              reuse_sessions, hibernate_after | ?IDENTITY]).

%% Gives the other options too. `name` is `default` if it is to be the host's, and empty if none is to be checked.
parse(Options, Role) ->
    {Own, Others} = lists:partition(fun is_own/1, Options),
    try
        lists:foreach(fun check/1, Own),
        Given = maps:from_list(Own),
        Plan = #{settings => settings(Given, Role), name => name(Given), protocols => protocols(Given, Role),
                 hosts => [host(Host, Given) || Role =:= server, Host <- maps:get(sni_hosts, Given, [])]},
        {ok, Plan, Others}
    catch
        throw:{options, _} = Reason -> {error, Reason}
    end.

is_own({Name, _}) -> lists:member(Name, ?OWN);
is_own(_) -> false.

refuse(Option) -> throw({options, Option}).

check({Name, Value} = Option) -> is_allowed(Name, Value) orelse refuse(Option).

is_allowed(verify, Value) -> Value =:= verify_peer orelse Value =:= verify_none;
is_allowed(fail_if_no_peer_cert, Value) -> is_boolean(Value);
is_allowed(versions, [_ | _] = Versions) -> lists:member('tlsv1.2', Versions) orelse lists:member('tlsv1.3', Versions);
is_allowed(versions, _) -> false;
is_allowed(customize_hostname_check, Value) ->
    Value =:= [] orelse Value =:= [{match_fun, public_key:pkix_verify_hostname_match_fun(https)}];
is_allowed(depth, Depth) -> is_integer(Depth) andalso Depth >= 10;
is_allowed(secure_renegotiate, Value) -> Value =:= true;
is_allowed(client_renegotiation, Value) -> Value =:= false;
is_allowed(session_tickets, Value) -> Value =:= disabled;
is_allowed(protocol, Value) -> Value =:= tls;
is_allowed(handshake, Value) -> Value =:= full;
is_allowed(Name, Value) when Name =:= cacerts; Name =:= sni_hosts; Name =:= alpn_advertised_protocols;
                             Name =:= alpn_preferred_protocols -> is_list(Value);
is_allowed(_, _) -> true.

settings(Given, Role) ->
    Strictness = strictness(Given, Role),
    Versions = maps:get(versions, Given, ['tlsv1.2', 'tlsv1.3']),
    Identity = identity(Given),
    #settings{strictness = Strictness,
              oldest = case lists:member('tlsv1.2', Versions) of true -> 2; false -> 3 end,
              newest = case lists:member('tlsv1.3', Versions) of true -> 3; false -> 2 end,
              authorities = case Strictness of 0 -> <<>>; _ -> authorities(Given) end,
              chain = chain(Identity), key = key(Identity), password = password(Identity)}.

strictness(#{verify := verify_peer, fail_if_no_peer_cert := false}, server) -> 1;
strictness(#{verify := verify_peer}, _) -> 2;
strictness(#{fail_if_no_peer_cert := true}, server) ->
    throw({options, {incompatible, [{verify, verify_none}, {fail_if_no_peer_cert, true}]}});
strictness(#{verify := verify_none}, _) -> 0;
strictness(_, server) -> 0;
strictness(_, client) -> 2.

%% It is never empty, which would mean those of the system.
authorities(#{cacerts := Certificates}) -> <<(certificates(cacerts, Certificates))/binary, "\n">>;
authorities(#{cacertfile := Path}) -> <<(read(cacertfile, Path))/binary, "\n">>;
authorities(_) -> <<>>.

identity(#{certs_keys := [Only]}) when is_map(Only) -> Only;
identity(#{certs_keys := Others}) -> refuse({certs_keys, Others});
identity(Given) -> maps:with(?IDENTITY, Given).

chain(#{cert := Certificate}) when is_binary(Certificate) -> certificates(cert, [Certificate]);
chain(#{cert := [_ | _] = Chain}) -> certificates(cert, Chain);
chain(#{cert := Other}) -> refuse({cert, Other});
chain(#{certfile := Path}) -> <<(read(certfile, Path))/binary, "\n">>;
chain(_) -> <<>>.

key(#{key := {'RSAPrivateKey', Der}}) when is_binary(Der) -> pem(<<"RSA PRIVATE KEY">>, Der);
key(#{key := {'ECPrivateKey', Der}}) when is_binary(Der) -> pem(<<"EC PRIVATE KEY">>, Der);
key(#{key := {'PrivateKeyInfo', Der}}) when is_binary(Der) -> pem(<<"PRIVATE KEY">>, Der);
key(#{key := _}) -> refuse({key, unsupported});
key(#{keyfile := Path}) -> read(keyfile, Path);
key(#{certfile := Path}) -> read(certfile, Path);
key(_) -> <<>>.

password(#{password := Give}) when is_function(Give, 0) -> text(password, Give());
password(#{password := Password}) -> text(password, Password);
password(_) -> <<>>.

certificates(Option, Certificates) -> << <<(certificate(Option, Each))/binary>> || Each <- Certificates >>.

certificate(Option, {cert, Der, _}) -> certificate(Option, Der);
certificate(_, Der) when is_binary(Der) -> pem(<<"CERTIFICATE">>, Der);
certificate(Option, Other) -> refuse({Option, Other}).

pem(Label, Der) ->
    iolist_to_binary(["-----BEGIN ", Label, "-----\n", lines(base64:encode(Der)), "-----END ", Label, "-----\n"]).

lines(<<Line:64/binary, Rest/binary>>) when Rest =/= <<>> -> [Line, $\n | lines(Rest)];
lines(Last) -> [Last, $\n].

read(Option, Path) ->
    case file:read_file(Path) of
        {ok, Bytes} -> Bytes;
        {error, Reason} -> refuse({Option, {Path, Reason}})
    end.

name(#{server_name_indication := disable}) -> <<>>;
name(#{server_name_indication := Name}) when Name =:= []; Name =:= <<>> -> refuse({server_name_indication, Name});
name(#{server_name_indication := Name}) -> text(server_name_indication, Name);
name(_) -> default.

protocols(Given, Role) ->
    Option = case Role of client -> alpn_advertised_protocols; server -> alpn_preferred_protocols end,
    [text(Option, Protocol) || Protocol <- maps:get(Option, Given, [])].

%% Only the certificate and its key may differ from one name to another.
host({Name, Options}, Given) when is_list(Options) ->
    Own = maps:from_list(Options),
    map_size(maps:without([certs_keys | ?IDENTITY], Own)) =:= 0 orelse refuse({sni_hosts, Name}),
    {text(sni_hosts, Name), settings(maps:merge(maps:without([certs_keys | ?IDENTITY], Given), Own), server)};
host(Other, _) -> refuse({sni_hosts, Other}).

text(Option, Characters) ->
    try <<_/binary>> = unicode:characters_to_binary(Characters)
    catch error:_ -> refuse({Option, Characters})
    end.

alert(Name, Detail) -> {tls_alert, {binary_to_atom(Name), binary_to_list(Detail)}}.
