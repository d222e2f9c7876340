%% The conversions of `erlang`, and its functions for lists, tuples, funs, exceptions and time.
-module(erlang_calls).
-export([main/0, twice/1]).
-import(check, [call/2, calls/4, int/2, pick/1, list/2, term/0]).

main() ->
    lists_and_tuples(), atoms(), integers(), floats(), binaries(), funs(), exceptions(), times(), system().

each(Label, Fun, Values) -> [call({Label, Value}, fun() -> Fun(Value) end) || Value <- Values].

terms() -> list(5, fun check:term/0).

lists_and_tuples() ->
    Small = fun() -> list(6, fun() -> pick([1, 1.0, 2, a]) end) end,
    calls(subtract, 40, fun erlang:subtract/2, fun() -> [Small(), Small()] end),
    calls('--', 20, fun(A, B) -> A -- B end, fun() -> [term(), term()] end),
    calls(append, 10, fun erlang:append/2, fun() -> [terms(), term()] end),
    Tuple = fun() -> list_to_tuple(terms()) end,
    calls(append_element, 10, fun erlang:append_element/2, fun() -> [Tuple(), term()] end),
    calls(delete_element, 20, fun erlang:delete_element/2, fun() -> [int(0, 4), Tuple()] end),
    calls(insert_element, 20, fun erlang:insert_element/3, fun() -> [int(0, 4), Tuple(), x] end),
    calls(make_tuple, 10, fun erlang:make_tuple/2, fun() -> [int(-1, 3), term()] end),
    calls(make_tuple, 10, fun erlang:make_tuple/3, fun() -> [3, x, list(3, fun() -> {int(1, 4), term()} end)] end).

