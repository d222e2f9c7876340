%% Base 64, as in RFC 4648.
-module(base64).
-export([encode/1, encode/2, encode_to_string/1, encode_to_string/2, decode/1, decode/2, decode_to_string/1,
         decode_to_string/2, mime_decode/1, mime_decode/2, mime_decode_to_string/1, mime_decode_to_string/2]).

encode(Data) -> gleam@bit_array:base64_encode(bytes(Data), true).

encode(Data, Options) ->
    case mode(Options) of
        standard -> gleam@bit_array:base64_encode(bytes(Data), is_padded(Options));
        urlsafe -> gleam@bit_array:base64_url_encode(bytes(Data), is_padded(Options))
    end.

encode_to_string(Data) -> binary_to_list(encode(Data)).

encode_to_string(Data, Options) -> binary_to_list(encode(Data, Options)).

decode(Encoded) -> decode(Encoded, #{}).

decode(Encoded, Options) ->
    Mode = mode(Options),
    Text = << <<Byte>> || <<Byte>> <= bytes(Encoded), is_significant(Byte, Mode) >>,
    from_text(Text, byte_size(Text) rem 4 =:= 0, Options).

is_significant(Byte, _) when Byte =:= $\s; Byte =:= $\t; Byte =:= $\r; Byte =:= $\n -> false;
is_significant(Byte, Mode) -> is_digit(Byte, Mode) orelse Byte =:= $= orelse error(badarg).

decode_to_string(Encoded) -> binary_to_list(decode(Encoded)).

decode_to_string(Encoded, Options) -> binary_to_list(decode(Encoded, Options)).

mime_decode(Encoded) -> mime_decode(Encoded, #{}).

mime_decode(Encoded, Options) ->
    {Digits, HasPad} = sift(bytes(Encoded), mode(Options), <<>>, false),
    from_text(Digits, HasPad orelse byte_size(Digits) rem 4 =:= 0, Options).

%% Gives the digits, and whether an = sign follows the last.
sift(<<>>, _, Digits, HasPad) -> {Digits, HasPad};
sift(<<$=, Rest/binary>>, Mode, Digits, _) -> sift(Rest, Mode, Digits, true);
sift(<<Byte, Rest/binary>>, Mode, Digits, HasPad) ->
    case is_digit(Byte, Mode) of
        true -> sift(Rest, Mode, <<Digits/binary, Byte>>, false);
        false -> sift(Rest, Mode, Digits, HasPad)
    end.

mime_decode_to_string(Encoded) -> binary_to_list(mime_decode(Encoded)).

mime_decode_to_string(Encoded, Options) -> binary_to_list(mime_decode(Encoded, Options)).

%% The runtime reads both alphabets, and makes up missing padding.
from_text(Text, HasPadding, Options) ->
    case {gleam@bit_array:base64_url_decode(Text), HasPadding orelse not is_padded(Options)} of
        {{ok, Data}, true} -> Data;
        {{ok, _}, false} -> error(missing_padding);
        {{error, _}, _} -> error(badarg)
    end.

is_digit(Byte, _) when Byte >= $a, Byte =< $z; Byte >= $A, Byte =< $Z; Byte >= $0, Byte =< $9 -> true;
is_digit(Byte, standard) -> Byte =:= $+ orelse Byte =:= $/;
is_digit(Byte, urlsafe) -> Byte =:= $- orelse Byte =:= $_.

bytes(Data) when is_binary(Data) -> Data;
bytes(Data) when is_list(Data) -> iolist_to_binary(Data).

mode(#{mode := Mode}) when Mode =:= standard; Mode =:= urlsafe -> Mode;
mode(Options) when not is_map_key(mode, Options) -> standard.

is_padded(#{padding := IsPadded}) when is_boolean(IsPadded) -> IsPadded;
is_padded(Options) when not is_map_key(padding, Options) -> true.
