%% Decides what shows of a term, and measures each part of that.
-module(xo_term_outline).
-xo_steady(true).
-export([outline/2, brackets/1]).

-include("xo_term_text.hrl").

-define(DOTS, #word{width = 3, text = "..."}).
-define(CHARACTERS_PER_LEVEL, 4).

outline(Term, #style{depth = Depth, limit = Limit} = Style) when Limit < 0 -> part(Term, Depth, Style);
outline(_, #style{depth = Depth, limit = Limit}) when Depth =:= 0; Limit =:= 0 -> ?DOTS;
outline(Term, #style{depth = Depth, limit = Limit} = Style) ->
    deepest_within_limit(Term, 1, if Depth < 0 -> Limit; true -> min(Depth, Limit) end, Style).

deepest_within_limit(Term, Depth, Depth, Style) -> part(Term, Depth, Style);
deepest_within_limit(Term, Lowest, Highest, Style) ->
    Middle = (Lowest + Highest + 1) div 2,
    case ?WIDTH(part(Term, Middle, Style)) =< Style#style.limit of
        true -> deepest_within_limit(Term, Middle, Highest, Style);
        false -> deepest_within_limit(Term, Lowest, Middle - 1, Style)
    end.

brackets(list) -> {"[", "]"};
brackets(map) -> {"#{", "}"};
brackets(bytes) -> {"<<", ">>"};
brackets(_) -> {"{", "}"}.

part(_, 0, _) -> ?DOTS;
part(Term, _, _) when is_integer(Term) -> word(integer_to_list(Term));
part(Term, _, Style) when is_atom(Term) -> word(xo_literal_text:atom(Term, Style#style.encoding));
part(Term, _, _) when is_float(Term) -> word(binary_to_list(gleam@float:to_string(Term)));
part([], _, _) -> word("[]");
part({}, _, _) -> word("{}");
part(<<>>, _, _) -> word("<<>>");
part(Term, _, _) when map_size(Term) =:= 0 -> word("#{}");
part(Term, 1, _) when is_list(Term) -> group(list, [?DOTS], none);
part(Term, 1, _) when is_tuple(Term) -> word("{...}");
part(Term, 1, _) when is_map(Term) -> word("#{...}");
part(Term, 1, _) when is_bitstring(Term) -> word("<<...>>");
part(Term, Depth, Style) when is_list(Term) ->
    case Style#style.strings andalso io_lib:printable_list(Term) of
        true -> string(Term, Depth, Style);
        false -> items(list, Term, Depth - 1, Style, [])
    end;
part(Term, Depth, Style) when is_tuple(Term) ->
    Kind = if is_atom(element(1, Term)), tuple_size(Term) > 1 -> tagged; true -> tuple end,
    items(Kind, tuple_to_list(Term), Depth - 1, Style, []);
part(Term, Depth, Style) when is_map(Term) ->
    pairs(entries(Term, Style#style.maps_order), Depth - 1, Depth - 1, Style, []);
part(Term, Depth, #style{strings = true} = Style) when is_binary(Term) -> binary(Term, Depth, Style);
part(Term, Depth, _) when is_bitstring(Term) -> bytes(Term, Depth - 1, []);
part(Term, _, _) when is_pid(Term) -> word(pid_to_list(Term));
part(Term, _, _) when is_port(Term) -> word(port_to_list(Term));
part(Term, _, _) when is_reference(Term) -> word(ref_to_list(Term));
part(Term, _, _) when is_function(Term) -> word(erlang:fun_to_list(Term));
part(_, _, _) -> word("#Opaque<>").

word(Text) -> #word{width = length(Text), text = Text}.

group(Kind, Backwards, Ending) ->
    {Opening, Closing} = brackets(Kind),
    Around = length(Opening) + length(Closing) + case Ending of none -> 0; {_, Last} -> 1 + ?WIDTH(Last) end,
    Width = lists:foldl(fun(Item, Sum) -> Sum + ?WIDTH(Item) + 1 end, Around - 1, Backwards),
    #group{width = Width, kind = Kind, items = lists:reverse(Backwards), ending = Ending}.

items(Kind, [], _, _, Seen) -> group(Kind, Seen, none);
items(list, _, 0, _, Seen) -> group(list, Seen, {$|, ?DOTS});
items(Kind, _, 0, _, Seen) -> group(Kind, Seen, {$,, ?DOTS});
items(Kind, [First | Rest], Depth, Style, Seen) ->
    items(Kind, Rest, Depth - 1, Style, [part(First, Depth, Style) | Seen]);
items(list, Tail, Depth, Style, Seen) -> group(list, Seen, {$|, part(Tail, Depth, Style)}).

entries(Map, Order) when Order =:= undefined; Order =:= ordered -> xo@internal@term:sorted_entries(Map);
entries(Map, reversed) -> lists:reverse(entries(Map, ordered));
entries(Map, Precedes) -> lists:sort(fun({Left, _}, {Right, _}) -> Precedes(Left, Right) end, entries(Map, ordered)).

%% Unlike the items of a list, all pairs that show have the same depth.
pairs([], _, _, _, Seen) -> group(map, Seen, none);
pairs(_, 0, _, _, Seen) -> group(map, Seen, {$,, ?DOTS});
pairs([{Key, Value} | Rest], Count, Depth, Style, Seen) ->
    Left = part(Key, Depth, Style),
    Right = part(Value, Depth, Style),
    Pair = #pair{width = ?WIDTH(Left) + length(" => ") + ?WIDTH(Right), key = Left, value = Right},
    pairs(Rest, Count - 1, Depth, Style, [Pair | Seen]).

bytes(<<>>, _, Seen) -> group(bytes, Seen, none);
bytes(_, 0, Seen) -> group(bytes, [?DOTS | Seen], none);
bytes(<<Byte, Rest/bits>>, Count, Seen) -> bytes(Rest, Count - 1, [word(integer_to_list(Byte)) | Seen]);
bytes(Bits, _, Seen) ->
    <<Value:(bit_size(Bits))>> = Bits,
    group(bytes, [word(integer_to_list(Value) ++ [$:, $0 + bit_size(Bits)]) | Seen], none).

%% Depth alone never shortens a string.
string(Chars, Depth, #style{limit = Limit}) when Limit >= 0, length(Chars) > Depth * ?CHARACTERS_PER_LEVEL ->
    word(quote(lists:sublist(Chars, Depth * ?CHARACTERS_PER_LEVEL)) ++ "...");
string(Chars, _, _) -> word(quote(Chars)).

quote(Chars) -> xo_literal_text:string(Chars, $", unicode).

binary(Binary, Depth, #style{encoding = Encoding}) ->
    Longest = if Depth < 0 -> byte_size(Binary); true -> (Depth - 1) * ?CHARACTERS_PER_LEVEL end,
    case printable_start(Binary, Longest, Encoding) of
        {Chars, <<>>, Type} -> word("<<" ++ quote(Chars) ++ Type ++ ">>");
        {Chars, _, Type} when Depth > 0, length(Chars) >= Depth - 1 -> word("<<" ++ quote(Chars) ++ Type ++ "...>>");
        _ -> bytes(Binary, Depth - 1, [])
    end.

printable_start(Binary, Longest, latin1) ->
    {Chars, Rest} = printable_bytes(Binary, Longest, []),
    {Chars, Rest, ""};
printable_start(Binary, Longest, unicode) ->
    case printable_utf8(Binary, Longest, []) of
        {Chars, Rest} when length(Chars) + byte_size(Rest) < byte_size(Binary) -> {Chars, Rest, "/utf8"};
        {Chars, Rest} -> {Chars, Rest, ""};
        invalid -> printable_start(Binary, Longest, latin1)
    end.

printable_bytes(<<Char, Rest/binary>> = Binary, Count, Seen) when Count > 0 ->
    case xo_literal_text:is_printable(Char, latin1) of
        true -> printable_bytes(Rest, Count - 1, [Char | Seen]);
        false -> {lists:reverse(Seen), Binary}
    end;
printable_bytes(Rest, _, Seen) -> {lists:reverse(Seen), Rest}.

printable_utf8(Rest, Count, Seen) when Count =:= 0; Rest =:= <<>> -> {lists:reverse(Seen), Rest};
printable_utf8(<<Char/utf8, Rest/binary>> = Binary, Count, Seen) ->
    case xo_literal_text:is_printable(Char, latin1) of
        true -> printable_utf8(Rest, Count - 1, [Char | Seen]);
        false -> {lists:reverse(Seen), Binary}
    end;
printable_utf8(_, _, _) -> invalid.