atoms() ->
    Atoms = ['', a, nil, true, a_b, a_1, a1, 'Ab', 'é', 'λ', 'a b', '_', 'a"b', 1, "a"],
    each(atom_to_list, fun atom_to_list/1, Atoms),
    [each(Code, fun(Atom) -> atom_to_binary(Atom, Code) end, Atoms) || Code <- [latin1, utf8, unicode, other]],
    Names = [<<>>, <<"ok">>, <<"é"/utf8>>, <<233>>, "a"],
    [each(Code, fun(Name) -> binary_to_atom(Name, Code) end, Names) || Code <- [latin1, utf8, other]],
    each(list_to_atom, fun list_to_atom/1, ["", "false", "λ", [-1], [16#D800], [$a | b], <<"a">>, ["a"]]),
    call(existing, fun() ->
        {binary_to_existing_atom(<<"ok">>), binary_to_existing_atom(<<"a_b">>, utf8), list_to_existing_atom("Ab")}
    end).

integers() ->
    Number = fun() -> int(-1000, 1000) bsl pick([0, 0, 60, 100]) end,
    calls(integer_to_list, 10, fun integer_to_list/1, fun() -> [Number()] end),
    calls(integer_to_list, 40, fun integer_to_list/2, fun() -> [Number(), int(0, 38)] end),
    Texts = ["", "-", "+1", "-0", "007", "1_0", " 1", "1 ", "ff", "Z", "1.0", "123456789012345678901234567890", ["1"]],
    each(list_to_integer, fun list_to_integer/1, Texts),
    [each(Base, fun(Text) -> list_to_integer(Text, Base) end, Texts) || Base <- [1, 2, 16, 36, 37]],
    each(integer_to_binary, fun integer_to_binary/1, [1.0, a, -5]).

floats() ->
    each(list_to_float, fun list_to_float/1, ["1", "1.", ".5", "1.5", "+1.5e3", "-1.0E-3", "1e3", "1.0e999", "1.0x"]),
    Edges = [0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 1.005, 9.995, 99.5, -0.001, 100.0, 1.0e15, 1.0e22, 1.0e300, 5.0e-324, 1],
    each(float_to_list, fun float_to_list/1, Edges),
    Forms = [[short], [compact], [{decimals, 0}], [{decimals, 2}], [{decimals, 4}, compact],
             [{decimals, 30}, compact], [{scientific, 0}], [{scientific, 2}], [{decimals, 254}], [other]],
    [each(Form, fun(Float) -> float_to_binary(Float, Form) end, Edges) || Form <- Forms],
    calls(float_to_list, 400, fun float_to_list/2, fun() ->
        [int(-99999, 99999) / pick([1, 7, 8, 1000, 1.0e9, 1.0e-9]), [{pick([decimals, scientific]), int(0, 24)}]]
    end).

binaries() ->
    Data = [[], <<>>, <<"ab">>, <<1:3>>, <<1:11>>, [1, [2, <<3>>] | <<4>>], [256], [1 | 2], [<<1:3>>, 2, <<1:5>>], a],
    each(binary_to_list, fun binary_to_list/1, Data),
    each(bitstring_to_list, fun bitstring_to_list/1, Data),
    each(list_to_binary, fun list_to_binary/1, Data),
    each(list_to_bitstring, fun list_to_bitstring/1, Data),
    each(iolist_size, fun iolist_size/1, Data),
    each(iolist_to_iovec, fun(Item) -> iolist_to_binary(erlang:iolist_to_iovec(Item)) end, Data),
    calls(binary_to_list, 30, fun binary_to_list/3, fun() -> [<<"abcd">>, int(0, 5), int(0, 5)] end),
    calls(split_binary, 30, fun split_binary/2, fun() -> [pick(Data), int(-1, 3)] end).

twice(Number) -> Number * 2.

funs() ->
    each(apply, fun(Arguments) -> apply(fun(A, B) -> {A, B} end, Arguments) end, [[], [1, 2], [1 | 2], a]),
    each(apply, fun(Name) -> apply(?MODULE, Name, [4]) end, [twice, absent, 1]),
    call(make_fun, fun() -> (erlang:make_fun(?MODULE, twice, 1))(5) end),
    each(function_exported, fun(Arity) -> erlang:function_exported(?MODULE, twice, Arity) end, [0, 1, a]),
    each(fun_info, fun(Fun) -> erlang:fun_info(Fun, arity) end, [fun main/0, fun each/3, a]).

exceptions() ->
    Caught = fun(Fun) -> try Fun() catch Class:Reason -> {Class, Reason} end end,
    each(raise, fun(Class) -> Caught(fun() -> erlang:raise(Class, why, []) end) end, [error, exit, throw, other]),
    each(error, Caught, [fun() -> error(a, [1]) end, fun() -> error(b, none, []) end,
                         fun() -> erlang:nif_error(c) end, fun() -> erlang:nif_error(d, []) end,
                         fun() -> binary_to_integer(<<"x">>) end, fun() -> atom_to_list(pick([1])) end,
                         fun() -> list_to_atom(pick([[a]])) end, fun() -> halt(pick([-1])) end]).

times() ->
    Unit = fun() -> pick([second, millisecond, microsecond, nanosecond, native, milli_seconds, 1, 7, 0, hour]) end,
    calls(convert, 60, fun erlang:convert_time_unit/3, fun() -> [int(-99999, 99999), Unit(), Unit()] end),
    calls(posix, 20, fun erlang:posixtime_to_universaltime/1, fun() -> [int(-99999, 99999) * 54321] end),
    calls(posix, 40, fun erlang:universaltime_to_posixtime/1, fun() ->
        [{{int(1950, 2100), int(1, 13), int(27, 31)}, {int(0, 24), int(0, 59), int(0, 59)}}]
    end),
    call(now, fun() ->
        Now = erlang:universaltime(),
        Local = erlang:universaltime_to_localtime(Now),
        [erlang:localtime_to_universaltime(Local) =:= Now, erlang:localtime_to_universaltime(Local, undefined) =:= Now,
         erlang:localtime() >= Local, tuple_size(date()), erlang:now() =/= erlang:now(),
         tuple_size(time()),
         abs(erlang:monotonic_time(second) + erlang:time_offset(second) - erlang:system_time(1)) < 5]
    end).

system() ->
    each(system_info, fun erlang:system_info/1, [otp_release, wordsize, machine, endian, os_type, nonsense]),
    call(schedulers, fun() -> erlang:system_info(schedulers_online) >= 1 end),
    call(unique, fun() ->
        First = erlang:unique_integer([monotonic, positive]),
        {First > 0, erlang:unique_integer([monotonic, positive]) > First}
    end),
    each(unique, fun erlang:unique_integer/1, [[other], a]),
    call(garbage_collect, fun garbage_collect/0),
    call(identities, fun() -> {hd(pid_to_list(self())), hd(ref_to_list(make_ref()))} end).
