%% Reads JSON with callbacks. Nesting is kept in a list, so that it can stop wherever the input ends.
-module(xo_json_decoder).
-export([start/3, resume/2, refuse_utf8/1]).

-record(decoders, {array_start, array_push, array_finish, object_start, object_push, object_finish, float, integer,
                   string, null}).

-define(IS_SPACE(Byte), (Byte =:= $\s orelse Byte =:= $\n orelse Byte =:= $\r orelse Byte =:= $\t)).
-define(IS_DIGIT(Byte), (Byte >= $0 andalso Byte =< $9)).

start(Text, Acc, Given) when is_binary(Text) -> value(Text, [], Acc, decoders(Given)).

decoders(Given) ->
    Defaults = #{array_start => fun(_) -> [] end,
                 array_push => fun(Item, Items) -> [Item | Items] end,
                 array_finish => fun(Items, Outer) -> {lists:reverse(Items), Outer} end,
                 object_start => fun(_) -> [] end,
                 object_push => fun(Key, Value, Members) -> [{Key, Value} | Members] end,
                 object_finish => fun(Members, Outer) -> {maps:from_list(Members), Outer} end,
                 float => fun(Digits) -> binary_to_float(Digits) end,
                 integer => fun(Digits) -> binary_to_integer(Digits) end,
                 string => fun(String) -> String end,
                 null => null},
    All = maps:merge(Defaults, Given),
    map_size(All) =:= map_size(Defaults) orelse error(function_clause),
    #decoders{array_start = map_get(array_start, All), array_push = map_get(array_push, All),
              array_finish = map_get(array_finish, All), object_start = map_get(object_start, All),
              object_push = map_get(object_push, All), object_finish = map_get(object_finish, All),
              float = map_get(float, All), integer = map_get(integer, All), string = map_get(string, All),
              null = map_get(null, All)}.

resume(end_of_input, {{number, Kind}, Digits, [], Acc, Decoders}) -> {number(Kind, Digits, Decoders), Acc, <<>>};
resume(end_of_input, {_, _, _, _, _}) -> error(unexpected_end);
resume(More, {Step, Unread, Open, Acc, Decoders}) when is_binary(More) ->
    Text = <<Unread/binary, More/binary>>,
    case Step of
        value -> value(Text, Open, Acc, Decoders);
        {number, _} -> value(Text, Open, Acc, Decoders);
        {string, Before} -> string(Text, Before, Open, Acc, Decoders);
        first -> first(Text, Open, Acc, Decoders);
        key -> key(Text, Open, Acc, Decoders);
        mark -> mark(Text, Open, Acc, Decoders)
    end.

pause(Step, Unread, Open, Acc, Decoders) -> {continue, {Step, Unread, Open, Acc, Decoders}}.

skip_space(<<Byte, Rest/binary>>) when ?IS_SPACE(Byte) -> skip_space(Rest);
skip_space(Text) -> Text.

