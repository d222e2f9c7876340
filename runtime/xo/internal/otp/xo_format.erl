%% The control sequences of io_lib:format/2. What is wrong in one raises any error, which io_lib makes `badarg`.
-module(xo_format).
-xo_steady(true).
-export([scan/2, unscan/1, build/2, characters/2]).

-include("xo_term_text.hrl").

-define(IS_LIMITED(Control), (Control =:= $s orelse Control =:= $w orelse Control =:= $W orelse Control =:= $p
                              orelse Control =:= $P)).

%% Scanning

scan(Format, Arguments) when is_atom(Format) -> scan(atom_to_list(Format), Arguments);
scan(Format, Arguments) when is_binary(Format) -> scan(binary_to_list(Format), Arguments);
scan([$~ | Format], Arguments) ->
    {Spec, Rest, Unused} = scan_fields(Format, Arguments),
    [Spec | scan(Rest, Unused)];
scan([Char | Rest], Arguments) -> [Char | scan(Rest, Arguments)];
scan([], []) -> [].

scan_fields(Format, Arguments) ->
    {Width, AfterWidth, ForPrecision} = scan_width(Format, Arguments),
    {Precision, AfterPrecision, ForPad} = scan_precision(AfterWidth, ForPrecision),
    {Pad, AfterPad, Unused} = scan_pad(AfterPrecision, ForPad),
    Spec = #{width => if Width =:= none -> none; true -> abs(Width) end,
             adjust => if Width < 0 -> left; true -> right end,
             precision => Precision, pad_char => Pad, encoding => latin1, strings => true, maps_order => undefined},
    scan_control(AfterPad, Unused, Spec).

scan_width([$- | Format], Arguments) ->
    {Width, Rest, Unused} = scan_number(Format, Arguments),
    {-Width, Rest, Unused};
scan_width(Format, Arguments) -> scan_number(Format, Arguments).

scan_precision([$. | Format], Arguments) -> scan_number(Format, Arguments);
scan_precision(Format, Arguments) -> {none, Format, Arguments}.

scan_pad([$., $* | Format], [Pad | Arguments]) -> {Pad, Format, Arguments};
scan_pad([$., Pad | Format], Arguments) -> {Pad, Format, Arguments};
scan_pad(Format, Arguments) -> {$\s, Format, Arguments}.

scan_number([$* | Format], [Number | Arguments]) when is_integer(Number) -> {Number, Format, Arguments};
scan_number(Format, Arguments) ->
    case lists:splitwith(fun(Char) -> is_integer(Char, $0, $9) end, Format) of
        {[], _} -> {none, Format, Arguments};
        {Digits, Rest} -> {list_to_integer(Digits), Rest, Arguments}
    end.

