%% Each form of the language.
-module(language).
-export([double/1, init/1]).
-import(check, [show/2]).

-include("language.hrl").

-define(TWICE(X), (X) * 2).
-define(TWICE(X, Y), {?TWICE(X), ?TWICE(Y)}).
-define(NAMED(X), {??X, X}).
-define(CALL, double).
-define(EXPORTED(Name), -export([Name/0])).
?EXPORTED(main).
-ifdef(NOT_DEFINED).
-error("skipped").
-elif(?OTP_RELEASE >= 27 andalso not defined(NOT_DEFINED)).
-define(AGE, new).
-else.
-define(AGE, old).
-endif.

-doc """
Documentation is skipped, "quotes" and all.
""".
-spec double(X :: integer()) -> integer().
double(X) -> X * 2.

init(Argument) -> {started, Argument}.

main() ->
    literals(), macros(), operators(), patterns(), guards(), scopes(), records(), maps(), binaries(),
    comprehensions(), funs(), exceptions(), maybes(), messages(), loops().

caught(Fun) -> try Fun() catch Class:Reason -> {Class, Reason} end.

id(Value) -> Value.

literals() ->
    show(numbers, [1_000, 16#fF, 2#101, 36#z, $a, $\n, $\x{20AC}, $\^A, $\101, -0.0, 1.5e3, 2.0E-2, 123456789012345678901234567890]),
    show(least, {-9223372036854775808, 9223372036854775808, -18446744073709551616}),
    show(atoms, ['a b', 'it\'s', a@b, '', 'Über', aB, a_1, a__b, nil]),
    show(strings, {"a" "b", "é\x41\s", <<"é">>, <<"é"/utf8>>, ~"é\n", ~B[\n], ~s(x\ty), ~S|\t|}),
    show(long, """
        one
          "two"
        """).

macros() ->
    show(macros, {?MODULE, ?MODULE_STRING, ?LINE, ?FUNCTION_NAME, ?FUNCTION_ARITY, ?AGE, ?LIMIT}),
    show(arguments, {?TWICE(1 + 2), ?TWICE(case a of a -> 1; _ -> 0 end, hd([2, 3])), ?NAMED(1 + 2), ?CALL(4)}).

operators() ->
    show(arithmetic, [1 + 2 * 3 - 4, 7 / 2, -7 div 2, -7 rem 2, 1 + 0.5, 1 bsl 70, -1 bsr 80, bnot 5, 6 band 3 bor 8 bxor 1, - id(2)]),
    show(faults, [caught(fun() -> id(1) / id(0) end), caught(fun() -> id(a) + 1 end), caught(fun() -> id(1.0e308) * 10 end)]),
    show(equality, [1 == 1.0, 1 =:= 1.0, 0.0 == -0.0, id(0.0) =:= -0.0, {1} /= {1.0}, #{a => 1} == #{a => 1.0}, #{1 => a} == #{1.0 => a}]),
    Ordered = [-1, 0.5, 1 bsl 64, 1.0e30, '', 'A', a, a1, a_b, ab, make_ref(), fun id/1, self(), {}, {z}, {a, a}, #{}, [], [a], [a, b], <<>>, <<0:1>>, <<0>>],
    show(order, [[A < B || B <- Ordered] || A <- Ordered]),
    show(logic, [true and not false, false or false, true xor true, false andalso error(no), true orelse error(no), id(true) andalso 7]),
    show(not_boolean, caught(fun() -> id(1) andalso true end)),
    show(lists, [1, 2] ++ [3 | 4]).

kind([]) -> empty;
kind("yes") -> yes;
kind("no" ++ Rest) -> {no, Rest};
kind([X, X | _]) -> {twice, X};
kind({X, [X] = Inner}) -> {nested, Inner};
kind(-1) -> minus_one;
kind(1 bsl 8) -> byte;
kind(2.5) -> float;
kind(18446744073709551616) -> large;
kind(_) -> other.

patterns() ->
    show(kinds, [kind(X) || X <- [[], "yes", "nope", [1, 1], [1, 1.0], {a, [a]}, -1, 256, 2.5, 1 bsl 64, -1.0]]),
    show(mismatch, [caught(fun() -> {a, _} = id({b, 1}) end), caught(fun() -> case id(1) of 2 -> no end end),
                    caught(fun() -> One = id(1), if One > 1 -> no end end), caught(fun() -> (fun(1) -> no end)(id(2)) end)]).

judge(X) when length(X) > 1; element(1, X) == a -> first;
judge(X) when is_map(X), map_get(k, X) > 0 -> second;
judge(X) when X + 1 > 2 orelse X == 0 -> third;
judge(X) when X -> true;
judge(_) -> none.

guards() ->
    show(guards, [judge(X) || X <- [[1, 2], {a}, {b}, #{k => 1}, #{}, 2, 0, true, 1, [1 | 2]]]),
    show(functions, {abs(-2.0), round(2.5), trunc(-2.7), ceil(2.1), floor(-2.1), size({a}), byte_size(<<1:9>>), binary_part(<<"abcd">>, 3, -2),
                     min(1, 1.0), max(1, 1.0), is_function(fun id/1, 1), tl([1]), node()}).

scopes() ->
    case id(1) of 1 -> A = one, B = {A}; _ -> B = A = other end,
    _ = {C = 1, D = 2},
    begin E = C + D end,
    Shadow = fun(A) -> {A, B} end,
    if E > 2 -> {F, _} = {large, E}; true -> F = small end,
    show(scopes, {A, B, E, F, Shadow(inner), [A || A <- [1]], A, (G = id(true)) andalso G}).

records() ->
    Point = #point{y = 5},
    Moved = Point#point{x = 1},
    #point{x = X, label = Label} = Moved,
    show(records, {Point, Moved, X, Label, Moved#point.y, #point.y, #point{_ = 0}, record_info(fields, point), record_info(size, point)}),
    show(tests, [is_record(Each, point) || Each <- [Point, {point}, 1]]),
    show(guard, [Each || Each <- [Point, Moved, 1], Each#point.x > 0]),
    show(bad, caught(fun() -> (id({other, 1}))#point.x end)).

maps() ->
    Key = {k, 1},
    Map = #{a => 1, Key => 2, 1 => x, 1.0 => y, a => 3},
    #{a := A, Key := B, {k, 0 + 1} := B} = Map,
    show(maps, {A, B, Map#{a := 4, z => 5}, map_size(Map), is_map_key(1.0, Map)}),
    show(bad, [caught(fun() -> (id(Map))#{missing := 1} end), caught(fun() -> (id(1))#{a => 1} end)]).

parse(<<"GET ", Rest/binary>>) -> {get, Rest};
parse(<<Size, Body:Size/binary, _/binary>>) when Size > 0 -> Body;
parse(<<Letter/utf8, "!">>) -> Letter;
parse(<<A:3, B:13/little-signed>>) -> {A, B};
parse(<<Real:32/float>>) -> Real;
parse(Other) -> bit_size(Other).

binaries() ->
    show(built, <<1, -1, 256, 3:4, 1:12/little, 1.5/float, 2:32/float, "ab":16, 8364/utf8, 8364/utf16-little, <<1, 2, 3>>:2/binary, 5:2/unit:4, (1 bsl 70):80>>),
    show(parsed, [parse(Bits) || Bits <- [<<"GET /">>, <<2, "abc">>, <<"€!"/utf8>>, <<255, 255>>, <<63, 192, 0, 0>>, <<1:7>>]]),
    Size = 2,
    <<_:Size/binary, Last:(Size * 4)>> = <<1, 2, 3>>,
    show(sized, Last),
    show(bad, [caught(fun() -> <<(id(a))>> end), caught(fun() -> <<(id(<<1:1>>))/binary>> end), caught(fun() -> <<1:(id(-1))>> end)]).

comprehensions() ->
    show(lists, [{X, Y} || X <- [1, 2, 3], X /= 2, {ok, Y} <- [{ok, a}, error, {ok, b}], id(true)]),
    show(bits, {<< <<(X * 2):4>> || <<X:4>> <= <<16#12, 16#34>> >>, [X || <<1, X>> <= <<1, 2, 3, 4, 1, 5, 1>>]}),
    show(maps, #{V => K || K := V <- #{a => 1, b => 2}}),
    show(iterator, [{K, V} || K := V <- maps:iterator(#{1 => a, 2 => b, 3 => c}, reversed)] ++ [K || K := _ <- maps:iterator(#{4 => d})]),
    show(zipped, [X + Y || X <- [1, 2] && Y <- [10, 20]]),
    show(bad, [caught(fun() -> [X || X <- id(a)] end), caught(fun() -> [1 || id(1)] end), caught(fun() -> [X || {X} <:- id([1])] end)]).

funs() ->
    Factorial = fun Go(0) -> 1; Go(N) -> N * Go(N - 1) end,
    Adder = fun(N) -> fun(M) -> N + M end end,
    Module = id(?MODULE),
    Name = id(double),
    show(funs, {Factorial(25), (Adder(1))(2), (fun double/1)(2), (fun ?MODULE:double/1)(3), (fun erlang:'+'/2)(1, 2), (fun is_atom/1)(a)}),
    show(named, {Module:init(x), Module:Name(4), (fun Module:Name/1)(5), caught(fun() -> Module:missing() end)}),
    show(same, {Adder(1) =:= Adder(1), Adder(1) =:= Adder(2), fun id/1 =:= fun id/1}),
    show(bad, caught(fun() -> (id(1))() end)).

exceptions() ->
    show(classes, [caught(fun() -> throw(a) end), caught(fun() -> exit(b) end), caught(fun() -> error(c) end)]),
    show(old, [catch throw(a), catch exit(b), element(1, element(2, catch error(c))), catch 1]),
    show(clauses, try Inner = id(1) of 2 -> two; One -> {One, Inner} catch _ -> no end),
    show(outer, caught(fun() -> try throw(a) catch b -> no; error:_ -> no after show(cleaned, up) end end)),
    show(unprotected, caught(fun() -> try id(1) of 1 -> throw(late) catch late -> no end end)),
    show(no_clause, caught(fun() -> try id(1) of 2 -> no after ok end end)),
    show(stack, try error(x) catch error:x:Stack -> is_list(Stack) end).

sum(A, B) ->
    maybe
        {ok, X} = _Whole ?= A,
        Twice = X * 2,
        {ok, Y} ?= B,
        Twice + Y
    else
        error -> failed
    end.

maybes() ->
    show(maybes, [sum({ok, 1}, {ok, 2}), sum({ok, 1}, error), caught(fun() -> sum(other, error) end), maybe ok ?= id(no), yes end]).

messages() ->
    Parent = self(),
    Echo = spawn(fun Loop() -> receive {From, N} when N > 0 -> From ! {self(), N}, Loop(); stop -> Parent ! stopped end end),
    [Echo ! {Parent, N} || N <- [0, 1, 2]],
    receive {Echo, 2} -> Order = second end,
    First = receive {Echo, Any} -> Any after 1000 -> late end,
    Echo ! stop,
    show(messages, {Order, First, receive stopped -> stopped end, receive never -> no after 5 -> timeout end, receive after 0 -> now end}).

count(0, Total) -> Total;
count(N, Total) when N rem 2 == 0 -> count(N - 1, Total + 1);
count(N, Total) -> true andalso case N of _ -> (fun count/2)(N - 1, Total) end.

loops() -> show(loops, count(3_000_000, 0)).
