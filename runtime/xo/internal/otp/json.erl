%% Encodes, formats and decodes JSON.
-module(json).
-export([decode/1, decode/3, decode_continue/2, decode_start/3, encode/1, encode/2, encode_atom/2, encode_binary/1,
         encode_binary_escape_all/1, encode_float/1, encode_integer/1, encode_key_value_list/2,
         encode_key_value_list_checked/2, encode_list/2, encode_map/2, encode_map_checked/2, encode_value/2,
         format/1, format/2, format/3, format_key_value_list/3, format_key_value_list_checked/3, format_value/3]).

decode(Text) ->
    case decode(Text, ok, #{}) of
        {Value, _, <<>>} -> Value;
        {_, _, <<Byte, _/binary>>} -> error({invalid_byte, Byte})
    end.

decode(Text, Acc, Decoders) ->
    case decode_start(Text, Acc, Decoders) of
        {continue, State} -> decode_continue(end_of_input, State);
        Done -> Done
    end.

decode_start(Text, Acc, Decoders) -> xo_json_decoder:start(Text, Acc, Decoders).

decode_continue(More, State) -> xo_json_decoder:resume(More, State).

encode(Value) -> encode_value(Value, fun encode_value/2).

encode(Value, Encode) when is_function(Encode, 2) -> Encode(Value, Encode).

encode_value(Value, Encode) when is_atom(Value) -> encode_atom(Value, Encode);
encode_value(Value, _) when is_binary(Value) -> encode_binary(Value);
encode_value(Value, _) when is_integer(Value) -> encode_integer(Value);
encode_value(Value, _) when is_float(Value) -> encode_float(Value);
encode_value(Value, Encode) when is_list(Value) -> encode_list(Value, Encode);
encode_value(Value, Encode) when is_map(Value) -> encode_map(Value, Encode);
encode_value(Value, _) -> error({unsupported_type, Value}).

encode_atom(Word, _) when is_boolean(Word); Word =:= null -> atom_to_binary(Word);
encode_atom(Atom, Encode) -> Encode(atom_to_binary(Atom), Encode).

encode_integer(Integer) -> integer_to_binary(Integer).

encode_float(Float) when is_float(Float) -> gleam@float:to_string(Float).

encode_binary(Text) when is_binary(Text) ->
    xo@internal@text@utf8:is_valid(Text) orelse xo_json_decoder:refuse_utf8(Text),
    xo@internal@term@json_text:write(Text).

encode_binary_escape_all(Text) -> << <<(in_ascii(Char))/binary>> || <<Char/utf8>> <= encode_binary(Text) >>.

in_ascii(Char) when Char < 128 -> <<Char>>;
in_ascii(Char) -> << <<"\\u", (binary:encode_hex(Unit))/binary>> || <<Unit:2/binary>> <= <<Char/utf16>> >>.

encode_list(Items, Encode) when is_list(Items) -> [$[, with_commas(encode_each(Items, Encode)), $]].

encode_each([], _) -> [];
encode_each([Item | Rest], Encode) ->
    Text = Encode(Item, Encode),
    [Text | encode_each(Rest, Encode)].

with_commas(Texts) -> lists:join($,, Texts).

encode_map(Map, Encode) when is_map(Map) -> encode_key_value_list(maps:to_list(Map), Encode).

encode_map_checked(Map, Encode) -> encode_key_value_list_checked(maps:to_list(Map), Encode).

encode_key_value_list(Members, Encode) when is_function(Encode, 2) ->
    [${, with_commas([[key(Key, Encode), $: | Encode(Value, Encode)] || {Key, Value} <- Members]), $}].

encode_key_value_list_checked(Members, Encode) when is_function(Encode, 2) ->
    check_keys(Members, Encode, #{}),
    encode_key_value_list(Members, Encode).

check_keys([], _, _) -> ok;
check_keys([{Key, _} | Rest], Encode, Seen) ->
    Text = iolist_to_binary(key(Key, Encode)),
    is_map_key(Text, Seen) andalso error({duplicate_key, Key}),
    check_keys(Rest, Encode, Seen#{Text => true}).

key(Key, Encode) when is_binary(Key) -> Encode(Key, Encode);
key(Key, Encode) when is_atom(Key) -> Encode(atom_to_binary(Key), Encode);
key(Key, _) when is_integer(Key) -> [$", encode_integer(Key), $"];
key(Key, _) when is_float(Key) -> [$", encode_float(Key), $"].

format(Value) -> format(Value, fun format_value/3, #{}).

format(Value, Options) when is_map(Options) -> format(Value, fun format_value/3, Options);
format(Value, Format) -> format(Value, Format, #{}).

format(Value, Format, Options) when is_function(Format, 3) ->
    [Format(Value, Format, maps:merge(#{level => 0, col => 0, indent => 2, max => 100}, Options)), $\n].

format_value(Items, Format, State) when is_list(Items) -> format_list(Items, Format, State);
format_value(Map, Format, State) when is_map(Map) ->
    format_key_value_list(maps:to_list(maps:iterator(Map, ordered)), Format, State);
format_value(Value, Format, State) -> encode_value(Value, as_encoder(Format, State)).

as_encoder(Format, State) -> fun(Value, _) -> Format(Value, Format, State) end.

deeper(#{level := Level} = State) -> State#{level := Level + 1}.

margin(#{level := Level, indent := Indent}) -> Level * Indent.

new_line(State) -> [$\n, binary:copy(<<" ">>, margin(State))].

format_list([], _, _) -> <<"[]">>;
format_list([First | _] = Items, Format, #{col := Column, max := Width} = State)
  when is_list(First); is_map(First); is_binary(First); Column > Width ->
    Inner = (deeper(State))#{col := margin(deeper(State))},
    [$[, with_commas([[new_line(Inner), Format(Item, Format, Inner)] || Item <- Items]), new_line(State), $]];
format_list([First | Rest], Format, State) ->
    Inner = deeper(State),
    Text = Format(First, Format, Inner),
    [$[, Text, fill(Rest, Format, past(Text, Inner)), $]].

past(Text, #{col := Column} = State) -> State#{col := Column + iolist_size(Text) + 1}.

fill([], _, _) -> [];
fill([Item | Rest], Format, #{col := Column, max := Width} = State) when Column < Width ->
    Text = Format(Item, Format, State),
    [$,, Text | fill(Rest, Format, past(Text, State))];
fill([Item | Rest], Format, State) ->
    Text = Format(Item, Format, State),
    [$,, new_line(State), Text | fill(Rest, Format, State#{col := margin(State) + iolist_size(Text)})].

format_key_value_list(Members, Format, State) ->
    Inner = deeper(State),
    case [format_member(Key, Value, Format, Inner) || {Key, Value} <- Members] of
        [] -> <<"{}">>;
        [{Key, Text}] = Only ->
            case is_container(Text) of
                false -> [<<"{ ">>, Key, <<": ">>, Text, <<" }">>];
                true -> on_lines(Only, State)
            end;
        Several -> on_lines(Several, State)
    end.

format_key_value_list_checked(Members, Format, State) when is_function(Format, 3) ->
    check_keys(Members, as_encoder(Format, deeper(State)), #{}),
    format_key_value_list(Members, Format, State).

format_member(Key, Value, Format, State) ->
    Text = key(Key, as_encoder(Format, State)),
    {Text, Format(Value, Format, State#{col := margin(State) + iolist_size(Text) + 2})}.

is_container([First | _]) -> is_container(First);
is_container(<<First, _/binary>>) -> is_container(First);
is_container(First) -> First =:= $[ orelse First =:= ${.

on_lines(Members, State) ->
    Break = new_line(deeper(State)),
    [${, with_commas([[Break, Key, <<": ">>, Text] || {Key, Text} <- Members]), new_line(State), $}].
