%% Writes Erlang's external term format.
-module(xo_term_encoder).
-export([encode/2]).

-include("xo_term_tags.hrl").

-define(MACHINE, xo@internal@term@machine).

encode(Term, []) -> add(Term, <<?VERSION>>);
encode(Term, [Option | Rest])
  when Option =:= deterministic; Option =:= local; Option =:= {minor_version, 2}; Option =:= {compressed, 0} ->
    encode(Term, Rest);
encode(_, [Option | _])
  when Option =:= compressed; element(1, Option) =:= compressed; element(1, Option) =:= minor_version ->
    error({unsupported, Option});
encode(_, _) -> error(badarg).

add(Byte, Output) when is_integer(Byte, 0, 255) -> <<Output/binary, ?BYTE, Byte>>;
add(Integer, Output) when is_integer(Integer, -16#80000000, 16#7FFFFFFF) -> <<Output/binary, ?INTEGER, Integer:32>>;
add(Integer, Output) when is_integer(Integer) ->
    Digits = binary:encode_unsigned(abs(Integer), little),
    Sign = if Integer < 0 -> 1; true -> 0 end,
    <<(add_size(byte_size(Digits), ?SMALL_BIGNUM, ?BIGNUM, 32, Output))/binary, Sign, Digits/binary>>;
add(Float, Output) when is_float(Float) -> <<Output/binary, ?FLOAT, Float/float>>;
add(Atom, Output) when is_atom(Atom) ->
    Name = atom_to_binary(Atom),
    <<(add_size(byte_size(Name), ?SMALL_ATOM, ?ATOM, 16, Output))/binary, Name/binary>>;
add(Binary, Output) when is_binary(Binary) -> <<Output/binary, ?BINARY, (byte_size(Binary)):32, Binary/binary>>;
add(Bits, Output) when is_bitstring(Bits) ->
    Odd = bit_size(Bits) rem 8,
    <<Output/binary, ?BITS, (byte_size(Bits)):32, Odd, Bits/bits, 0:(8 - Odd)>>;
add(Tuple, Output) when is_tuple(Tuple) ->
    lists:foldl(fun add/2, add_size(tuple_size(Tuple), ?SMALL_TUPLE, ?TUPLE, 32, Output), tuple_to_list(Tuple));
add([], Output) -> <<Output/binary, ?EMPTY>>;
add(List, Output) when is_list(List) ->
    case is_string(List, 16#FFFF) of
        true -> <<Output/binary, ?STRING, (length(List)):16, (list_to_binary(List))/binary>>;
        false -> add_cells(List, <<Output/binary, ?LIST, (count_cells(List, 0)):32>>)
    end;
add(Map, Output) when is_map(Map) ->
    lists:foldl(fun({Key, Value}, Earlier) -> add(Value, add(Key, Earlier)) end,
                <<Output/binary, ?MAP, (map_size(Map)):32>>, xo@internal@term:sorted_entries(Map));
add(Pid, Output) when is_pid(Pid) -> <<Output/binary, ?PID, ?THIS_NODE, (?MACHINE:pid_number(Pid)):64, 0:32>>;
add(Port, Output) when is_port(Port) -> <<Output/binary, ?PORT, ?THIS_NODE, (?MACHINE:pid_number(Port)):64, 0:32>>;
add(Reference, Output) when is_reference(Reference) ->
    <<Output/binary, ?REFERENCE, 3:16, ?THIS_NODE, 0:32, (?MACHINE:reference_number(Reference)):96>>;
add(Other, _) -> error({unsupported, Other}).

add_size(Size, SmallTag, _, _, Output) when Size < 256 -> <<Output/binary, SmallTag, Size>>;
add_size(Size, _, Tag, Width, Output) -> <<Output/binary, Tag, Size:Width>>.

is_string([Byte | Rest], Room) -> Room > 0 andalso is_integer(Byte, 0, 255) andalso is_string(Rest, Room - 1);
is_string(Tail, _) -> Tail =:= [].

count_cells([_ | Rest], Count) -> count_cells(Rest, Count + 1);
count_cells(_, Count) -> Count.

add_cells([First | Rest], Output) -> add_cells(Rest, add(First, Output));
add_cells(Tail, Output) -> add(Tail, Output).
