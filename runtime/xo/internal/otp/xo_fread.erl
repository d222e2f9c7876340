%% The control sequences of io_lib:fread/2.
-module(xo_fread).
-export([read/2, resume/3]).

-define(IS_SPACE(Char), (Char =:= $\s orelse Char =:= $\t orelse Char =:= $\n orelse Char =:= $\r)).

%% The line is the start of one, backwards, that waits for its end.
-record(paused, {format, line = [], count = 0, items = []}).

read(Format, Input) -> read(Format, Input, 0, []).

resume([], Input, Format) -> resume(#paused{format = Format}, Input, Format);
resume(Paused, eof, _) -> read_line(Paused, [], eof);
resume(Paused, [$\r, $\n | Rest], _) -> read_line(Paused, "\r", Rest);
resume(Paused, [End | Rest], _) when End =:= $\n; End =:= $\r -> read_line(Paused, [End], Rest);
resume(#paused{line = Line} = Paused, [Char | Rest], Format) ->
    resume(Paused#paused{line = [Char | Line]}, Rest, Format);
resume(Paused, [], _) -> {more, Paused}.

read_line(#paused{format = Format, line = Line, count = Count, items = Items}, Ending, Rest) ->
    case read(Format, lists:reverse(Line), Count, Items) of
        {ok, Found, Unused} when Rest =:= eof -> {done, {ok, Found}, Unused};
        {ok, Found, []} -> {done, {ok, Found}, Rest};
        {ok, Found, Unused} -> {done, {ok, Found}, Unused ++ Ending ++ Rest};
        {more, _, 0, []} when Rest =:= eof -> {done, eof, eof};
        {more, _, _, _} when Rest =:= eof -> {done, {error, {fread, input}}, eof};
        {more, Left, Read, Seen} -> resume(#paused{format = Left, count = Read + 1, items = Seen}, Rest, Left);
        Failure -> {done, Failure, Rest}
    end.

read([], Input, _, Items) -> {ok, lists:reverse(Items), Input};
read([Space | Format], Input, Count, Items) when ?IS_SPACE(Space) ->
    {Spaces, Rest} = lists:splitwith(fun is_space/1, Input),
    read(Format, Rest, Count + length(Spaces), Items);
read([$~ | Sequence] = Whole, Input, Count, Items) ->
    case sequence(Sequence) of
        {IsKept, _, _, [$l | Format]} -> read(Format, Input, Count, [Count || IsKept] ++ Items);
        _ when Input =:= [] -> {more, Whole, Count, Items};
        {_, _, _, [$~ | Format]} when hd(Input) =:= $~ -> read(Format, tl(Input), Count + 1, Items);
        {IsKept, Width, Highest, [Control | Format]} ->
            try field(Control, Width, Highest, Input) of
                {Item, Used} -> read(Format, lists:nthtail(Used, Input), Count + Used, [Item || IsKept] ++ Items)
            catch
                error:_ -> {error, {fread, expected(Control)}}
            end;
        _ -> {error, {fread, format}}
    end;
read([Char | Format], [Char | Input], Count, Items) -> read(Format, Input, Count + 1, Items);
read(Format, [], Count, Items) -> {more, Format, Count, Items};
read(_, _, _, _) -> {error, {fread, input}}.

sequence([$* | Format]) -> sequence(false, Format);
sequence(Format) -> sequence(true, Format).

sequence(IsKept, Format) ->
    {Digits, Rest} = digits(Format, 10),
    Width = case Digits of [] -> none; _ -> list_to_integer(Digits) end,
    case Rest of
        [$t | Control] -> {IsKept, Width, 16#10FFFF, Control};
        _ -> {IsKept, Width, 255, Rest}
    end.

expected($d) -> integer;
expected($u) -> unsigned;
expected($#) -> based;
expected($f) -> float;
expected($s) -> string;
expected($a) -> atom;
expected($c) -> character;
expected(_) -> format.

%% Gives the item and how many characters it took, or raises any error.
field($-, _, _, [$- | _]) -> {-1, 1};
field($-, _, _, [$+ | _]) -> {1, 1};
field($-, _, _, _) -> {1, 0};
field($u, none, Highest, Input) -> field($u, 10, Highest, Input);
field($u, Base, _, Input) ->
    {Digits, _} = digits(Input, Base),
    {list_to_integer(Digits, Base), length(Digits)};
field($c, none, Highest, Input) -> field($c, 1, Highest, Input);
field($c, Width, Highest, Input) -> {value($s, exactly(Width, Input), Highest), Width};
field(Control, none, Highest, Input) ->
    {Spaces, Rest} = lists:splitwith(fun is_space/1, Input),
    Token = token(Control, Rest, Highest),
    true = Token =/= [] orelse Rest =:= [],
    {value(Control, Token, Highest), length(Spaces) + length(Token)};
field(Control, Width, Highest, Input) ->
    Start = lists:dropwhile(fun is_space/1, exactly(Width, Input)),
    {value(Control, lists:reverse(lists:dropwhile(fun is_space/1, lists:reverse(Start))), Highest), Width}.

exactly(Width, Input) ->
    {Chars, _} = lists:split(Width, Input),
    false = lists:member($\n, Chars),
    Chars.

token(Control, Input, Highest) when Control =:= $s; Control =:= $a ->
    lists:takewhile(fun(Char) -> Char =< Highest andalso not is_space(Char) end, Input);
token(Control, Input, _) -> numeral(Control, Input).

numeral($d, Input) -> element(1, signed(Input));
numeral($#, Input) ->
    {Base, [$# | Rest]} = signed(Input),
    Base ++ [$# | element(1, digits(Rest, abs(list_to_integer(Base))))];
numeral($f, Input) ->
    {Whole, [$. | AfterPoint]} = signed(Input),
    case digits(AfterPoint, 10) of
        {Fraction, [Mark | Rest]} when Mark =:= $e; Mark =:= $E ->
            Whole ++ [$. | Fraction] ++ [Mark | numeral($d, Rest)];
        {Fraction, _} -> Whole ++ [$. | Fraction]
    end.

value($d, Token, _) -> list_to_integer(Token);
value($f, Token, _) -> list_to_float(Token);
value($#, [$- | Token], Highest) -> -value($#, Token, Highest);
value($#, Token, _) ->
    {Base, [$# | Digits]} = signed(Token),
    list_to_integer(Digits, list_to_integer(Base));
value($a, Token, Highest) -> list_to_atom(value($s, Token, Highest));
value($s, Token, Highest) ->
    true = lists:all(fun(Char) -> Char =< Highest end, Token),
    Token.

signed([Sign | Input]) when Sign =:= $+; Sign =:= $- ->
    {Digits, Rest} = digits(Input, 10),
    {[Sign | Digits], Rest};
signed(Input) -> digits(Input, 10).

digits(Input, Base) -> lists:splitwith(fun(Char) -> digit_value(Char) < Base end, Input).

digit_value(Char) when is_integer(Char, $0, $9) -> Char - $0;
digit_value(Char) when is_integer(Char, $a, $z) -> Char - $a + 10;
digit_value(Char) when is_integer(Char, $A, $Z) -> Char - $A + 10;
digit_value(_) -> 36.

is_space(Char) -> ?IS_SPACE(Char).
