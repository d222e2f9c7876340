%% Finds the first packet of a stream, for erlang:decode_packet/3.
-module(xo_packet).
-xo_steady(true).
-export([decode/3]).

-record(limits, {packet = 0, line = 0, delimiter = $\n}).

decode(Type, Input, Options) when is_binary(Input) -> packet(Type, Input, read_options(Options, #limits{}));
decode(_, _, _) -> error(badarg).

read_options([], Limits) -> Limits;
read_options([{packet_size, Size} | Rest], Limits) when is_integer(Size), Size >= 0 ->
    read_options(Rest, Limits#limits{packet = Size});
read_options([{line_length, Size} | Rest], Limits) when is_integer(Size), Size >= 0 ->
    read_options(Rest, Limits#limits{line = Size});
read_options([{line_delimiter, Byte} | Rest], Limits) when is_integer(Byte, 0, 255) ->
    read_options(Rest, Limits#limits{delimiter = Byte});
read_options(_, _) -> error(badarg).

packet(Type, <<>>, _) when Type =:= raw; Type =:= 0 -> {more, undefined};
packet(Type, Input, _) when Type =:= raw; Type =:= 0 -> {ok, Input, <<>>};
packet(Width, Input, #limits{packet = Limit}) when Width =:= 1; Width =:= 2; Width =:= 4 ->
    case Input of
        <<Size:Width/unit:8, _/binary>> when Limit > 0, Size > Limit -> {error, invalid};
        <<Size:Width/unit:8, Body:Size/binary, Rest/binary>> -> {ok, Body, Rest};
        <<Size:Width/unit:8, _/binary>> -> {more, Width + Size};
        _ -> {more, undefined}
    end;
packet(line, Input, #limits{delimiter = Delimiter} = Limits) -> cut(Input, line_end(Input, Delimiter, 0), Limits);
packet(Type, Input, Limits) when Type =:= http; Type =:= http_bin ->
    maybe
        {ok, Line, Rest} ?= cut(Input, line_end(Input, $\n, 0), Limits),
        {ok, xo_http_packet:first_line(Line, text_form(Type)), Rest}
    end;
packet(Type, Input, Limits) when Type =:= httph; Type =:= httph_bin ->
    maybe
        {ok, Line, Rest} ?= cut(Input, header_end(Input), Limits),
        {ok, xo_http_packet:header(Line, text_form(Type)), Rest}
    end;
packet(Type, _, _) when Type =:= asn1; Type =:= cdr; Type =:= sunrm; Type =:= fcgi; Type =:= tpkt; Type =:= ssl_tls ->
    error({unsupported, Type});
packet(_, _, _) -> error(badarg).

text_form(Type) when Type =:= http; Type =:= httph -> fun binary_to_list/1;
text_form(_) -> fun(Text) -> Text end.

line_end(Input, Delimiter, From) ->
    <<_:From/binary, Rest/binary>> = Input,
    case xo@internal@term@packet_bytes:size_until(Rest, Delimiter) of
        Size when Size < byte_size(Rest) -> From + Size + 1;
        _ -> none
    end.

header_end(<<"\n", _/binary>>) -> 1;
header_end(<<"\r\n", _/binary>>) -> 2;
header_end(Input) -> folded_end(Input, 0).

%% A header goes on if the next line is indented, so it is not whole until that line has begun.
folded_end(Input, From) ->
    End = line_end(Input, $\n, From),
    case Input of
        <<_:End/binary, Next, _/binary>> when Next =:= $\s; Next =:= $\t -> folded_end(Input, End);
        <<_:End/binary, _, _/binary>> -> End;
        _ -> none
    end.

cut(Input, none, #limits{packet = Limit}) when Limit > 0, byte_size(Input) >= Limit -> {error, invalid};
cut(Input, none, #limits{line = Longest}) when Longest > 0, byte_size(Input) >= Longest -> take(Input, Longest);
cut(_, none, _) -> {more, undefined};
cut(_, End, #limits{packet = Limit}) when Limit > 0, End > Limit -> {error, invalid};
cut(Input, End, #limits{line = Longest}) when Longest > 0 -> take(Input, min(End, Longest));
cut(Input, End, _) -> take(Input, End).

take(Input, Size) ->
    {Packet, Rest} = split_binary(Input, Size),
    {ok, Packet, Rest}.
