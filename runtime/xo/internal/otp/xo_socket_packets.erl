%% The `packet` and `mode` options of a stream.
-module(xo_socket_packets).
-export([take/4, is_in_headers/2, frame/2, in_mode/2]).

%% As erlang:decode_packet/3. A length other than 0 is that of a raw packet.
take(Input, 0, _, #{packet := 0} = Options) -> {ok, in_mode(Input, Options), <<>>};
take(Input, Length, _, #{packet := 0} = Options) ->
    case Input of
        <<Packet:Length/binary, Rest/binary>> -> {ok, in_mode(Packet, Options), Rest};
        _ -> {more, Length}
    end;
take(Input, _, _, #{packet := line, packet_size := Limit, buffer := Buffer, line_delimiter := Delimiter} = Options) ->
    Longest = case Limit of 0 -> {line_length, Buffer}; _ -> {packet_size, Limit} end,
    bytes(xo_packet:decode(line, Input, [Longest, {line_delimiter, Delimiter}]), Options);
take(Input, _, _, #{packet := Width, packet_size := Limit} = Options) when is_integer(Width) ->
    bytes(xo_packet:decode(Width, Input, [{packet_size, Limit}]), Options);
take(Input, _, IsInHeaders, #{packet := Type, packet_size := Limit, buffer := Buffer}) ->
    xo_packet:decode(http_type(Type, IsInHeaders), Input, [{packet_size, case Limit of 0 -> Buffer; _ -> Limit end}]).

bytes({ok, Packet, Rest}, Options) -> {ok, in_mode(Packet, Options), Rest};
bytes(Other, _) -> Other.

in_mode(Bytes, #{mode := binary}) -> Bytes;
in_mode(Bytes, _) -> binary_to_list(Bytes).

http_type(http, true) -> httph;
http_type(http_bin, true) -> httph_bin;
http_type(Type, _) -> Type.

is_in_headers(http_eoh, _) -> false;
is_in_headers({http_error, _}, WasInHeaders) -> WasInHeaders;
is_in_headers(_, _) -> true.

frame(Bytes, #{packet := Width}) when Width =:= 0; is_atom(Width) -> Bytes;
frame(Bytes, #{packet := Width}) when byte_size(Bytes) < 1 bsl (8 * Width) ->
    <<(byte_size(Bytes)):Width/unit:8, Bytes/binary>>;
frame(_, _) -> too_large.