value(Text, Open, Acc, Decoders) ->
    case skip_space(Text) of
        <<$", Rest/binary>> -> string(Rest, <<>>, Open, Acc, Decoders);
        <<$[, Rest/binary>> -> first(Rest, [{array, Acc} | Open], (Decoders#decoders.array_start)(Acc), Decoders);
        <<${, Rest/binary>> -> first(Rest, [{object, Acc} | Open], (Decoders#decoders.object_start)(Acc), Decoders);
        <<"true", Rest/binary>> -> found(true, Rest, Open, Acc, Decoders);
        <<"false", Rest/binary>> -> found(false, Rest, Open, Acc, Decoders);
        <<"null", Rest/binary>> -> found(Decoders#decoders.null, Rest, Open, Acc, Decoders);
        <<Byte, _/binary>> = Number when Byte =:= $-; ?IS_DIGIT(Byte) -> number(Number, Open, Acc, Decoders);
        <<Byte, _/binary>> = Word when Byte =:= $t; Byte =:= $f; Byte =:= $n ->
            check_word(Word),
            pause(value, Word, Open, Acc, Decoders);
        <<Byte, _/binary>> -> error({invalid_byte, Byte});
        <<>> -> pause(value, <<>>, Open, Acc, Decoders)
    end.

%% A word is judged only once there is a byte after it.
check_word(<<$f, Rest/binary>>) when byte_size(Rest) =< 4 -> ok;
check_word(Word) when byte_size(Word) =< 4 -> ok;
check_word(<<_, Byte, _/binary>>) -> error({invalid_byte, Byte}).

%% Just after an opening bracket.
first(Text, [{Kind, _} | _] = Open, Acc, Decoders) ->
    case skip_space(Text) of
        <<>> -> pause(first, <<>>, Open, Acc, Decoders);
        <<$], _/binary>> = Rest when Kind =:= array -> mark(Rest, Open, Acc, Decoders);
        <<$}, _/binary>> = Rest when Kind =:= object -> mark(Rest, Open, Acc, Decoders);
        Rest when Kind =:= array -> value(Rest, Open, Acc, Decoders);
        Rest -> key(Rest, Open, Acc, Decoders)
    end.

key(Text, Open, Acc, Decoders) ->
    case skip_space(Text) of
        <<$", Rest/binary>> -> string(Rest, <<>>, Open, Acc, Decoders);
        <<Byte, _/binary>> -> error({invalid_byte, Byte});
        <<>> -> pause(key, <<>>, Open, Acc, Decoders)
    end.

found(Value, Rest, [], Acc, _) ->
    case skip_space(Rest) of
        <<>> -> {Value, Acc, <<>>};
        _ -> {Value, Acc, Rest}
    end;
found(Value, Rest, [{array, _} | _] = Open, Acc, Decoders) ->
    mark(Rest, Open, (Decoders#decoders.array_push)(Value, Acc), Decoders);
found(Key, Rest, [{object, _} | _] = Open, Acc, Decoders) -> mark(Rest, [{member, Key} | Open], Acc, Decoders);
found(Value, Rest, [{member, Key} | Open], Acc, Decoders) ->
    mark(Rest, Open, (Decoders#decoders.object_push)(Key, Value, Acc), Decoders).

%% Where a comma, a colon or a closing bracket must come.
mark(Text, [{Kind, Saved} | Outer] = Open, Acc, Decoders) ->
    case skip_space(Text) of
        <<$,, Rest/binary>> when Kind =:= array -> value(Rest, Open, Acc, Decoders);
        <<$,, Rest/binary>> when Kind =:= object -> key(Rest, Open, Acc, Decoders);
        <<$:, Rest/binary>> when Kind =:= member -> value(Rest, Open, Acc, Decoders);
        <<$], Rest/binary>> when Kind =:= array ->
            {Array, Next} = (Decoders#decoders.array_finish)(Acc, Saved),
            found(Array, Rest, Outer, Next, Decoders);
        <<$}, Rest/binary>> when Kind =:= object ->
            {Object, Next} = (Decoders#decoders.object_finish)(Acc, Saved),
            found(Object, Rest, Outer, Next, Decoders);
        <<Byte, _/binary>> -> error({invalid_byte, Byte});
        <<>> -> pause(mark, <<>>, Open, Acc, Decoders)
    end.

string(Text, Before, Open, Acc, Decoders) ->
    case xo@internal@term@json_text:read(Text) of
        {ok, {Content, Rest}} -> found((Decoders#decoders.string)(join(Before, Content)), Rest, Open, Acc, Decoders);
        {error, Problem} ->
            {Content, Unread} = readable(Text, cut_short_at(Problem, Text)),
            pause({string, join(Before, Content)}, Unread, Open, Acc, Decoders)
    end.

join(<<>>, Content) -> Content;
join(Before, Content) -> <<Before/binary, Content/binary>>.

%% Fails unless more input could mend the problem.
cut_short_at(end_of_input, Text) -> byte_size(Text);
cut_short_at({Kind, _, Place}, Text) ->
    case {Kind, readable(Text, Place)} of
        {byte, {_, <<$\\, Byte, _/binary>>}} -> error({invalid_byte, Byte});
        {byte, {_, Rest}} -> check_character(Rest);
        {sequence, {_, Rest}} -> check_escape(Rest)
    end,
    Place.

%% Leaves out half an escape at the end.
readable(Text, Size) ->
    <<Whole:Size/binary, Unread/binary>> = Text,
    case xo@internal@term@json_text:read(<<Whole/binary, $">>) of
        {ok, {Content, _}} -> {Content, Unread};
        {error, _} -> readable(Text, Size - 1)
    end.

check_escape(<<Escape:6/binary, Rest/binary>>) ->
    case is_high_surrogate(Escape) andalso Rest of
        false -> error({unexpected_sequence, Escape});
        <<"\\u", Digits:4/binary, _/binary>> -> error({unexpected_sequence, <<Escape/binary, "\\u", Digits/binary>>});
        <<Byte, _:5/binary, _/binary>> -> error({invalid_byte, Byte});
        _ -> ok
    end.

is_high_surrogate(<<"\\u", Digits/binary>>) ->
    try binary_to_integer(Digits, 16) bsr 10 =:= 16#D800 bsr 10 catch error:badarg -> false end.

refuse_utf8(<<_/utf8, Rest/binary>>) -> refuse_utf8(Rest);
refuse_utf8(Rest) ->
    check_character(Rest),
    error(unexpected_end).

%% Blames the first byte that no character could have in its place.
check_character(<<Byte, _/binary>>) when Byte < 16#C2; Byte > 16#F4 -> error({invalid_byte, Byte});
check_character(<<16#E0, Byte, _/binary>>) when Byte < 16#A0 -> error({invalid_byte, Byte});
check_character(<<16#ED, Byte, _/binary>>) when Byte > 16#9F -> error({invalid_byte, Byte});
check_character(<<16#F0, Byte, _/binary>>) when Byte < 16#90 -> error({invalid_byte, Byte});
check_character(<<16#F4, Byte, _/binary>>) when Byte > 16#8F -> error({invalid_byte, Byte});
check_character(<<_, Rest/binary>>) -> check_continuation(Rest).

check_continuation(<<2#10:2, _:6, Rest/binary>>) -> check_continuation(Rest);
check_continuation(<<Byte, _/binary>>) -> error({invalid_byte, Byte});
check_continuation(<<>>) -> ok.

number(Text, Open, Acc, Decoders) ->
    case whole_part(case Text of <<$-, Unsigned/binary>> -> Unsigned; _ -> Text end) of
        unfinished -> pause(value, Text, Open, Acc, Decoders);
        {Kind, <<>>} -> pause({number, Kind}, Text, Open, Acc, Decoders);
        {Kind, Rest} ->
            Digits = binary_part(Text, 0, byte_size(Text) - byte_size(Rest)),
            found(number(Kind, Digits, Decoders), Rest, Open, Acc, Decoders)
    end.

number(integer, <<"-0">>, Decoders) -> number(integer, <<"0">>, Decoders);
number(integer, Digits, Decoders) -> (Decoders#decoders.integer)(Digits);
number(float, Digits, Decoders) ->
    try (Decoders#decoders.float)(Digits) catch _:_ -> error({unexpected_sequence, Digits}) end;
number({without_point, Size}, Digits, Decoders) ->
    <<Whole:(byte_size(Digits) - Size)/binary, Exponent/binary>> = Digits,
    <<_, Power/binary>> = Exponent,
    number(float, <<Whole/binary, ".0e", Power/binary>>, Decoders).

whole_part(<<$0, Rest/binary>>) -> fraction(Rest);
whole_part(Text) -> fraction(digits(Text)).

fraction(<<$., Rest/binary>>) -> exponent(digits(Rest), float);
fraction(Rest) -> exponent(Rest, integer).

exponent(unfinished, _) -> unfinished;
exponent(<<Letter, Signed/binary>> = Text, Kind) when Letter =:= $e; Letter =:= $E ->
    case digits(without_sign(Signed)) of
        unfinished -> unfinished;
        Rest when Kind =:= float -> {float, Rest};
        Rest -> {{without_point, byte_size(Text) - byte_size(Rest)}, Rest}
    end;
exponent(Rest, Kind) -> {Kind, Rest}.

without_sign(<<Sign, Rest/binary>>) when Sign =:= $+; Sign =:= $- -> Rest;
without_sign(Text) -> Text.

digits(<<Byte, Rest/binary>>) when ?IS_DIGIT(Byte) -> skip_digits(Rest);
digits(<<Byte, _/binary>>) -> error({invalid_byte, Byte});
digits(<<>>) -> unfinished.

skip_digits(<<Byte, Rest/binary>>) when ?IS_DIGIT(Byte) -> skip_digits(Rest);
skip_digits(Rest) -> Rest.
