-module(unicode_calls).
-export([main/0]).

main() ->
    Encodings = [latin1, unicode, utf8, utf16, utf32, {utf16, little}, {utf32, little}, {utf16, big}],
    [check:show(Name, unicode:bom_to_encoding(unicode:encoding_to_bom(Name))) || Name <- Encodings],
    [check:call(Data, fun() -> {unicode:characters_to_binary(Data), unicode:characters_to_list(Data)} end)
     || Data <- [a, 1, [a], <<1:3>>, [1 | 2], [97 | <<"b">>], <<"a", 255, "b">>, <<"a", 226, 130>>,
                 [<<226>>, [<<130>>], <<172>>], [97, 16#D800, 98], [<<"a">>, <<226>>]]],
    check:calls(to_list, 200, fun(Data, From) -> outcome(unicode:characters_to_list(Data, From)) end,
                fun() -> [data(), check:pick([latin1, utf8])] end),
    check:calls(to_binary, 100, fun(Data, From) -> outcome(unicode:characters_to_binary(Data, From)) end,
                fun() -> [data(), check:pick([latin1, utf8])] end),
    check:calls(round_trip, 200, fun round_trip/3,
                fun() -> [check:list(4, fun char/0), check:pick(Encodings), check:pick(Encodings)] end),
    [check:call(Char, fun() -> properties(Char) end)
     || Char <- [-1, a, 16#110000, 16#387, 16#1369, 16#180E, 16#1885, 16#200D, 16#2028, 16#2029, 16#2118, 16#2E2F, 453,
                 1160, 2307, 5870, 16#D800, 16#E000, 16#10FFFF | lists:seq(0, 200)]],
    check:calls(properties, 200, fun properties/1, fun() -> [check:int(0, 16#3100)] end).

properties(Char) ->
    {unicode:category(Char), unicode:is_whitespace(Char), unicode:is_id_start(Char), unicode:is_id_continue(Char)}.

round_trip(Chars, First, Second) ->
    case unicode:characters_to_binary(Chars, unicode, First) of
        Bytes when is_binary(Bytes) -> {Bytes, outcome(unicode:characters_to_binary(Bytes, First, Second))};
        Failure -> outcome(Failure)
    end.

%% How the rest is nested is not documented.
outcome({Problem, Converted, _}) -> {Problem, Converted};
outcome(Converted) -> Converted.

char() -> check:pick([$a, $z, 0, 229, 255, 256, 8364, 16#1F600]).

data() -> check:list(4, fun piece/0).

piece() ->
    case check:int(1, 8) of
        1 -> check:list(2, fun piece/0);
        2 -> check:pick([<<255>>, <<"a", 128>>, 16#D800, <<>>]);
        Kind when Kind < 6 -> char();
        _ -> <<(char())/utf8, (char())/utf8>>
    end.
