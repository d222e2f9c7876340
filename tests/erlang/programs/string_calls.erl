-module(string_calls).
-export([main/0]).

-define(TIMES, 30).

main() ->
    chardata(),
    letter_case(),
    numbers(),
    flat_lists(),
    [check:call(Bad, fun() -> {string:next_grapheme(Bad), string:next_codepoint(Bad)} end) || Bad <- [<<255>>, a, [a]]],
    [check:call(invalid, fun() -> Fun(<<"a", 255, "b">>) end)
     || Fun <- [fun string:length/1, fun string:uppercase/1, fun string:reverse/1, fun string:to_graphemes/1]].

%% Results for a binary or a flat list must be the same terms. For mixed data only their characters are documented.
calls(Label, Fun, Makers) ->
    Rest = fun() -> [Make() || Make <- Makers] end,
    check:calls(Label, ?TIMES, fun(Arguments) -> apply(Fun, Arguments) end, fun() -> [[plain() | Rest()]] end),
    check:calls(Label, ?TIMES div 3, fun(Arguments) -> characters(Label, apply(Fun, Arguments)) end,
                fun() -> [[[plain(), [plain()] | plain()] | Rest()]] end).

characters(Label, Parts) when Label =:= split; Label =:= lexemes -> [characters(text, Part) || Part <- Parts];
characters(_, {Front, Back}) -> {characters(text, Front), characters(text, Back)};
characters(_, Text) when is_list(Text); is_binary(Text) -> unicode:characters_to_binary(Text);
characters(_, Other) -> Other.

plain() -> either(lists:append(check:list(6, fun piece/0))).

