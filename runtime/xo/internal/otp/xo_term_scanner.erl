%% The tokens of terms in text. Each is `{Line, Token}`: a sign or `stop` as an atom, or a value with its kind.
-module(xo_term_scanner).
-export([tokens/1]).

-define(IS_DIGIT(Char), Char >= $0, Char =< $9).
-define(IS_SPACE(Char), Char =< $\s; Char >= 128, Char =< 160).
-define(IS_SMALL(Char), Char >= $a, Char =< $z; Char >= 16#DF, Char =< 16#FF, Char =/= 16#F7).

%% It throws `{Line, Message}`.
tokens(Chars) -> tokens(Chars, 1, []).

tokens([], _, Tokens) -> lists:reverse(Tokens);
tokens([$\n | Rest], Line, Tokens) -> tokens(Rest, Line + 1, Tokens);
tokens([Char | Rest], Line, Tokens) when ?IS_SPACE(Char) -> tokens(Rest, Line, Tokens);
tokens([$% | Rest], Line, Tokens) -> tokens(lists:dropwhile(fun(Char) -> Char =/= $\n end, Rest), Line, Tokens);
tokens([$", $", $" | _], Line, _) -> throw({Line, "triple-quoted strings are not supported"});
tokens([$" | Rest], Line, Tokens) -> quoted(string, $", Rest, Line, Tokens);
tokens([$~, $" | Rest], Line, Tokens) -> quoted(binary, $", Rest, Line, Tokens);
tokens([$' | Rest], Line, Tokens) -> quoted(atom, $', Rest, Line, Tokens);
tokens(Chars, Line, Tokens) ->
    try token(Chars) of {Token, Rest} -> tokens(Rest, Line, [{Line, Token} | Tokens])
    catch error:_ -> throw({Line, "bad term"})
    end.

token([$$ | Chars]) ->
    {Char, Rest} = character(Chars),
    {{number, Char}, Rest};
token([First | _] = Chars) when ?IS_DIGIT(First) -> number(Chars);
token([First | _] = Chars) when ?IS_SMALL(First) ->
    {Name, Rest} = lists:splitwith(fun is_in_name/1, Chars),
    {{atom, Name}, Rest};
token([$.]) -> {stop, []};
token([$., Next | Rest]) when ?IS_SPACE(Next); Next =:= $% -> {stop, [Next | Rest]};
token("<<" ++ Rest) -> {'<<', Rest};
token(">>" ++ Rest) -> {'>>', Rest};
token("=>" ++ Rest) -> {'=>', Rest};
token([Sign | Rest]) ->
    true = lists:member(Sign, "()[]{}#,|:/+-"),
    {list_to_atom([Sign]), Rest}.

is_in_name(Char) when ?IS_SMALL(Char); ?IS_DIGIT(Char); Char >= $A, Char =< $Z; Char =:= $_; Char =:= $@ -> true;
is_in_name(Char) -> Char >= 16#C0 andalso Char =< 16#DE andalso Char =/= 16#D7.

number(Chars) ->
    case digits(Chars) of
        {Base, [$# | After]} ->
            {Digits, Rest} = lists:splitwith(fun is_in_name/1, After),
            {{number, list_to_integer(without_underscores(Digits), list_to_integer(Base))}, Rest};
        {Whole, [$., Next | After]} when ?IS_DIGIT(Next) ->
            {Fraction, AfterFraction} = digits([Next | After]),
            {Exponent, Rest} = exponent(AfterFraction),
            {{number, list_to_float(Whole ++ "." ++ Fraction ++ Exponent)}, Rest};
        {Whole, Rest} -> {{number, list_to_integer(Whole)}, Rest}
    end.

exponent([Mark, First | After]) when Mark =:= $e; Mark =:= $E ->
    {Digits, Rest} = digits(After),
    {[$e, First | Digits], Rest};
exponent(Rest) -> {"", Rest}.

digits(Chars) ->
    {Digits, Rest} = lists:splitwith(fun(Char) -> Char >= $0 andalso Char =< $9 orelse Char =:= $_ end, Chars),
    {without_underscores(Digits), Rest}.

without_underscores(Digits) -> [Digit || Digit <- Digits, Digit =/= $_].

quoted(Kind, Quote, Chars, Line, Tokens) ->
    try until(Quote, Chars, Line, []) of
        {Content, Rest, LastLine} -> tokens(Rest, LastLine, [{Line, {Kind, Content}} | Tokens])
    catch error:_ -> throw({Line, "bad or unterminated quoted text"})
    end.

until(Quote, [Quote | Rest], Line, Content) -> {lists:reverse(Content), Rest, Line};
until(Quote, [$\n | Rest], Line, Content) -> until(Quote, Rest, Line + 1, [$\n | Content]);
until(Quote, Chars, Line, Content) ->
    {Char, Rest} = character(Chars),
    until(Quote, Rest, Line, [Char | Content]).

character([$\\ | Rest]) -> escape(Rest);
character([Char | Rest]) -> {Char, Rest}.

escape("x{" ++ Chars) ->
    {Digits, [$} | Rest]} = lists:splitwith(fun is_in_name/1, Chars),
    {list_to_integer(Digits, 16), Rest};
escape([$x, High, Low | Rest]) -> {list_to_integer([High, Low], 16), Rest};
escape("^?" ++ Rest) -> {$\d, Rest};
escape([$^, Char | Rest]) -> {Char band 31, Rest};
escape([First | _] = Chars) when First >= $0, First =< $7 -> octal(Chars, 3, 0);
escape([Char | Rest]) ->
    Named = #{$b => $\b, $d => $\d, $e => $\e, $f => $\f, $n => $\n, $r => $\r, $s => $\s, $t => $\t, $v => $\v},
    {maps:get(Char, Named, Char), Rest}.

octal([Digit | Rest], Left, Value) when Left > 0, Digit >= $0, Digit =< $7 ->
    octal(Rest, Left - 1, Value * 8 + Digit - $0);
octal(Rest, _, Value) -> {Value, Rest}.
