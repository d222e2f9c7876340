-module(io_lib_calls).
-export([main/0]).

main() ->
    edge_cases(),
    sequences(),
    terms(),
    literals(),
    reading().

format(Format, Arguments) -> text(io_lib:format(Format, Arguments)).

text(Chars) -> unicode:characters_to_binary(Chars).

edge_cases() ->
    [check:show(Format, try format(Format, Arguments) catch error:Reason -> Reason end)
     || {Format, Arguments} <-
            [{"", []}, {'a~w', [1]}, {<<"é~w"/utf8>>, [1]}, {"~", []}, {"~w", []}, {"a", [1]}, {"~w", a}, {"~z", [1]},
             {"~s", [65]}, {"~s", [[256]]}, {"~s", [[a]]}, {"~s", [[$a | <<"b">>]]}, {"~ts", [<<229>>]}, {1, []},
             {"~f", [1]}, {"~b", [1.0]}, {"~.37b", [1]}, {"~-p", [1]}, {"~-5p", [1]}, {"~*.*.*f", [9, 5, $*, 3.14159]},
             {"~*s|", [-4, "a"]}, {"~3n~i~~", [a]}, {"~Kp ~kw", [reversed, #{1 => a, 2 => b}, #{b => 1, a => 2}]},
             {"~Kw", [fun erlang:'>='/2, #{1 => a, 2 => b}]}, {"~3ts|", [[$e, 769, $a, $b, $c]]},
             {"a\tb~20p~n~s ~20p", [lists:seq(1, 9), "abc", lists:seq(1, 9)]}, {"~.2f", [-0.0]}, {"~w", [1 bsl 70]},
             {"~p", [lists:seq(1000, 1040)]}, {"~0p", [lists:seq(1000, 1040)]}, {"~lp", [["a", <<"a">>]]}]],
    check:show(shape, io_lib:format("a~s~w~p~b~n", ["x", 1, b, 12])),
    [check:show(Limit, {text(io_lib:format("ab ~s ~s", [lists:seq($a, $z), "abcdefghijkl"], [{chars_limit, Limit}])),
                        byte_size(io_lib:bformat("~p", [lists:seq(1, 999)], [{chars_limit, Limit}])) < Limit * 2 + 9})
     || Limit <- [0, 10, 20, 30, 40, 80]],
    check:show(aliases, [text(io_lib:fwrite("~w", [a])), text(io_lib:fwrite("~w", [a], [])), io_lib:nl(),
                         io_lib:bformat("~ts", [[1024]]), io_lib:bfwrite("~s", [[229]]), io_lib:bfwrite("a", [], []),
                         text(io_lib:print({a, "b"})), text(io_lib:write({'Ѐ', "b"})), text(io_lib:write([1, 2], 2)),
                         io_lib:bwrite({'Ѐ', 1, 2}, [{depth, 3}]), text(io_lib:write('Ѐ', [{encoding, latin1}]))]).

sequences() ->
    check:calls(format, 500, fun format/2, fun sequence/0),
    check:calls(scan, 30,
                fun(Format, Arguments) ->
                    Items = io_lib:scan_format(Format, Arguments),
                    {Items, io_lib:unscan_format(Items), text(io_lib:build_text(Items))}
                end,
                fun sequence/0).

sequence() ->
    Width = check:pick(["", "", "1", "6", "-6", "12", "-12"]),
    Precision = check:pick(["", "", ".1", ".2", ".3", ".6", ".16", "..0", ".4.x"]),
    {Control, Arguments} = control(),
    ["~" ++ Width ++ Precision ++ Control, Arguments].

control() ->
    case check:int(1, 7) of
        1 -> {check:pick(["c", "tc"]), [check:pick([$a, 229, 1089])]};
        2 -> {check:pick(["s", "ts"]), [check:pick(["", "abc", abcdefgh, <<"åäö"/utf8>>, [1089, "a", <<"b">>]])]};
        3 -> {check:pick(["b", "B", "#", "+", "w"]), [check:int(-300, 3000)]};
        4 -> {check:pick(["x", "X"]), [check:int(-300, 3000), check:pick(["0x", 'P', ["a", "b"]])]};
        5 -> check:pick([{"~", []}, {"w", [{a, "b"}]}, {"i", [1]}]);
        _ -> {check:pick(["e", "f", "g"]), [float()]}
    end.

float() ->
    Scale = check:pick([1, 1, 10, 1000, 1.0e-3, 1.0e-9, 1.0e21]),
    Scale * check:pick([0.0, 0.1, 0.25, 9.9999996, 0.95, -2.675, check:int(-9999, 9999) / 777]).

terms() ->
    check:calls(print, 250, fun(Seed, Column, Width) -> text(io_lib:print(term(Seed, 4), Column, Width, -1)) end,
                fun() -> [check:int(1, 99999), check:pick([1, 1, 9]), check:int(10, 80)] end),
    check:calls(depth, 250, fun(Seed, Format, Depth) -> format(Format, [term(Seed, 3), Depth]) end,
                fun() -> [check:int(1, 99999), check:pick(["~P", "~30P", "~40tP", "~20lP"]), check:int(0, 9)] end),
    check:calls(write, 60, fun(Seed, Format) -> format(Format, [term(Seed, 3)]) end,
                fun() -> [check:int(1, 99999), check:pick(["~w", "~tw", "~0tp"])] end),
    check:calls(write_depth, 60, fun(Term, Depth) -> format("~W", [Term, Depth]) end,
                fun() -> [check:pick([[1, [2, 3], {4, 5} | a], {a, {b, "cd"}, <<1, 2, 3:3>>}]), check:int(-1, 7)] end).

term(Seed, Depth) ->
    Outer = check:seed(Seed),
    Term = term(Depth),
    check:seed(Outer),
    Term.

term(0) -> leaf();
term(Depth) ->
    Items = fun() -> check:list(4, fun() -> term(Depth - 1) end) end,
    case check:int(1, 9) of
        1 -> Items();
        2 -> Items() ++ check:pick([[], [], tail]);
        3 -> list_to_tuple(Items());
        Kind when Kind < 6 -> list_to_tuple([check:pick([a, ok, error, a_rather_long_tag]) | Items()]);
        6 -> maps:from_list([{check:pick([1, 22, key, "text", {1, 2}, <<"key">>]), Item} || Item <- Items()]);
        _ -> leaf()
    end.

leaf() ->
    case check:int(1, 6) of
        1 -> list_to_binary(check:list(14, fun() -> check:int(0, 255) end));
        2 -> check:pick([<<"plain text">>, <<"åäö and"/utf8>>, <<"Ѐ"/utf8>>, <<229, "a">>, <<"abcde", 0>>, <<1, 2:3>>]);
        3 -> check:pick([a, 'B', 'end', 'Ѐ', long_atom_name, "a\"b\n", "some words here", [229], [1024], 1.5, 1.0e10]);
        _ -> check:int(-9, 1200)
    end.

literals() ->
    check:calls(char, 40, fun(Char) -> {io_lib:write_char(Char), io_lib:write_char_as_latin1(Char)} end,
                fun() -> [char()] end),
    check:calls(latin1_char, 20, fun io_lib:write_latin1_char/1, fun() -> [char()] end),
    check:calls(latin1_string, 20, fun io_lib:write_latin1_string/1, fun() -> [check:list(2, fun char/0)] end),
    check:calls(string, 80,
                fun(Chars) ->
                    [io_lib:write_string(Chars), io_lib:write_string_as_latin1(Chars), io_lib:indentation(Chars, 3),
                     io_lib:write_atom(list_to_atom(Chars)), io_lib:write_atom_as_latin1(list_to_atom(Chars)),
                     io_lib:bwrite_string(Chars, $', unicode),
                     io_lib:bwrite_string(text(Chars -- [128, 128, 128]), $", unicode)]
                end,
                fun() -> [check:list(3, fun char/0)] end),
    check:calls(lists, 80,
                fun(Term) ->
                    [io_lib:char_list(Term), io_lib:latin1_char_list(Term), io_lib:deep_char_list(Term),
                     io_lib:deep_latin1_char_list(Term), io_lib:printable_list(Term),
                     io_lib:printable_latin1_list(Term), io_lib:printable_unicode_list(Term)]
                end,
                fun() -> [check:list(2, fun char/0) ++ check:pick([[], [], ["a"], [16#D800], [16#FFFF], [-1], a])] end).

char() -> check:pick("aaazZ_@1 '\"\\\n\t\e\d\0" ++ [128, 160, 215, 223, 247, 255, 1024]).

reading() ->
    check:calls(fread, 300, fun io_lib:fread/2, fun() -> [read_format(), input()] end),
    check:calls(fread_on, 200, fun(Format, Inputs) -> read_on([], Inputs, Format) end,
                fun() -> [read_format(), [input(), input(), eof]] end).

read_on(Continuation, [Input | Rest], Format) ->
    case io_lib:fread(Continuation, Input, Format) of
        {more, Next} -> read_on(Next, Rest, Format);
        Done -> Done
    end.

read_format() ->
    Sequences = ["~d", "~d", "~2d", "~u", "~16u", "~-", "~#", "~f", "~s", "~ts", "~3s", "~a", "~c", "~2c", "~*s", "~l",
                 "~~", " ", "a"],
    check:pick(Sequences) ++ check:pick(["", "" | Sequences]).

input() ->
    Parts = ["12", "-3", " ", " ", "\n", "a", "1.5e2", "16#fF", "~", [1024]],
    lists:append(check:list(4, fun() -> check:pick(Parts) end)).
