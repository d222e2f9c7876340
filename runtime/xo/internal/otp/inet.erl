%% Addresses, names, and what all sockets have in common.
-module(inet).
-export([setopts/2, getopts/2, sockname/1, peername/1, port/1, close/1]).
-export([gethostname/0, getaddr/2, getaddr/3, getaddrs/2, getaddrs/3, gethostbyname/1, gethostbyname/2,
         gethostbyname/3, getifaddrs/0]).
-export([is_ip_address/1, is_ipv4_address/1, is_ipv6_address/1, ntoa/1, parse_address/1, parse_strict_address/1,
         parse_ipv4_address/1, parse_ipv4strict_address/1, parse_ipv6_address/1, parse_ipv6strict_address/1,
         ipv4_mapped_ipv6_address/1, format_error/1]).

-include("inet.hrl").
-include("xo_socket.hrl").

setopts(Socket, Options) -> xo_socket:setopts(Socket, Options).

getopts(Socket, Names) -> xo_socket:getopts(Socket, Names).

sockname(Socket) -> xo_socket:endpoint(Socket, own).

peername(Socket) -> xo_socket:endpoint(Socket, peer).

port(Socket) -> maybe {ok, {_, Port}} ?= sockname(Socket), {ok, Port} end.

close(Socket) -> xo_socket:close(Socket).

%% Names

gethostname() ->
    {ok, Name} = ?SOCKETS:host_name(),
    {ok, lists:takewhile(fun(Character) -> Character =/= $. end, binary_to_list(Name))}.

getaddr(Host, Family) -> getaddr(Host, Family, infinity).

getaddr(Host, Family, Timeout) -> maybe {ok, [First | _]} ?= getaddrs(Host, Family, Timeout), {ok, First} end.

getaddrs(Host, Family) -> getaddrs(Host, Family, infinity).

getaddrs(Host, Family, Timeout) -> xo_endpoint:addresses(Host, Family, Timeout).

gethostbyname(Name) -> gethostbyname(Name, inet).

gethostbyname(Name, Family) -> gethostbyname(Name, Family, infinity).

gethostbyname(Name, Family, Timeout) when is_atom(Name) -> gethostbyname(atom_to_list(Name), Family, Timeout);
gethostbyname(Name, Family, Timeout) ->
    maybe
        {ok, Addresses} ?= getaddrs(Name, Family, Timeout),
        Length = case Family of inet -> 4; inet6 -> 16 end,
        {ok, #hostent{h_name = Name, h_addrtype = Family, h_length = Length, h_addr_list = Addresses}}
    end.

getifaddrs() ->
    maybe
        {ok, Rows} ?= xo_socket:explain(?SOCKETS:interfaces()),
        {ok, [interface([Row || Row <- Rows, hd(Row) =:= Name]) || Name <- lists:uniq([hd(Row) || Row <- Rows])]}
    end.

interface([[Name, IsLoopback, Hardware | _] | _] = Rows) ->
    Flags = [up | [loopback || IsLoopback =:= <<"1">>]] ++ [running],
    Addresses = [{Kind, xo_endpoint:parsed(Text)} || [_, _, _, Address, Mask] <- Rows,
                                                     {Kind, Text} <- [{addr, Address}, {netmask, Mask}]],
    {binary_to_list(Name), [{flags, Flags} | Addresses] ++ [{hwaddr, binary_to_list(binary:decode_hex(Hardware))}]}.

%% Addresses

is_ip_address(Address) -> is_ipv4_address(Address) orelse is_ipv6_address(Address).

is_ipv4_address(Address) -> has_parts(Address, 4, 255).

is_ipv6_address(Address) -> has_parts(Address, 8, 65535).

has_parts(Address, Count, Largest) when tuple_size(Address) =:= Count ->
    lists:all(fun(Part) -> is_integer(Part, 0, Largest) end, tuple_to_list(Address));
has_parts(_, _, _) -> false.

ntoa(Address) -> inet_parse:ntoa(Address).

parse_address(Text) -> inet_parse:address(Text).

parse_strict_address(Text) -> inet_parse:strict_address(Text).

parse_ipv4_address(Text) -> inet_parse:ipv4_address(Text).

parse_ipv4strict_address(Text) -> inet_parse:ipv4strict_address(Text).

parse_ipv6_address(Text) -> inet_parse:ipv6_address(Text).

parse_ipv6strict_address(Text) -> inet_parse:ipv6strict_address(Text).

ipv4_mapped_ipv6_address({A, B, C, D}) -> {0, 0, 0, 0, 0, 16#FFFF, A * 256 + B, C * 256 + D};
ipv4_mapped_ipv6_address({_, _, _, _, _, _, High, Low}) -> {High bsr 8, High band 255, Low bsr 8, Low band 255}.

format_error(Reason) -> erl_posix_msg:message(Reason).
