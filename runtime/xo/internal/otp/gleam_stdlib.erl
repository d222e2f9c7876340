%% What the Erlang file of the gleam_stdlib package exports, for packages that call it. It forwards to xo's library.
-module(gleam_stdlib).
-export([identity/1, map_get/2, tuple_get/2, size_of_tuple/1, iodata_append/2, wrap_list/1]).
-export([print/1, println/1, print_error/1, println_error/1, inspect/1]).
-export([parse_int/1, parse_float/1, int_from_base_string/2, float_to_string/1]).
-export([less_than/2, contains_string/2, crop_string/2, slice/3, string_starts_with/2, string_ends_with/2,
         string_remove_prefix/2, string_remove_suffix/2, string_pop_grapheme/1, string_pop_codeunit/1, string_pad/4,
         string_replace/3, utf_codepoint_list_to_string/1]).
-export([bit_array_concat/1, bit_array_slice/3, bit_array_pad_to_bytes/1, bit_array_to_int_and_size/1,
         base16_encode/1, base16_decode/1, base64_encode/2, base64_decode/1]).
-export([uri_parse/1, parse_query/1, percent_encode/1, percent_decode/1]).
-export([classify_dynamic/1, is_null/1, int/1, float/1, bit_array/1, dict/1, list/5, index/2]).
-export([bit_array_base64_encode/2, base_decode64/1, decode_bit_array/1, decode_bool/1, decode_float/1, decode_int/1,
         decode_list/1, decode_map/1, decode_result/1, decode_tuple/1, decode_option/2, decode_field/2]).
-compile({no_auto_import, [float/1]}).

-define(OLD, xo@internal@old@dynamic).

identity(Value) -> Value.

map_get(Map, Key) -> gleam@dict:get(Map, Key).

tuple_get(Tuple, Index) when is_integer(Index, 0, tuple_size(Tuple) - 1) -> {ok, element(Index + 1, Tuple)};
tuple_get(_, _) -> {error, nil}.

size_of_tuple(Tuple) -> tuple_size(Tuple).

iodata_append(First, Second) -> [First, Second].

wrap_list(Items) when is_list(Items) -> Items;
wrap_list(Item) -> [Item].

%% Output

print(Text) -> gleam@io:print(text(Text)).

println(Text) -> gleam@io:println(text(Text)).

print_error(Text) -> gleam@io:print_error(text(Text)).

println_error(Text) -> gleam@io:println_error(text(Text)).

text(Text) when is_binary(Text) -> Text;
text(Pieces) -> unicode:characters_to_binary(Pieces).

inspect(Value) -> gleam@string:inspect(Value).

%% Numbers

parse_int(Text) -> gleam@int:parse(Text).

parse_float(Text) -> gleam@float:parse(Text).

int_from_base_string(Text, Base) -> gleam@int:base_parse(Text, Base).

float_to_string(Float) -> gleam@float:to_string(Float).

%% Strings

less_than(Left, Right) -> Left < Right.

contains_string(Text, Part) -> gleam@string:contains(Text, Part).

crop_string(Text, Part) -> gleam@string:crop(Text, Part).

slice(Text, Start, Length) -> gleam@string:slice(Text, Start, Length).

string_starts_with(Text, Prefix) -> gleam@string:starts_with(Text, Prefix).

string_ends_with(Text, Suffix) -> gleam@string:ends_with(Text, Suffix).

string_remove_prefix(Text, Prefix) -> gleam@string:remove_prefix(Text, Prefix).

string_remove_suffix(Text, Suffix) -> gleam@string:remove_suffix(Text, Suffix).

string_pop_grapheme(Text) -> gleam@string:pop_grapheme(Text).

string_pop_codeunit(<<Byte, Rest/binary>>) -> {Byte, Rest};
string_pop_codeunit(Empty) -> {0, Empty}.

string_pad(Text, Length, leading, Filler) -> gleam@string:pad_start(Text, Length, Filler);
string_pad(Text, Length, trailing, Filler) -> gleam@string:pad_end(Text, Length, Filler).

string_replace(Text, Part, Substitute) -> gleam@string:replace(text(Text), Part, Substitute).

