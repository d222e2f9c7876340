%% Conversions between the encodings of Unicode characters, and their properties.
-module(unicode).
-xo_steady(true).
-export([bom_to_encoding/1, encoding_to_bom/1, characters_to_binary/1, characters_to_binary/2,
         characters_to_binary/3, characters_to_list/1, characters_to_list/2]).
-export([characters_to_nfc_list/1, characters_to_nfd_list/1, characters_to_nfkc_list/1, characters_to_nfkd_list/1,
         characters_to_nfc_binary/1, characters_to_nfd_binary/1, characters_to_nfkc_binary/1,
         characters_to_nfkd_binary/1]).
-export([category/1, is_whitespace/1, is_id_start/1, is_id_continue/1]).

-define(LAST_CODEPOINT, 16#10FFFF).

bom_to_encoding(<<239, 187, 191, _/binary>>) -> {utf8, 3};
bom_to_encoding(<<0, 0, 254, 255, _/binary>>) -> {{utf32, big}, 4};
bom_to_encoding(<<255, 254, 0, 0, _/binary>>) -> {{utf32, little}, 4};
bom_to_encoding(<<254, 255, _/binary>>) -> {{utf16, big}, 2};
bom_to_encoding(<<255, 254, _/binary>>) -> {{utf16, little}, 2};
bom_to_encoding(Bytes) when is_binary(Bytes) -> {latin1, 0}.

encoding_to_bom(latin1) -> <<>>;
encoding_to_bom(Encoding) -> encode(<<16#FEFF/utf8>>, encoding(Encoding)).

characters_to_binary(Data) -> convert(Data, utf8, ?LAST_CODEPOINT).

characters_to_binary(Data, From) -> convert(Data, encoding(From), ?LAST_CODEPOINT).

characters_to_binary(Data, From, To) ->
    Target = encoding(To),
    Highest = case Target of latin1 -> 255; _ -> ?LAST_CODEPOINT end,
    case convert(Data, encoding(From), Highest) of
        {Problem, Text, Rest} -> {Problem, encode(Text, Target), Rest};
        Text -> encode(Text, Target)
    end.

characters_to_list(Data) -> as_list(characters_to_binary(Data)).

characters_to_list(Data, From) -> as_list(characters_to_binary(Data, From)).

as_list({Problem, Text, Rest}) -> {Problem, as_list(Text), Rest};
as_list(Text) -> [Char || <<Char/utf8>> <= Text].

characters_to_nfc_list(Data) -> normal(Data, fun xo_normal_form:nfc/1).

characters_to_nfd_list(Data) -> normal(Data, fun xo_normal_form:nfd/1).

characters_to_nfkc_list(Data) -> normal(Data, fun xo_normal_form:nfkc/1).

characters_to_nfkd_list(Data) -> normal(Data, fun xo_normal_form:nfkd/1).

characters_to_nfc_binary(Data) -> as_binary(characters_to_nfc_list(Data)).

characters_to_nfd_binary(Data) -> as_binary(characters_to_nfd_list(Data)).

characters_to_nfkc_binary(Data) -> as_binary(characters_to_nfkc_list(Data)).

characters_to_nfkd_binary(Data) -> as_binary(characters_to_nfkd_list(Data)).

normal(Data, Normalise) ->
    case characters_to_list(Data) of
        {_, Chars, Rest} -> {error, Normalise(Chars), Rest};
        Chars -> Normalise(Chars)
    end.

as_binary({error, Chars, Rest}) -> {error, as_binary(Chars), Rest};
as_binary(Chars) -> << <<Char/utf8>> || Char <- Chars >>.

encoding(unicode) -> utf8;
encoding(Name) when Name =:= utf8; Name =:= latin1 -> Name;
encoding(Name) when Name =:= utf16; Name =:= utf32 -> {Name, big};
encoding({Name, Order}) when Name =:= utf16 orelse Name =:= utf32, Order =:= big orelse Order =:= little ->
    {Name, Order};
encoding(_) -> error(badarg).

encode(Text, utf8) -> Text;
encode(Text, latin1) -> << <<Char>> || <<Char/utf8>> <= Text >>;
encode(Text, {utf16, big}) -> << <<Char/utf16>> || <<Char/utf8>> <= Text >>;
encode(Text, {utf16, little}) -> << <<Char/utf16-little>> || <<Char/utf8>> <= Text >>;
encode(Text, {utf32, big}) -> << <<Char/utf32>> || <<Char/utf8>> <= Text >>;
encode(Text, {utf32, little}) -> << <<Char/utf32-little>> || <<Char/utf8>> <= Text >>.

%% Gives UTF-8, with no character above Highest.
convert(Data, From, Highest) when is_binary(Data) ->
    case decode(Data, From, Highest, <<>>) of
        {Text, <<>>} -> Text;
        {Text, Rest} -> {problem(Rest, From), Text, Rest}
    end;
convert(Data, From, Highest) when is_list(Data) -> walk(Data, [], From, Highest, <<>>);
convert(_, _, _) -> error(badarg).

%% Outer is what remains of the lists around this one.
walk([Char | Rest] = Data, Outer, From, Highest, Text) when is_integer(Char), Char >= 0 ->
    case Char > Highest orelse Char band -16#800 =:= 16#D800 orelse From =:= latin1 andalso Char > 255 of
        true -> {error, Text, remainder(Data, Outer)};
        false -> walk(Rest, Outer, From, Highest, <<Text/binary, Char/utf8>>)
    end;
walk([First | Rest], Outer, From, Highest, Text) -> walk(First, [Rest | Outer], From, Highest, Text);
walk([], [], _, _, Text) -> Text;
walk([], [Next | Outer], From, Highest, Text) -> walk(Next, Outer, From, Highest, Text);
walk(Bytes, Outer, From, Highest, Before) when is_binary(Bytes) ->
    case decode(Bytes, From, Highest, Before) of
        {Text, <<>>} -> walk([], Outer, From, Highest, Text);
        {Text, Rest} ->
            case problem(Rest, From) =:= incomplete andalso next_piece(Outer) of
                none -> {incomplete, Text, Rest};
                {More, After} -> walk(<<Rest/binary, More/binary>>, After, From, Highest, Text);
                false -> {error, Text, remainder(Rest, Outer)}
            end
    end;
walk(_, _, _, _, _) -> error(badarg).

remainder(Inner, []) -> Inner;
remainder(Inner, [Rest | Outer]) -> remainder([Inner | Rest], Outer).

%% The bytes of one character may be spread over binaries that follow each other.
next_piece([]) -> none;
next_piece([[] | Outer]) -> next_piece(Outer);
next_piece([[First | Rest] | Outer]) -> next_piece([First, Rest | Outer]);
next_piece([Bytes | Outer]) when is_binary(Bytes) -> {Bytes, Outer};
next_piece([Char | _]) when is_integer(Char) -> false;
next_piece(_) -> error(badarg).

decode(Bytes, utf8, ?LAST_CODEPOINT, Text) ->
    case xo@internal@text@utf8:is_valid(Bytes) of
        true when Text =:= <<>> -> {Bytes, <<>>};
        true -> {<<Text/binary, Bytes/binary>>, <<>>};
        false -> decode_each(Bytes, utf8, ?LAST_CODEPOINT, Text)
    end;
decode(Bytes, From, Highest, Text) -> decode_each(Bytes, From, Highest, Text).

decode_each(Bytes, From, Highest, Text) ->
    case first(Bytes, From) of
        {Char, Rest} when Char =< Highest -> decode_each(Rest, From, Highest, <<Text/binary, Char/utf8>>);
        _ -> {Text, Bytes}
    end.

first(<<Char, Rest/binary>>, latin1) -> {Char, Rest};
first(<<Char/utf8, Rest/binary>>, utf8) -> {Char, Rest};
first(<<Char/utf16, Rest/binary>>, {utf16, big}) -> {Char, Rest};
first(<<Char/utf16-little, Rest/binary>>, {utf16, little}) -> {Char, Rest};
first(<<Char/utf32, Rest/binary>>, {utf32, big}) -> {Char, Rest};
first(<<Char/utf32-little, Rest/binary>>, {utf32, little}) -> {Char, Rest};
first(_, _) -> none.

problem(<<2#110:3, _:5>>, utf8) -> incomplete;
problem(<<2#1110:4, _:4>>, utf8) -> incomplete;
problem(<<2#1110:4, _:4, 2#10:2, _:6>>, utf8) -> incomplete;
problem(<<2#11110:5, _:3>>, utf8) -> incomplete;
problem(<<2#11110:5, _:3, 2#10:2, _:6>>, utf8) -> incomplete;
problem(<<2#11110:5, _:3, 2#10:2, _:6, 2#10:2, _:6>>, utf8) -> incomplete;
problem(<<_>>, {utf16, _}) -> incomplete;
problem(<<2#110110:6, _:10, Rest/binary>>, {utf16, big}) when byte_size(Rest) < 2 -> incomplete;
problem(<<_, 2#110110:6, _:2, Rest/binary>>, {utf16, little}) when byte_size(Rest) < 2 -> incomplete;
problem(Bytes, {utf32, _}) when byte_size(Bytes) < 4 -> incomplete;
problem(_, _) -> error.

category(Char) when is_integer(Char, 0, ?LAST_CODEPOINT) ->
    element(xo@internal@term@characters:category(Char) + 1,
            {{other, not_assigned},
             {letter, uppercase}, {letter, lowercase}, {letter, titlecase}, {letter, modifier}, {letter, other},
             {mark, non_spacing}, {mark, spacing_combining}, {mark, enclosing},
             {number, decimal}, {number, letter}, {number, other},
             {punctuation, connector}, {punctuation, dash}, {punctuation, open}, {punctuation, close},
             {punctuation, initial}, {punctuation, final}, {punctuation, other},
             {symbol, math}, {symbol, currency}, {symbol, modifier}, {symbol, other},
             {separator, space}, {separator, line}, {separator, paragraph},
             {other, control}, {other, format}, {other, surrogate}, {other, private}});
category(_) -> error(badarg).

is_whitespace(Char) -> element(1, category(Char)) =:= separator orelse is_integer(Char, $\t, $\r) orelse Char =:= 16#85.

%% The code points that are named are those that Unicode's Annex 31 adds to the categories, or takes from them.
is_id_start(Char) ->
    case category(Char) of
        {letter, _} -> Char =/= 16#2E2F;
        {number, letter} -> true;
        _ -> lists:member(Char, [16#1885, 16#1886, 16#2118, 16#212E, 16#309B, 16#309C])
    end.

is_id_continue(Char) ->
    is_id_start(Char)
        orelse lists:member(category(Char), [{mark, non_spacing}, {mark, spacing_combining}, {number, decimal},
                                             {punctuation, connector}])
        orelse is_integer(Char, 16#1369, 16#1371)
        orelse lists:member(Char, [16#B7, 16#387, 16#19DA, 16#200C, 16#200D, 16#30FB, 16#FF65]).
