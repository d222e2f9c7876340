%% Erlang's addresses and names, and the endpoints of xo/internal/devices/sockets.
-module(xo_endpoint).
-xo_steady(true).
-export([to_term/1, parsed/1, family/2, bind/3, resolve/4, addresses/3]).

-include("xo_socket.hrl").

to_term({endpoint, local, Path, _}) -> {local, Path};
to_term({endpoint, _, Text, Port}) -> {parsed(Text), Port}.

%% An address may end with its zone.
parsed(Text) ->
    {ok, Address} = inet_parse:strict_address(lists:takewhile(fun(Byte) -> Byte =/= $% end, binary_to_list(Text))),
    Address.

%% That of the options, or else of the peer.
family(#{family := Family}, _) -> Family;
family(#{address := Address}, _) when is_tuple(Address) -> family(#{}, Address);
family(_, {local, _}) -> local;
family(_, Address) when tuple_size(Address) =:= 8 -> inet6;
family(_, _) -> inet.

bind(Key, Family, Place) ->
    case endpoint(Family, maps:get(address, Place, any), maps:get(port, Place, 0)) of
        {ok, Own} -> xo_socket:explain(?SOCKETS:bind(Key, Own));
        error ->
            ?DEVICES:close(Key),
            exit(badarg)
    end.

endpoint(inet, any, Port) -> endpoint(inet, {0, 0, 0, 0}, Port);
endpoint(inet, loopback, Port) -> endpoint(inet, {127, 0, 0, 1}, Port);
endpoint(inet6, any, Port) -> endpoint(inet6, {0, 0, 0, 0, 0, 0, 0, 0}, Port);
endpoint(inet6, loopback, Port) -> endpoint(inet6, {0, 0, 0, 0, 0, 0, 0, 1}, Port);
endpoint(local, {local, Path}, 0) when is_binary(Path) -> {ok, {endpoint, local, Path, 0}};
endpoint(local, {local, Path}, 0) when is_list(Path) -> endpoint(local, {local, unicode:characters_to_binary(Path)}, 0);
endpoint(Family, Address, Port) ->
    case is_of(Family, Address) andalso is_integer(Port, 0, 65535) of
        true -> {ok, {endpoint, Family, list_to_binary(inet_parse:ntoa(Address)), Port}};
        false -> error
    end.

is_of(inet, Address) -> inet:is_ipv4_address(Address);
is_of(inet6, Address) -> inet:is_ipv6_address(Address);
is_of(_, _) -> false.

%% Gives the endpoints to try, of which there is at least one.
resolve(Host, Port, Family, _) when Host =:= loopback; Host =:= any; Family =:= local ->
    case endpoint(Family, Host, Port) of
        {ok, Peer} -> {ok, [Peer]};
        error -> {error, einval}
    end;
resolve(Host, Port, Family, Timeout) when is_integer(Port, 0, 65535) ->
    maybe
        {ok, Addresses} ?= addresses(Host, Family, Timeout),
        {ok, [Peer || Address <- Addresses, {ok, Peer} <- [endpoint(Family, Address, Port)]]}
    end;
resolve(_, _, _, _) -> {error, einval}.

addresses(_, Family, _) when Family =/= inet, Family =/= inet6 -> {error, einval};
addresses(Address, Family, _) when is_tuple(Address) ->
    case {is_of(Family, Address), inet:is_ip_address(Address)} of
        {true, _} -> {ok, [Address]};
        {_, true} -> {error, eafnosupport};
        _ -> {error, einval}
    end;
addresses(Name, Family, Timeout) when is_atom(Name) -> addresses(atom_to_list(Name), Family, Timeout);
addresses([_ | _] = Name, Family, Timeout) ->
    case lists:all(fun(Character) -> is_integer(Character, 33, 126) end, Name) andalso inet_parse:address(Name) of
        false -> {error, einval};
        {ok, {_, _, _, _} = Address} when Family =:= inet -> {ok, [Address]};
        {ok, {_, _, _, _, _, _, _, _} = Address} when Family =:= inet6 -> {ok, [Address]};
        {ok, _} -> {error, nxdomain};
        {error, _} -> look_up(Name, Family, Timeout)
    end;
addresses(_, _, _) -> {error, einval}.

look_up(Name, Family, Timeout) ->
    case ?SOCKETS:look_up(list_to_binary(Name), atom_to_binary(Family), xo_socket:milliseconds(Timeout)) of
        {ok, []} -> {error, nxdomain};
        {ok, Texts} -> {ok, [parsed(Text) || Text <- Texts]};
        Failure -> xo_socket:explain(Failure)
    end.