piece() ->
    check:pick(["a", "a", "b", "B", " ", " ", ",", "\n", "\r\n", "é", "ß", [$e, 769], "ф", [16#1F1F8, 16#1F1EA]]).

either(Chars) -> check:pick([Chars, unicode:characters_to_binary(Chars)]).

pattern() -> either(check:pick(["", "a", "a", " ", "aa", "a ", "e", "\n", "\r\n", [$e, 769], "ф"])).

clusters() -> check:pick([" ", " ,", "ab", "e", ["\r\n", $\n], [[$e, 769], $a], "ф "]).

one_of(Choices) -> fun() -> check:pick(Choices) end.

chardata() ->
    Count = one_of([0, 1, 2, 3, 7]),
    Side = one_of([leading, trailing]),
    Sides = one_of([leading, trailing, both]),
    Where = one_of([leading, trailing, all]),
    Flag = one_of([true, false]),
    Pattern = fun pattern/0,
    Clusters = fun clusters/0,
    [calls(Label, Fun, Makers) || {Label, Fun, Makers} <- [
        {is_empty, fun string:is_empty/1, []}, {length, fun string:length/1, []},
        {to_graphemes, fun string:to_graphemes/1, []}, {reverse, fun string:reverse/1, []},
        {next_codepoint, fun string:next_codepoint/1, []}, {next_grapheme, fun string:next_grapheme/1, []},
        {equal, fun string:equal/2, [Pattern]},
        {equal, fun(Text, Fold) -> string:equal(Text, string:uppercase(Text), Fold) end, [Flag]},
        {equal, fun string:equal/4, [Pattern, Flag, one_of([none])]},
        {jaro, fun(Left, Right) -> round(string:jaro_similarity(Left, Right) * 1.0e9) end, [fun plain/0]},
        {slice, fun string:slice/2, [Count]}, {slice, fun string:slice/3, [Count, one_of([0, 1, 3, infinity])]},
        {pad, fun string:pad/2, [Count]}, {pad, fun string:pad/3, [Count, Sides]},
        {pad, fun string:pad/4, [Count, Sides, one_of([$0, "ab"])]},
        {trim, fun string:trim/1, []}, {trim, fun string:trim/2, [Sides]}, {trim, fun string:trim/3, [Sides, Clusters]},
        {chomp, fun string:chomp/1, []}, {take, fun string:take/2, [Clusters]},
        {take, fun string:take/3, [Clusters, Flag]}, {take, fun string:take/4, [Clusters, Flag, Side]},
        {lexemes, fun string:lexemes/2, [Clusters]},
        {nth_lexeme, fun string:nth_lexeme/3, [one_of([1, 2, 3]), Clusters]},
        {prefix, fun string:prefix/2, [Pattern]}, {find, fun string:find/2, [Pattern]},
        {find, fun string:find/3, [Pattern, Side]}, {split, fun string:split/2, [Pattern]},
        {split, fun string:split/3, [Pattern, Where]}, {replace, fun string:replace/3, [Pattern, Pattern]},
        {replace, fun string:replace/4, [Pattern, Pattern, Where]},
        {uppercase, fun string:uppercase/1, []}, {lowercase, fun string:lowercase/1, []},
        {titlecase, fun string:titlecase/1, []}, {casefold, fun string:casefold/1, []}]].

letter_case() ->
    [check:show(Char, [string:titlecase([Char]), string:casefold([Char])])
     || {First, Last} <- [{128, 16#24F}, {16#370, 16#3FF}, {16#10D0, 16#10D1}, {16#13F0, 16#13FD},
                          {16#1E96, 16#1E9E}, {16#1F80, 16#1FFF}, {16#FB00, 16#FB17}],
        Char <- lists:seq(First, Last)].

numbers() ->
    Parts = ["1", "1", "20", "-", "+", ".", ".5", ".5", ",", "e", "e-3", "E999", "x", " "],
    check:calls(numbers, ?TIMES * 5, fun(Text) -> {string:to_integer(Text), string:to_float(Text)} end,
                fun() -> [either(lists:append(check:list(4, one_of(Parts))))] end),
    check:show(not_text, {string:to_integer(a), string:to_float(1)}).

flat_lists() ->
    Text = fun() -> check:list(6, one_of("aab  Zéÿ×Þф")) end,
    Short = one_of(["a", "ab", " ", "a ", "aa"]),
    Char = one_of("a é"),
    Count = one_of([0, 1, 2, 3, 6]),
    Nth = one_of([1, 2, 3]),
    Side = one_of([left, right, both]),
    [check:calls(Label, ?TIMES, Fun, fun() -> [Make() || Make <- Makers] end) || {Label, Fun, Makers} <- [
        {len, fun string:len/1, [Text]}, {concat, fun string:concat/2, [Text, Short]},
        {chars, fun string:chars/2, [Char, Count]}, {chars, fun string:chars/3, [Char, Count, Short]},
        {copies, fun string:copies/2, [Short, Count]},
        {join, fun string:join/2, [fun() -> check:list(3, Text) end, Short]},
        {chr, fun string:chr/2, [Text, Char]}, {rchr, fun string:rchr/2, [Text, Char]},
        {str, fun string:str/2, [Text, Short]}, {rstr, fun string:rstr/2, [Text, Short]},
        {span, fun string:span/2, [Text, Short]}, {cspan, fun string:cspan/2, [Text, Short]},
        {substr, fun string:substr/2, [Text, Count]}, {substr, fun string:substr/3, [Text, Count, Count]},
        {sub_string, fun string:sub_string/2, [Text, Count]},
        {sub_string, fun string:sub_string/3, [Text, Count, Count]}, {tokens, fun string:tokens/2, [Text, Short]},
        {words, fun string:words/1, [Text]}, {words, fun string:words/2, [Text, Char]},
        {sub_word, fun string:sub_word/2, [Text, Nth]}, {sub_word, fun string:sub_word/3, [Text, Nth, Char]},
        {strip, fun string:strip/1, [Text]}, {strip, fun string:strip/2, [Text, Side]},
        {strip, fun string:strip/3, [Text, Side, Char]},
        {left, fun string:left/2, [Text, Count]}, {left, fun string:left/3, [Text, Count, Char]},
        {right, fun string:right/2, [Text, Count]}, {right, fun string:right/3, [Text, Count, Char]},
        {centre, fun string:centre/2, [Text, Count]}, {centre, fun string:centre/3, [Text, Count, Char]},
        {to_lower, fun string:to_lower/1, [Text]}, {to_upper, fun string:to_upper/1, [Text]},
        {to_lower, fun string:to_lower/1, [Char]}, {to_upper, fun string:to_upper/1, [Char]}]].
