%% The older functions of `string`, on flat lists, whose positions count from 1.
-export([len/1, concat/2, chars/2, chars/3, copies/2, join/2, chr/2, rchr/2, str/2, rstr/2, span/2, cspan/2,
         substr/2, substr/3, sub_string/2, sub_string/3, tokens/2, words/1, words/2, sub_word/2, sub_word/3, strip/1,
         strip/2, strip/3, left/2, left/3, right/2, right/3, centre/2, centre/3, to_lower/1, to_upper/1]).

len(Chars) -> erlang:length(Chars).

concat(First, Second) -> First ++ Second.

chars(Char, Count) -> chars(Char, Count, []).

chars(Char, Count, Tail) when is_integer(Char) -> lists:duplicate(Count, Char) ++ Tail.

copies(Chars, Count) when is_list(Chars) -> lists:append(lists:duplicate(Count, Chars)).

join(Parts, Separator) when is_list(Separator) -> lists:append(lists:join(Separator, Parts)).

chr(Chars, Char) when is_integer(Char) -> str(Chars, [Char]).

rchr(Chars, Char) when is_integer(Char) -> rstr(Chars, [Char]).

str(Chars, Part) when is_list(Part) -> first_position(Chars, Part, 1).

first_position([], _, _) -> 0;
first_position([_ | Rest] = Chars, [_ | _] = Part, Position) ->
    case lists:prefix(Part, Chars) of
        true -> Position;
        false -> first_position(Rest, Part, Position + 1)
    end.

rstr(Chars, Part) ->
    case str(lists:reverse(Chars), lists:reverse(Part)) of
        0 -> 0;
        FromEnd -> len(Chars) - len(Part) - FromEnd + 2
    end.

span(Chars, Wanted) when is_list(Wanted) -> len(lists:takewhile(among(Wanted, false), Chars)).

cspan(Chars, Unwanted) when is_list(Unwanted) -> len(lists:takewhile(among(Unwanted, true), Chars)).

substr(Chars, Start) when is_list(Chars), is_integer(Start), Start >= 1 -> lists:nthtail(Start - 1, Chars).

substr(Chars, Start, Length) -> lists:sublist(substr(Chars, Start), Length).

sub_string(Chars, Start) -> substr(Chars, Start).

sub_string(Chars, Start, Stop) -> substr(Chars, Start, Stop - Start + 1).

tokens(Chars, Separators) ->
    case lists:splitwith(among(Separators, true), lists:dropwhile(among(Separators, false), Chars)) of
        {[], _} -> [];
        {Token, Rest} -> [Token | tokens(Rest, Separators)]
    end.

words(Chars) -> words(Chars, $\s).

words(Chars, Separator) when is_integer(Separator) -> max(len(tokens(Chars, [Separator])), 1).

sub_word(Chars, Number) -> sub_word(Chars, Number, $\s).

sub_word(Chars, Number, Separator) when is_integer(Number), Number >= 1, is_integer(Separator) ->
    case tokens(Chars, [Separator]) of
        Words when Number =< erlang:length(Words) -> lists:nth(Number, Words);
        _ -> []
    end.

strip(Chars) -> strip(Chars, both).

strip(Chars, Side) -> strip(Chars, Side, $\s).

strip(Chars, left, Char) when is_integer(Char) -> lists:dropwhile(fun(Other) -> Other =:= Char end, Chars);
strip(Chars, right, Char) -> lists:reverse(strip(lists:reverse(Chars), left, Char));
strip(Chars, both, Char) -> strip(strip(Chars, left, Char), right, Char).

left(Chars, Length) -> left(Chars, Length, $\s).

left(Chars, Length, Pad) -> lists:sublist(Chars, Length) ++ chars(Pad, max(Length - len(Chars), 0)).

right(Chars, Length) -> right(Chars, Length, $\s).

right(Chars, Length, Pad) -> lists:reverse(left(lists:reverse(Chars), Length, Pad)).

centre(Chars, Length) -> centre(Chars, Length, $\s).

centre(Chars, Length, Pad) ->
    case Length - len(Chars) of
        Missing when Missing < 0 -> substr(Chars, -Missing div 2 + 1, Length);
        Missing -> chars(Pad, Missing div 2, Chars ++ chars(Pad, Missing - Missing div 2))
    end.

to_lower(Chars) when is_list(Chars) -> [shift_case(Char, $A, $a) || Char <- Chars];
to_lower(Char) when is_integer(Char) -> shift_case(Char, $A, $a).

to_upper(Chars) when is_list(Chars) -> [shift_case(Char, $a, $A) || Char <- Chars];
to_upper(Char) when is_integer(Char) -> shift_case(Char, $a, $A).

%% Latin-1's accented letters lie alike in both cases, around the signs for multiplying and dividing.
shift_case(Char, From, To) when is_integer(Char, From, From + 25) -> Char - From + To;
shift_case(Char, From, To) when is_integer(Char, From + $À - $A, From + $Þ - $A), Char =/= From + $× - $A ->
    Char - From + To;
shift_case(Other, _, _) -> Other.