utf_codepoint_list_to_string(Codepoints) -> gleam@string:from_utf_codepoints(Codepoints).

%% Bit arrays

bit_array_concat(Parts) -> gleam@bit_array:concat(Parts).

bit_array_slice(Bits, Start, Length) -> gleam@bit_array:slice(Bits, Start, Length).

bit_array_pad_to_bytes(Bits) -> gleam@bit_array:pad_to_bytes(Bits).

bit_array_to_int_and_size(Bits) ->
    <<Value:(bit_size(Bits))>> = Bits,
    {Value, bit_size(Bits)}.

base16_encode(Bits) -> gleam@bit_array:base16_encode(Bits).

base16_decode(Text) -> gleam@bit_array:base16_decode(Text).

base64_encode(Bits, IsPadded) -> gleam@bit_array:base64_encode(Bits, IsPadded).

base64_decode(Text) -> gleam@bit_array:base64_decode(Text).

%% URIs

uri_parse(Text) -> gleam@uri:parse(Text).

parse_query(Text) -> gleam@uri:parse_query(Text).

percent_encode(Text) -> gleam@uri:percent_encode(Text).

percent_decode(Text) -> gleam@uri:percent_decode(Text).

%% Dynamic values. An error holds a stand-in for the value.

classify_dynamic(Data) -> gleam@dynamic:classify(Data).

is_null(Data) -> lists:member(Data, [nil, null, undefined]).

int(Data) -> checked(is_integer(Data), Data, 0).

float(Data) -> checked(is_float(Data), Data, 0.0).

bit_array(Data) -> checked(is_bitstring(Data), Data, <<>>).

dict(Data) -> checked(is_map(Data), Data, nil).

checked(true, Data, _) -> {ok, Data};
checked(false, _, Fallback) -> {error, Fallback}.

list(Data, Decode, AddToPath, Index, Backwards) when is_tuple(Data) ->
    list(tuple_to_list(Data), Decode, AddToPath, Index, Backwards);
list([], _, _, _, Backwards) -> {lists:reverse(Backwards), []};
list([First | Rest], Decode, AddToPath, Index, Backwards) ->
    case Decode(First) of
        {Item, []} -> list(Rest, Decode, AddToPath, Index + 1, [Item | Backwards]);
        {_, Errors} -> AddToPath({[], Errors}, integer_to_binary(Index))
    end;
list(Data, _, _, _, _) -> {[], gleam@dynamic@decode:decode_error(<<"List">>, Data)}.

index(Data, Key) ->
    case xo@internal@dynamic@dynamic_index:look_up(Data, Key) of
        {found, Value} -> {ok, {some, Value}};
        missing -> {ok, none};
        {unsuitable, Expected} -> {error, Expected}
    end.

%% Removed from gleam_stdlib, but still in use

bit_array_base64_encode(Bits, IsPadded) -> base64_encode(Bits, IsPadded).

base_decode64(Text) -> base64_decode(Text).

decode_bit_array(Data) -> expect(is_bitstring(Data), <<"BitArray">>, Data).

decode_bool(Data) -> expect(is_boolean(Data), <<"Bool">>, Data).

decode_float(Data) -> expect(is_float(Data), <<"Float">>, Data).

decode_int(Data) -> expect(is_integer(Data), <<"Int">>, Data).

decode_list(Data) -> expect(is_list(Data), <<"List">>, Data).

decode_map(Data) -> expect(is_map(Data), <<"Dict">>, Data).

decode_tuple(Data) -> expect(is_tuple(Data), <<"Tuple">>, Data).

decode_result(Tag) when Tag =:= ok; Tag =:= error -> {ok, {Tag, nil}};
decode_result({Tag, _} = Result) when Tag =:= ok; Tag =:= error -> {ok, Result};
decode_result(Data) -> expect(false, <<"Result">>, Data).

decode_option(Data, Decode) -> (?OLD:optional(Decode))(Data).

decode_field(Map, Key) when is_map(Map) -> index(Map, Key);
decode_field(Data, _) -> decode_map(Data).

expect(true, _, Data) -> {ok, Data};
expect(false, Expected, Data) -> {error, [{decode_error, Expected, ?OLD:classify(Data), []}]}.
