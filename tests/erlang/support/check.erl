%% Prints what calls give, in a form that is the same on every implementation, and makes seeded random arguments.
-module(check).
-export([show/2, call/2, calls/4, seed/1, int/2, pick/1, list/2, term/0, text/1]).

show(Label, Value) -> io:put_chars(iolist_to_binary([text(Label), $\s, text(Value), $\n])).

%% An error shows only as that, because OTP does not document which reason it has.
call(Label, Fun) ->
    show(Label, try {ok, Fun()} catch error:_ -> error; Class:Reason -> {Class, Reason} end).

%% Calls a function so many times, with the list of arguments that Make gives.
calls(_, 0, _, _) -> ok;
calls(Label, Count, Fun, Make) ->
    Arguments = Make(),
    call({Label, Arguments}, fun() -> spread(Fun, Arguments) end),
    calls(Label, Count - 1, Fun, Make).

spread(Fun, []) -> Fun();
spread(Fun, [A]) -> Fun(A);
spread(Fun, [A, B]) -> Fun(A, B);
spread(Fun, [A, B, C]) -> Fun(A, B, C);
spread(Fun, [A, B, C, D]) -> Fun(A, B, C, D);
spread(Fun, [A, B, C, D, E]) -> Fun(A, B, C, D, E).

seed(Seed) -> put(check_seed, Seed).

int(Lowest, Highest) ->
    Next = case get(check_seed) of undefined -> 1; Last -> Last end * 48271 rem 2147483647,
    put(check_seed, Next),
    Lowest + Next rem (Highest - Lowest + 1).

pick(Items) -> element(int(1, length(Items)), list_to_tuple(Items)).

list(Longest, Make) -> repeat(int(0, Longest), Make).

repeat(0, _) -> [];
repeat(Count, Make) ->
    First = Make(),
    [First | repeat(Count - 1, Make)].

term() ->
    case int(1, 12) of
        1 -> list(2, fun term/0);
        2 -> list_to_tuple(list(2, fun term/0));
        3 -> pick([<<>>, <<"a">>, <<"ab">>, <<1:3>>]);
        4 -> int(-4, 8) / 2;
        5 -> #{int(1, 2) => pick([a, 1])};
        Kind when Kind < 9 -> pick([a, b, ok, true, 'B', a_b]);
        _ -> int(-2, 5)
    end.

text(Value) when is_atom(Value) -> atom_to_binary(Value);
text(Value) when is_integer(Value) -> integer_to_binary(Value);
text(Value) when is_float(Value) -> [<<"float">>, text(<<Value/float>>)];
text(Value) when is_tuple(Value) -> [${, items(tuple_to_list(Value)), $}];
text(Value) when is_list(Value) -> [$[, items(Value), $]];
text(Value) when is_map(Value) -> [$#, text(sorted([{text_of(Key), Item} || Key := Item <- Value], []))];
text(Value) when is_bitstring(Value) -> [<<"<<">>, bytes(Value), <<">>">>];
text(Value) when is_function(Value) -> <<"fun">>;
text(Value) when is_pid(Value) -> <<"pid">>;
text(Value) when is_reference(Value) -> <<"reference">>.

text_of(Value) -> iolist_to_binary(text(Value)).

items([]) -> [];
items([Last]) -> text(Last);
items([First | Rest]) when is_list(Rest) -> [text(First), $, | items(Rest)];
items([First | Tail]) -> [text(First), $|, text(Tail)].

bytes(<<>>) -> [];
bytes(<<Byte, Rest/bits>>) when Byte >= $\s, Byte < 127, Byte =/= $\\ -> [Byte | bytes(Rest)];
bytes(<<Byte, Rest/bits>>) -> [$\\, text(Byte), $; | bytes(Rest)];
bytes(Bits) ->
    <<Value:(bit_size(Bits))>> = Bits,
    [$\\, text(Value), $:, text(bit_size(Bits))].

sorted([], Sorted) -> Sorted;
sorted([First | Rest], Sorted) -> sorted(Rest, insert(First, Sorted)).

insert(New, [First | Rest]) when First < New -> [First | insert(New, Rest)];
insert(New, Rest) -> [New | Rest].
