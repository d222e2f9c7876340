%% Unicode's normal forms of a list of code points, as UAX #15 defines them.
-module(xo_normal_form).
-xo_steady(true).
-export([nfd/1, nfkd/1, nfc/1, nfkc/1]).

-define(TABLES, xo@internal@term@normal_forms).

%% A Hangul syllable is one of 19 leading consonants, one of 21 vowels, and one of 27 trailing consonants or none.
-define(SYLLABLE, 16#AC00).
-define(LAST_SYLLABLE, 16#D7A3).
-define(LEADING, 16#1100).
-define(VOWEL, 16#1161).
-define(NO_TRAILING, 16#11A7).

nfd(Chars) -> ordered(lists:flatmap(fun canonical/1, Chars), [], []).

nfkd(Chars) -> ordered(lists:flatmap(fun compatible/1, Chars), [], []).

nfc(Chars) -> composed(nfd(Chars), []).

nfkc(Chars) -> composed(nfkd(Chars), []).

canonical(Char) when Char < 128 -> [Char];
canonical(Char) when is_integer(Char, ?SYLLABLE, ?LAST_SYLLABLE) ->
    Index = Char - ?SYLLABLE,
    [?LEADING + Index div 28 div 21, ?VOWEL + Index div 28 rem 21 | [?NO_TRAILING + Index rem 28 || Index rem 28 > 0]];
canonical(Char) -> case ?TABLES:canonical(Char) of [] -> [Char]; Parts -> Parts end.

compatible(Char) when Char < 128 -> [Char];
compatible(Char) ->
    case ?TABLES:compatible(Char) of
        [] -> canonical(Char);
        Parts -> lists:flatmap(fun canonical/1, Parts)
    end.

class(Char) when Char < 128 -> 0;
class(Char) -> ?TABLES:combining_class(Char).

%% Each run of marks is sorted by class. Marks and Done are reversed.
ordered([], Marks, Done) -> lists:reverse(with_marks(Marks, Done));
ordered([Char | Rest], Marks, Done) ->
    case class(Char) of
        0 -> ordered(Rest, [], [Char | with_marks(Marks, Done)]);
        Class -> ordered(Rest, [{Class, Char} | Marks], Done)
    end.

with_marks([], Done) -> Done;
with_marks(Marks, Done) -> lists:reverse([Mark || {_, Mark} <- lists:keysort(1, lists:reverse(Marks))], Done).

composed([], Done) -> lists:reverse(Done);
composed([Starter | Rest], Done) -> absorb(Starter, Rest, [], -1, Done).

%% The marks that the starter has passed over block a character whose class is no higher than theirs.
absorb(Starter, [], Passed, _, Done) -> composed([], Passed ++ [Starter | Done]);
absorb(Starter, [Char | Rest] = Chars, Passed, Highest, Done) ->
    Class = class(Char),
    case Class > Highest andalso composite(Starter, Char) of
        {ok, Composite} -> absorb(Composite, Rest, Passed, Highest, Done);
        _ when Class =:= 0 -> composed(Chars, Passed ++ [Starter | Done]);
        _ -> absorb(Starter, Rest, [Char | Passed], Class, Done)
    end.

composite(_, Second) when Second < 128 -> {error, nil};
composite(First, Second) when is_integer(First - ?LEADING, 0, 18), is_integer(Second - ?VOWEL, 0, 20) ->
    {ok, ?SYLLABLE + ((First - ?LEADING) * 21 + Second - ?VOWEL) * 28};
composite(First, Second) when is_integer(First, ?SYLLABLE, ?LAST_SYLLABLE), (First - ?SYLLABLE) rem 28 =:= 0,
                              is_integer(Second - ?NO_TRAILING, 1, 27) ->
    {ok, First + Second - ?NO_TRAILING};
composite(First, Second) -> ?TABLES:composite(First, Second).
