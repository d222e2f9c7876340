%% IP addresses as text.
-module(inet_parse).
-xo_steady(true).
-export([address/1, strict_address/1, ipv4_address/1, ipv4strict_address/1, ipv6_address/1, ipv6strict_address/1,
         ntoa/1]).

address(Text) -> maybe {error, _} ?= ipv4_address(Text), ipv6strict_address(Text) end.

strict_address(Text) -> maybe {error, _} ?= ipv4strict_address(Text), ipv6strict_address(Text) end.

ipv4_address(Text) -> parse(fun relaxed_ipv4/1, Text).

ipv4strict_address(Text) -> parse(fun strict_ipv4/1, Text).

ipv6_address(Text) ->
    case ipv4_address(Text) of
        {ok, Address} -> {ok, inet:ipv4_mapped_ipv6_address(Address)};
        _ -> ipv6strict_address(Text)
    end.

ipv6strict_address(Text) -> parse(fun ipv6/1, Text).

%% A parser fails on whatever is not an address.
parse(Parser, Text) when is_list(Text) -> try {ok, Parser(Text)} catch error:_ -> {error, einval} end.

split(Text, Separator) ->
    case lists:splitwith(fun(Character) -> Character =/= Separator end, Text) of
        {Part, [_ | Rest]} -> [Part | split(Rest, Separator)];
        {Part, []} -> [Part]
    end.

number([First | _] = Digits, Base) when First =/= $+, First =/= $- -> list_to_integer(Digits, Base).

strict_ipv4(Text) -> {_, _, _, _} = list_to_tuple([decimal_byte(Part) || Part <- split(Text, $.)]).

decimal_byte("0") -> 0;
decimal_byte([First | _] = Digits) when First =/= $0 -> byte(number(Digits, 10)).

byte(Number) when Number < 256 -> Number.

%% As in C, the last number fills all the bytes that are left.
relaxed_ipv4(Text) ->
    [Last | Earlier] = lists:reverse([c_number(Part) || Part <- split(Text, $.)]),
    Width = 32 - 8 * length(Earlier),
    true = Width > 0 andalso Last < 1 bsl Width,
    <<A, B, C, D>> = <<(<< <<(byte(Part))>> || Part <- lists:reverse(Earlier) >>)/binary, Last:Width>>,
    {A, B, C, D}.

c_number([$0, X | Digits]) when X =:= $x; X =:= $X -> number(Digits, 16);
c_number([$0 | _] = Digits) -> number(Digits, 8);
c_number(Digits) -> number(Digits, 10).

ipv6(Text) ->
    case split(Text, $%) of
        [Plain] -> list_to_tuple(groups(Plain));
        [Plain, [_ | _] = Zone] -> list_to_tuple(in_zone(groups(Plain), Zone))
    end.

%% OTP keeps the number of a link-local address's zone in its second group, if that is written with a 0 first.
in_zone(Groups, [$0 | _] = Zone) ->
    case {Groups, number(Zone, 10)} of
        {_, 0} -> Groups;
        {[Prefix, 0 | Rest], Number} when Number < 65536, Prefix =:= 16#FE80 orelse Prefix =:= 16#FF02 ->
            [Prefix, Number | Rest]
    end;
in_zone(Groups, _) -> Groups.

groups(Text) ->
    case around_gap(Text, []) of
        none -> [_, _, _, _, _, _, _, _] = last_groups(split(Text, $:));
        {Before, After} ->
            Front = [group(Part) || Before =/= [], Part <- split(Before, $:)],
            Back = [Group || After =/= [], Group <- last_groups(split(After, $:))],
            Front ++ [0 | lists:duplicate(7 - length(Front) - length(Back), 0)] ++ Back
    end.

around_gap("::" ++ After, Before) -> {lists:reverse(Before), After};
around_gap([Character | Rest], Before) -> around_gap(Rest, [Character | Before]);
around_gap([], _) -> none.

last_groups([Last]) when length(Last) > 4 ->
    {A, B, C, D} = strict_ipv4(Last),
    [A * 256 + B, C * 256 + D];
last_groups([Part | Rest]) -> [group(Part) | last_groups(Rest)];
last_groups([]) -> [].

group(Digits) when length(Digits) =< 4 -> number(Digits, 16).

ntoa(Address) ->
    case inet:is_ip_address(Address) of
        true -> lists:flatten(text(tuple_to_list(Address)));
        false -> {error, einval}
    end.

text([_, _, _, _] = Bytes) -> lists:join($., [integer_to_list(Byte) || Byte <- Bytes]);
text([0, 0, 0, 0, 0, 0, 0, Last]) when Last =< 1 -> ["::" | [$1 || Last =:= 1]];
text([0, 0, 0, 0, 0, Kind, High, Low]) when Kind =:= 0; Kind =:= 16#FFFF ->
    ["::", ["ffff:" || Kind =/= 0], text([High bsr 8, High band 255, Low bsr 8, Low band 255])];
text([Prefix, Zone | Rest]) when Zone > 0, Prefix =:= 16#FE80 orelse Prefix =:= 16#FF02 ->
    [text([Prefix, 0 | Rest]), "%0", integer_to_list(Zone)];
text(Groups) ->
    Gaps = [{-zeros(lists:nthtail(Start, Groups)), Start} || Start <- lists:seq(0, 7)],
    case lists:min(Gaps) of
        {Negated, Start} when Negated < -1 ->
            [hexadecimal(lists:sublist(Groups, Start)), "::", hexadecimal(lists:nthtail(Start - Negated, Groups))];
        _ -> hexadecimal(Groups)
    end.

zeros([0 | Rest]) -> 1 + zeros(Rest);
zeros(_) -> 0.

hexadecimal(Groups) -> lists:join($:, [[Digit bor 32 || Digit <- integer_to_list(Group, 16)] || Group <- Groups]).
