%% Reads Erlang's external term format.
-module(xo_term_decoder).
-export([decode/2]).

-include("xo_term_tags.hrl").

-define(MACHINE, xo@internal@term@machine).

%% `safe` guards a table of atoms, which xo has none of.
decode(<<?VERSION, ?COMPRESSED, _/binary>>, _) -> error({unsupported, compressed});
decode(<<?VERSION, Input/binary>>, Options) when length(Options) >= 0 ->
    lists:all(fun(Option) -> Option =:= safe orelse Option =:= used end, Options) orelse error(badarg),
    {Term, Rest} = read(Input),
    case lists:member(used, Options) of
        true -> {Term, 1 + byte_size(Input) - byte_size(Rest)};
        false -> Term
    end;
decode(_, _) -> error(badarg).

read(<<?BYTE, Byte, Rest/binary>>) -> {Byte, Rest};
read(<<?INTEGER, Integer:32/signed, Rest/binary>>) -> {Integer, Rest};
read(<<?SMALL_BIGNUM, Size, Sign, Digits:Size/binary, Rest/binary>>) -> {bignum(Sign, Digits), Rest};
read(<<?BIGNUM, Size:32, Sign, Digits:Size/binary, Rest/binary>>) -> {bignum(Sign, Digits), Rest};
read(<<?FLOAT, Float/float, Rest/binary>>) -> {Float, Rest};
read(<<?FLOAT_TEXT, Text:31/binary, Rest/binary>>) -> {binary_to_float(<< <<C>> || <<C>> <= Text, C > 0 >>), Rest};
read(<<?SMALL_ATOM, Size, Name:Size/binary, Rest/binary>>) -> {binary_to_atom(Name), Rest};
read(<<?ATOM, Size:16, Name:Size/binary, Rest/binary>>) -> {binary_to_atom(Name), Rest};
read(<<?SMALL_LATIN1_ATOM, Size, Name:Size/binary, Rest/binary>>) -> {binary_to_atom(Name, latin1), Rest};
read(<<?LATIN1_ATOM, Size:16, Name:Size/binary, Rest/binary>>) -> {binary_to_atom(Name, latin1), Rest};
read(<<?BINARY, Size:32, Binary:Size/binary, Rest/binary>>) -> {Binary, Rest};
read(<<?BITS, 0:32, 0, Rest/binary>>) -> {<<>>, Rest};
read(<<?BITS, Size:32, Odd, Bits:(Size * 8 - 8 + Odd)/bits, _:(8 - Odd), Rest/binary>>) when Size > 0, Odd > 0 ->
    {Bits, Rest};
read(<<?SMALL_TUPLE, Size, Rest/binary>>) -> read_tuple(Size, Rest);
read(<<?TUPLE, Size:32, Rest/binary>>) -> read_tuple(Size, Rest);
read(<<?EMPTY, Rest/binary>>) -> {[], Rest};
read(<<?STRING, Size:16, Bytes:Size/binary, Rest/binary>>) -> {binary_to_list(Bytes), Rest};
read(<<?LIST, Size:32, Input/binary>>) ->
    {[Tail | Backwards], Rest} = read_many(Size + 1, Input, []),
    {lists:reverse(Backwards, Tail), Rest};
read(<<?MAP, Size:32, Input/binary>>) ->
    {Backwards, Rest} = read_many(Size * 2, Input, []),
    {entries(Backwards, #{}), Rest};
read(<<?PID, ?THIS_NODE, 0:1, Number:63, 0:32, Rest/binary>>) -> {?MACHINE:pid_from_number(Number), Rest};
read(<<?PORT, ?THIS_NODE, 0:1, Number:63, 0:32, Rest/binary>>) -> {?MACHINE:port_from_number(Number), Rest};
read(<<?REFERENCE, 3:16, ?THIS_NODE, 0:32, 0:33, Number:63, Rest/binary>>) ->
    {?MACHINE:reference_from_number(Number), Rest};
read(_) -> error(badarg).

bignum(0, Digits) -> binary:decode_unsigned(Digits, little);
bignum(_, Digits) -> -bignum(0, Digits).

read_tuple(Size, Input) ->
    {Backwards, Rest} = read_many(Size, Input, []),
    {list_to_tuple(lists:reverse(Backwards)), Rest}.

read_many(0, Rest, Backwards) -> {Backwards, Rest};
read_many(Count, Input, Backwards) ->
    {Term, Rest} = read(Input),
    read_many(Count - 1, Rest, [Term | Backwards]).

entries([], Map) -> Map;
entries([Value, Key | Rest], Map) when not is_map_key(Key, Map) -> entries(Rest, Map#{Key => Value});
entries(_, _) -> error(badarg).
