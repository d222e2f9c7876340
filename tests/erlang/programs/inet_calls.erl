%% Addresses as text, and the names that need no name server.
-module(inet_calls).
-export([main/0]).

-include_lib("kernel/include/inet.hrl").

main() ->
    Texts = ["", "1.2.3.4", "1.2.3", "1.2", "1", "256.1.1.1", "1.2.3.256", "1.2.65535", "1.2.65536", "01.2.3.4",
             "09.1.1.1", "0x7f.1", "0x", "1.2.3.4.5", "1..2", "1.2.3.4 ", "4294967295", "4294967296", "::", "::1",
             "1::", ":::", "1::2::3", "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7", "1:2:3:4:5:6:7::", "1:2:3:4::5:6:7:8",
             "::ffff:1.2.3.4", "1:2:3:4:5:6:1.2.3.4", "::1.2.3", "1.2.3.4::", "12345::", "ABCD::ef", "g::", ":1",
             "fe80::1%eth0", "fe80::1%3", "fe80::1%03", "here", <<"1.2.3.4">>, atom],
    [check:call({parse, Text}, fun() -> parsed(Text) end) || Text <- Texts],
    check:seed(7),
    Group = fun() -> check:pick([0, 0, 0, 1, 65535, 16#FE80, check:int(0, 65535)]) end,
    check:calls(ntoa, 300, fun round_trip/1, fun() -> [list_to_tuple([Group() || _ <- lists:seq(1, 8)])] end),
    Addresses = [{1, 2, 3, 4}, {1, 2, 3, 256}, {1, 2, 3}, {0, 0, 0, 0, 0, 0, 0, 1}, {0, 0, 0, 0, 0, 0, 0, 2},
                 {0, 0, 0, 0, 0, 0, 1, 2}, {0, 0, 0, 0, 0, 65535, 258, 772}, "1.2.3.4"],
    [check:show(Address, [inet:ntoa(Address), inet:is_ip_address(Address), inet:is_ipv4_address(Address),
                          inet:is_ipv6_address(Address)]) || Address <- Addresses],
    check:show(mapped, [inet:ipv4_mapped_ipv6_address(Address) || Address <- [{1, 2, 3, 4}, {0, 0, 0, 0, 0, 1, 2, 3}]]),
    [check:show(Host, inet:getaddrs(Host, inet)) || Host <- ["localhost", localhost, "1.2.3.4", {1, 2, 3, 4}, 7]],
    check:show(literal, [inet:getaddr("::1", inet6), inet:getaddr({0, 0, 0, 0, 0, 0, 0, 1}, inet)]),
    {ok, #hostent{h_addrtype = Family, h_length = Length, h_addr_list = Found}} = inet:gethostbyname("localhost"),
    check:show(hostent, {Family, Length, Found}),
    check:show(host_name, inet:gethostname()),
    {ok, Interfaces} = inet:getifaddrs(),
    check:show(loopback, lists:keyfind("lo", 1, Interfaces)),
    check:show(format_error, inet:format_error(econnrefused)).

parsed(Text) ->
    [inet:parse_address(Text), inet:parse_strict_address(Text), inet:parse_ipv4_address(Text),
     inet:parse_ipv4strict_address(Text), inet:parse_ipv6_address(Text), inet:parse_ipv6strict_address(Text)].

round_trip(Address) -> {inet:ntoa(Address), inet:parse_address(inet:ntoa(Address))}.
