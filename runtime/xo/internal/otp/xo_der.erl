%% The part of DER (X.690) that keys use. A sequence is a list, an integer is itself and not negative, and an object's
%% identifier is a tuple of integers. The rest are `'NULL'`, `{octets, _}`, `{bits, _}` and `{tagged, Tag, Bytes}`.
-module(xo_der).
-export([encode/1, decode/1]).

encode(Value) -> iolist_to_binary(item(Value)).

item(Items) when is_list(Items) -> framed(16#30, lists:map(fun item/1, Items));
item(Number) when is_integer(Number), Number >= 0 ->
    <<First, _/binary>> = Digits = binary:encode_unsigned(Number),
    framed(2, [[0 || First >= 128], Digits]);
item('NULL') -> framed(5, []);
item({bits, Bytes}) -> framed(3, [0, Bytes]);
item({octets, Bytes}) -> framed(4, Bytes);
item({tagged, Tag, Bytes}) -> framed(Tag, Bytes);
item(Identifier) ->
    [First, Second | Rest] = tuple_to_list(Identifier),
    framed(6, [arc(Arc bsr 7, [Arc band 127]) || Arc <- [First * 40 + Second | Rest]]).

arc(0, Bytes) -> Bytes;
arc(High, Bytes) -> arc(High bsr 7, [High band 127 + 128 | Bytes]).

framed(Tag, Content) ->
    case iolist_size(Content) of
        Size when Size < 128 -> [Tag, Size, Content];
        Size -> Digits = binary:encode_unsigned(Size), [Tag, 128 + byte_size(Digits), Digits, Content]
    end.

decode(Bytes) -> [Value] = items(Bytes), Value.

items(<<>>) -> [];
items(<<Tag, 0:1, Size:7, Content:Size/binary, Rest/binary>>) -> [value(Tag, Content) | items(Rest)];
items(<<Tag, 1:1, Width:7, Size:Width/unit:8, Content:Size/binary, Rest/binary>>) when Size > 127 ->
    [value(Tag, Content) | items(Rest)].

value(16#30, Content) -> items(Content);
value(2, <<0:1, _/bits>> = Digits) -> binary:decode_unsigned(Digits);
value(3, <<0, Bytes/binary>>) -> {bits, Bytes};
value(4, Bytes) -> {octets, Bytes};
value(5, <<>>) -> 'NULL';
value(6, Content) ->
    [Start | Rest] = arcs(Content, 0),
    First = min(Start div 40, 2),
    list_to_tuple([First, Start - First * 40 | Rest]);
value(Tag, Content) when Tag > 6 -> {tagged, Tag, Content}.

arcs(<<>>, 0) -> [];
arcs(<<1:1, Digit:7, Rest/binary>>, High) -> arcs(Rest, High * 128 + Digit);
arcs(<<0:1, Digit:7, Rest/binary>>, High) -> [High * 128 + Digit | arcs(Rest, 0)].