scan_control([$t | Format], Arguments, Spec) -> scan_control(Format, Arguments, Spec#{encoding := unicode});
scan_control([$l | Format], Arguments, Spec) -> scan_control(Format, Arguments, Spec#{strings := false});
scan_control([$k | Format], Arguments, Spec) -> scan_control(Format, Arguments, Spec#{maps_order := ordered});
scan_control([$K | Format], [Order | Arguments], Spec) -> scan_control(Format, Arguments, Spec#{maps_order := Order});
scan_control([Control | Format], Arguments, Spec) ->
    {Own, Unused} = lists:split(argument_count(Control), Arguments),
    {Spec#{control_char => Control, args => Own}, Format, Unused}.

argument_count(Control) when Control =:= $~; Control =:= $n -> 0;
argument_count(Control) when Control =:= $W; Control =:= $P; Control =:= $X; Control =:= $x -> 2;
argument_count(Control) ->
    true = lists:member(Control, "cfegswpBb#+i"),
    1.

unscan(Items) -> {lists:flatmap(fun source/1, Items), lists:flatmap(fun arguments/1, Items)}.

source(#{control_char := Control, width := Width, adjust := Adjust, precision := Precision, pad_char := Pad} = Spec) ->
    lists:flatten([$~, [$- || Adjust =:= left], [integer_to_list(Width) || Width =/= none],
                   [$. || Precision =/= none orelse Pad =/= $\s], [integer_to_list(Precision) || Precision =/= none],
                   [[$., Pad] || Pad =/= $\s], modifiers(Spec), Control]);
source(Char) -> [Char].

modifiers(#{encoding := Encoding, strings := Strings} = Spec) ->
    [[$t || Encoding =:= unicode], [$l || not Strings],
     case maps_order(Spec) of undefined -> ""; ordered -> "k"; _ -> "K" end].

arguments(#{args := Arguments} = Spec) ->
    [Order || Order <- [maps_order(Spec)], Order =/= undefined, Order =/= ordered] ++ Arguments;
arguments(_) -> [].

maps_order(#{maps_order := Order}) -> Order;
maps_order(_) -> undefined.

%% Building

build(Items, Limit) when Limit < 0 -> build(Items, {0, []}, unlimited);
build(Items, Limit) ->
    {Limited, Fixed} = lists:partition(fun is_limited/1, Items),
    build(Items, {0, []}, {max(Limit - text_length(build(Fixed, -1)), 0), length(Limited)}).

is_limited(#{control_char := Control}) -> ?IS_LIMITED(Control);
is_limited(_) -> false.

%% The place is a column, and the text since then, backwards: only ~p has that measured.
%% The budget is the characters that are left, and how many sequences share them.
build([#{control_char := Control} = Spec | Rest], Place, Budget) when ?IS_LIMITED(Control) ->
    Known = if Control =:= $p; Control =:= $P -> {column(Place), []}; true -> Place end,
    Text = limited(Spec, element(1, Known), share(Budget)),
    [Text | build(Rest, pass(Text, Known), spend(Text, Budget))];
build([#{control_char := Control, args := Arguments} = Spec | Rest], Place, Budget) ->
    Text = fixed(Control, Arguments, Spec),
    Text ++ build(Rest, pass(Text, Place), Budget);
build([Char | Rest], Place, Budget) -> [Char | build(Rest, pass(Char, Place), Budget)];
build([], _, _) -> [].

pass(Text, {Column, Since}) -> {Column, [Text | Since]}.

column({Column, Since}) -> io_lib:indentation(lists:reverse(Since), Column).

share(unlimited) -> -1;
share({Left, Count}) -> Left div Count.

spend(_, unlimited) -> unlimited;
spend(Text, {Left, Count}) -> {max(Left - text_length(Text), 0), Count - 1}.

text_length(Text) -> lists:flatlength(Text).

limited(#{control_char := $s, args := [Data], encoding := Encoding} = Spec, _, Limit) ->
    string(shorten(characters(Data, Encoding), Limit), Spec);
limited(#{control_char := Control, args := [Term | _]} = Spec, _, Limit) when Control =:= $w; Control =:= $W ->
    field(xo_term_layout:write(Term, style(Spec, false, Limit)), Spec);
limited(#{args := [Term | _], adjust := right, width := Width, precision := Start, strings := Strings} = Spec,
        Column, Limit) ->
    xo_term_layout:print(Term, given(Start, Column + 1), given(Width, 80), style(Spec, Strings, Limit)).

style(#{args := Arguments, encoding := Encoding} = Spec, Strings, Limit) ->
    Depth = case Arguments of [_] -> -1; [_, Given] when is_integer(Given) -> Given end,
    #style{depth = Depth, limit = Limit, encoding = Encoding, strings = Strings, maps_order = maps_order(Spec)}.

given(none, Default) -> Default;
given(Value, _) -> Value.

fixed($n, [], #{adjust := right, width := Width}) -> lists:duplicate(given(Width, 1), $\n);
fixed($i, [_], _) -> [];
fixed($~, [], Spec) -> repeated($~, Spec);
fixed($c, [Char], #{encoding := unicode} = Spec) when is_integer(Char) -> repeated(Char, Spec);
fixed($c, [Char], Spec) -> repeated(Char band 255, Spec);
fixed(Control, [Float], #{precision := Precision} = Spec) when is_float(Float) ->
    field(xo_format_float:text(Control, Float, given(Precision, 6)), Spec#{precision := none});
fixed(Control, [Integer | Prefix], #{precision := Precision} = Spec) when is_integer(Integer) ->
    Base = given(Precision, 10),
    Text = [$- || Integer < 0] ++ prefix(Control, Prefix, Base) ++ digits(Control, abs(Integer), Base),
    field(Text, Spec#{precision := none}).

prefix(Control, [], _) when Control =:= $B; Control =:= $b -> "";
prefix(Control, [], Base) when Control =:= $#; Control =:= $+ -> integer_to_list(Base) ++ "#";
prefix(_, [Prefix], _) when is_atom(Prefix) -> atom_to_list(Prefix);
prefix(_, [Prefix], _) ->
    true = io_lib:deep_char_list(Prefix),
    lists:flatten(Prefix).

digits(Control, Integer, Base) when Control =:= $B; Control =:= $X; Control =:= $# -> integer_to_list(Integer, Base);
digits(_, Integer, Base) -> [Digit bor 16#20 || Digit <- integer_to_list(Integer, Base)].

repeated(Char, #{width := Width, precision := Precision} = Spec) ->
    Count = given(Precision, given(Width, 1)),
    adjust(lists:duplicate(Count, Char), given(Width, Count) - Count, Spec).

%% Text that is too long for its field shows as stars.
field(Text, #{width := none, precision := none}) -> Text;
field(Text, #{width := Width, precision := Precision} = Spec) ->
    Field = given(Width, Precision),
    Room = min(Field, given(Precision, Field)),
    case length(Text) of
        Length when Length > Room -> adjust(lists:duplicate(Room, $*), Field - Room, Spec);
        Length -> adjust(Text, Field - Length, Spec)
    end.

adjust(Text, Count, #{adjust := left, pad_char := Pad}) -> Text ++ lists:duplicate(Count, Pad);
adjust(Text, Count, #{adjust := right, pad_char := Pad}) -> lists:duplicate(Count, Pad) ++ Text.

shorten(Chars, Limit) when Limit < 0; length(Chars) =< max(Limit, 3) -> Chars;
shorten(Chars, Limit) -> lists:sublist(Chars, max(Limit - 3, 0)) ++ "...".

string(Chars, #{width := none, precision := none}) -> Chars;
string(Chars, #{width := Width, precision := Precision} = Spec) when Width =:= Precision; Precision =:= none ->
    fit(Chars, Width, Spec);
string(Chars, #{width := Width, precision := Precision} = Spec) ->
    adjust(fit(Chars, Precision, Spec#{adjust := left}), given(Width, Precision) - Precision, Spec).

fit(Chars, Width, #{encoding := latin1} = Spec) ->
    Kept = lists:sublist(Chars, Width),
    adjust(Kept, Width - length(Kept), Spec);
fit(Chars, Width, Spec) ->
    Kept = gleam@string:slice(<< <<Char/utf8>> || Char <- Chars >>, 0, Width),
    adjust([Char || <<Char/utf8>> <= Kept], Width - gleam@string:length(Kept), Spec).

%% The characters that ~s takes its argument for.
characters(Atom, Encoding) when is_atom(Atom) -> characters(atom_to_list(Atom), Encoding);
characters(Data, Encoding) -> characters(Data, Encoding, []).

characters([Char | Rest], Encoding, After) when is_integer(Char, 0, 255); is_integer(Char), Encoding =:= unicode ->
    [Char | characters(Rest, Encoding, After)];
characters([First | Rest], Encoding, After) -> characters(First, Encoding, characters(Rest, Encoding, After));
characters([], _, After) -> After;
characters(Binary, Encoding, After) when is_binary(Binary) ->
    case Encoding =:= unicode andalso xo@internal@text@utf8:is_valid(Binary) of
        true -> [Char || <<Char/utf8>> <= Binary] ++ After;
        false -> binary_to_list(Binary) ++ After
    end.
