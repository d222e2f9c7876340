%% Every function of `json`.
-module(json_calls).
-export([main/0]).
-import(check, [call/2, calls/4, int/2, pick/1, list/2]).

%% The reasons of errors are documented.
outcome(Fun) -> try Fun() catch error:Reason -> {failed, Reason} end.
written(Fun) -> outcome(fun() -> iolist_to_binary(Fun()) end).

string() -> iolist_to_binary(list(3, fun() -> pick(["a", "\"", "\\", "\n", 1, 127, <<"é€😊"/utf8>>, "long text"]) end)).
bytes() -> iolist_to_binary(list(4, fun() -> pick([$a, 128, 160, 192, 200, 224, 226, 237, 240, 244, 255]) end)).
key() -> pick([a, true, <<"a">>, <<"b\n">>, 1, <<"1">>, 2.5]).
members(Depth) -> list(3, fun() -> {key(), value(Depth)} end).

value(0) -> pick([null, true, false, other, int(-9, 999), 1 bsl 70, int(-9, 9) / 4, 1.0e21, string()]);
value(Depth) ->
    case int(1, 5) of
        1 -> value(0);
        2 -> list(12, fun() -> int(0, 999) end);
        3 -> list(3, fun() -> value(Depth - 1) end);
        _ -> maps:from_list(list(3, fun() -> {pick([1, 2.5, <<"a">>, <<"longer">>]), value(Depth - 1)} end))
    end.

piece() ->
    pick(["[", "]", "{", "}", ",", ":", " ", "\"", "\"a\"", "\"a\":", "true", "false", "null", "t", "f", "nu", "-", "0",
          "12", ".", ".5", "e", "E+2", "e-1", "e999", "x"]).

string_piece() ->
    pick(["a", "\\", "\\n", "\\/", "\\u", "00e9", "\\ud83d", "\\uDE0A", "\\u0041", "g", "\"", 9, 226, 130,
          <<"€"/utf8>>]).

text() ->
    iolist_to_binary(case int(1, 4) of
        1 -> json:format(value(2));
        2 -> [$", list(5, fun string_piece/0), $"];
        3 -> list(4, fun piece/0);
        4 -> [pick(["[", "[1", "{\"k\":", "{\"k\":1"]), list(3, fun piece/0), pick(["]", "}"])]
    end).

decoders() ->
    #{array_start => fun(Acc) -> [Acc] end, array_push => fun(Item, Acc) -> [Item | Acc] end,
      array_finish => fun(Acc, Outer) -> {length(Acc), [array | Outer]} end, object_start => fun(_) -> [start] end,
      object_push => fun(Key, Value, Acc) -> [Key, Value | Acc] end,
      object_finish => fun(Acc, Outer) -> {Acc, Outer} end,
      float => fun(Text) -> {float, Text} end, integer => fun(Text) -> {integer, Text} end,
      string => fun(Text) -> {string, Text} end, null => nil}.

in_pieces(Text, Size) -> feed(json:decode_start(<<>>, acc, #{}), Text, Size).

feed({continue, State}, <<>>, _) -> json:decode_continue(end_of_input, State);
feed({continue, State}, Text, Size) ->
    {Piece, Rest} = split_binary(Text, min(Size, byte_size(Text))),
    feed(json:decode_continue(Piece, State), Rest, Size);
feed(Done, _, _) -> Done.

encoder({pairs, Members}, Encode) -> json:encode_key_value_list(Members, Encode);
encoder({checked, Members}, Encode) -> json:encode_key_value_list_checked(Members, Encode);
encoder(Map, Encode) when map_size(Map) =:= 1 -> json:encode_map(Map, Encode);
encoder(Map, Encode) when is_map(Map) -> json:encode_map_checked(Map, Encode);
encoder(Items, Encode) when is_list(Items) -> json:encode_list(Items, Encode);
encoder(Atom, Encode) when is_atom(Atom) -> json:encode_atom(Atom, Encode);
encoder(Text, _) when is_binary(Text) -> json:encode_binary_escape_all(Text);
encoder(Number, _) when is_integer(Number) -> json:encode_integer(Number);
encoder(Number, _) -> json:encode_float(Number).

formatter({pairs, Members}, Format, State) -> json:format_key_value_list(Members, Format, State);
formatter({checked, Members}, Format, State) -> json:format_key_value_list_checked(Members, Format, State);
formatter(Value, Format, State) -> json:format_value(Value, Format, State).

tagged() -> {pick([pairs, checked]), members(0)}.
options() -> #{indent => int(0, 4), max => int(5, 40)}.

main() ->
    calls(decode, 600, fun(Text) -> outcome(fun() -> json:decode(Text) end) end, fun() -> [text()] end),
    calls(decoders, 200, fun(Text) -> outcome(fun() -> json:decode(Text, [], decoders()) end) end,
          fun() -> [text()] end),
    calls(in_pieces, 300, fun in_pieces/2, fun() -> [text(), int(1, 7)] end),
    call(unknown_decoder, fun() -> json:decode(<<"1">>, [], #{other => 1}) end),
    calls(encode, 60, fun(Value) -> written(fun() -> json:encode(Value) end) end,
          fun() -> [pick([value(0), [value(0), #{key() => value(0)}], {tuple}, <<1:1>>])] end),
    calls(encoder, 80, fun(Value) -> written(fun() -> json:encode(Value, fun encoder/2) end) end,
          fun() -> [pick([tagged(), [value(0), #{key() => 1}]])] end),
    call(encode_map, fun() -> json:decode(iolist_to_binary(json:encode(#{a => 1, b => [#{}]}, fun encoder/2))) end),
    call(encode_value, fun() -> iolist_to_binary(json:encode_value([1, a], fun(_, _) -> "0" end)) end),
    calls(encode_binary, 100, fun(Text) -> written(fun() -> json:encode_binary(Text) end) end, fun() -> [bytes()] end),
    calls(format, 60, fun(Value) -> iolist_to_binary(json:format(Value)) end, fun() -> [value(3)] end),
    calls(format, 200, fun(Value, Options) -> iolist_to_binary(json:format(Value, Options)) end,
          fun() -> [value(2), options()] end),
    calls(formatter, 30, fun(Value) -> written(fun() -> json:format(Value, fun formatter/3) end) end,
          fun() -> [tagged()] end),
    calls(formatter, 20, fun(Value, Options) -> written(fun() -> json:format(Value, fun formatter/3, Options) end) end,
          fun() -> [tagged(), options()] end).
