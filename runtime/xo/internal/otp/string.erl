%% Strings as chardata, counted in grapheme clusters. The older functions on flat lists are in a header.
-module(string).
-xo_steady(true).
-export([is_empty/1, length/1, to_graphemes/1, reverse/1, next_codepoint/1, next_grapheme/1, equal/2, equal/3,
         equal/4, jaro_similarity/2, slice/2, slice/3, pad/2, pad/3, pad/4, trim/1, trim/2, trim/3, chomp/1, take/2,
         take/3, take/4, lexemes/2, nth_lexeme/3, prefix/2, find/2, find/3, split/2, split/3, replace/3, replace/4,
         uppercase/1, lowercase/1, titlecase/1, casefold/1, to_integer/1, to_float/1]).
-compile({no_auto_import, [length/1]}).

-include("string_lists.hrl").

-define(WHITESPACE, ["\r\n", $\t, $\n, $\v, $\f, $\r, $\s, 16#85, 16#200E, 16#200F, 16#2028, 16#2029]).

is_empty([First | Rest]) -> is_empty(First) andalso is_empty(Rest);
is_empty(Text) -> Text =:= [] orelse Text =:= <<>>.

length(Text) -> gleam@string:length(xo_chardata:utf8(Text)).

to_graphemes(Text) ->
    case xo_chardata:grapheme(Text) of
        [] -> [];
        [Cluster | Rest] -> [Cluster | to_graphemes(Rest)]
    end.

reverse(Text) -> lists:reverse(to_graphemes(Text)).

next_codepoint(Text) -> xo_chardata:next_codepoint(Text).

next_grapheme(Text) -> xo_chardata:next_grapheme(Text).

%% Comparing

equal(Left, Right) when is_binary(Left), is_binary(Right) -> Left =:= Right;
equal(Left, Right) ->
    case {next_codepoint(Left), next_codepoint(Right)} of
        {[Char | LeftRest], [Char | RightRest]} -> equal(LeftRest, RightRest);
        {{error, Bad}, _} -> error({badarg, Bad});
        {_, {error, Bad}} -> error({badarg, Bad});
        Ends -> Ends =:= {[], []}
    end.

equal(Left, Right, false) -> equal(Left, Right);
equal(Left, Right, true) -> equal(casefold(Left), casefold(Right)).

equal(Left, Right, IgnoresCase, none) -> equal(Left, Right, IgnoresCase);
equal(Left, Right, false, Form) -> normal(Left, Form) =:= normal(Right, Form);
equal(Left, Right, true, Form) -> equal(casefold(normal(Left, Form)), casefold(normal(Right, Form)), false, Form).

normal(Text, Form) ->
    Normalise = map_get(Form, #{nfc => fun xo_normal_form:nfc/1, nfd => fun xo_normal_form:nfd/1,
                                nfkc => fun xo_normal_form:nfkc/1, nfkd => fun xo_normal_form:nfkd/1}),
    case unicode:characters_to_list(Text) of
        {_, _, Rest} -> error({badarg, Rest});
        Chars -> Normalise(Chars)
    end.

jaro_similarity(Left, Right) -> jaro(to_graphemes(Left), to_graphemes(Right)).

jaro([], []) -> 1.0;
jaro(Left, Right) ->
    Reach = max(max(len(Left), len(Right)) div 2 - 1, 0),
    Places = lists:foldr(fun({Place, Cluster}, Known) -> Known#{Cluster => [Place | places(Cluster, Known)]} end,
                         #{}, lists:enumerate(Right)),
    case jaro_matches(lists:enumerate(Left), Places, Reach) of
        [] -> 0.0;
        Matches ->
            Count = len(Matches),
            Moved = len([First || {{_, First}, {_, Second}} <- lists:zip(Matches, lists:sort(Matches)),
                                  First =/= Second]),
            (Count / len(Left) + Count / len(Right) + (Count - Moved / 2) / Count) / 3
    end.

jaro_matches([], _, _) -> [];
jaro_matches([{Place, Cluster} | Rest], Places, Reach) ->
    case lists:dropwhile(fun(Other) -> Other < Place - Reach end, places(Cluster, Places)) of
        [Other | Later] when Other =< Place + Reach ->
            [{Other, Cluster} | jaro_matches(Rest, Places#{Cluster => Later}, Reach)];
        Later -> jaro_matches(Rest, Places#{Cluster => Later}, Reach)
    end.

places(Cluster, Places) -> case Places of #{Cluster := Found} -> Found; _ -> [] end.

%% Parts

slice(Text, Start) when is_integer(Start), Start >= 0 -> element(2, xo_chardata:span(Text, fun any/1, Start)).

slice(Text, Start, infinity) -> slice(Text, Start);
slice(Text, Start, Length) when is_integer(Length), Length >= 0 ->
    element(1, divide(slice(Text, Start), fun any/1, Length)).

any(_) -> true.

divide(Text, Accepts, Most) ->
    {Count, Rest} = xo_chardata:span(Text, Accepts, Most),
    {xo_chardata:front(Text, Count, Rest), Rest}.

skip(Text, Accepts) -> element(2, xo_chardata:span(Text, Accepts, infinity)).

pad(Text, Length) -> pad(Text, Length, trailing).

pad(Text, Length, Direction) -> pad(Text, Length, Direction, $\s).

pad(Text, Length, Direction, Char) when is_integer(Length) ->
    Missing = max(Length - length(Text), 0),
    case Direction of
        leading -> [lists:duplicate(Missing, Char), Text];
        trailing -> [Text | lists:duplicate(Missing, Char)];
        both ->
            Half = lists:duplicate(Missing div 2, Char),
            [Half, Text, Half | lists:duplicate(Missing rem 2, Char)]
    end.

trim(Text) -> trim(Text, both).

trim(Text, Direction) -> trim(Text, Direction, ?WHITESPACE).

trim(Text, leading, Clusters) -> skip(Text, among(Clusters, false));
trim(Text, trailing, Clusters) when is_binary(Text) ->
    {_, End} = split_binary(Text, last_anchor(Text, byte_size(Text) - 1, lists:flatten(Clusters))),
    {_, Trimmed} = take(End, Clusters, false, trailing),
    xo_chardata:front(Text, 0, Trimmed);
trim(Text, trailing, Clusters) -> element(1, take(Text, Clusters, false, trailing));
trim(Text, both, Clusters) -> trim(trim(Text, leading, Clusters), trailing, Clusters).

%% Trimming cannot pass an ASCII character that is in none of the clusters, so what is before it need not be read.
last_anchor(_, Index, _) when Index =< 0 -> 0;
last_anchor(Bytes, Index, Chars) ->
    Byte = binary:at(Bytes, Index),
    case Byte < 128 andalso not lists:member(Byte, Chars) of
        true -> Index;
        false -> last_anchor(Bytes, Index - 1, Chars)
    end.

chomp(Text) -> trim(Text, trailing, ["\r\n", $\n]).

take(Text, Clusters) -> take(Text, Clusters, false).

take(Text, Clusters, IsComplement) -> take(Text, Clusters, IsComplement, leading).

take(Text, Clusters, IsComplement, leading) -> divide(Text, among(Clusters, IsComplement), infinity);
take(Text, Clusters, IsComplement, trailing) ->
    {Count, Rest} = last_run(Text, among(Clusters, IsComplement), among(Clusters, not IsComplement), 0),
    {xo_chardata:front(Text, Count, Rest), Rest}.

among(Clusters, false) when is_list(Clusters) -> fun(Cluster) -> lists:member(Cluster, Clusters) end;
among(Clusters, true) when is_list(Clusters) -> fun(Cluster) -> not lists:member(Cluster, Clusters) end.

last_run(Text, Accepts, Refuses, Passed) ->
    {Before, Run} = xo_chardata:span(Text, Refuses, infinity),
    {Within, Rest} = xo_chardata:span(Run, Accepts, infinity),
    case is_empty(Rest) of
        true -> {Passed + Before, Run};
        false -> last_run(Rest, Accepts, Refuses, Passed + Before + Within)
    end.

lexemes(Text, []) -> [Text || Text =/= []];
lexemes(Text, Separators) ->
    case next_lexeme(Text, Separators) of
        {Empty, _} when Empty =:= []; Empty =:= <<>> -> [];
        {Lexeme, Rest} -> [Lexeme | lexemes(Rest, Separators)]
    end.

nth_lexeme(Text, 1, []) -> Text;
nth_lexeme(Text, 1, Separators) -> element(1, next_lexeme(Text, Separators));
nth_lexeme(Text, Number, Separators) when is_integer(Number), Number > 1 ->
    case next_lexeme(Text, Separators) of
        {Empty, _} when Empty =:= []; Empty =:= <<>> -> Empty;
        {_, Rest} -> nth_lexeme(Rest, Number - 1, Separators)
    end.

next_lexeme(Text, Separators) -> take(trim(Text, leading, Separators), Separators, true).

%% Searching

prefix(Text, Prefix) -> xo_chardata:after_prefix(Text, xo_chardata:codepoints(Prefix)).

find(Text, Pattern) -> find(Text, Pattern, leading).

find(Text, Pattern, Direction) ->
    case xo_chardata:codepoints(Pattern) of
        [] -> Text;
        Needle ->
            case search(Text, Needle, Direction) of
                {_, Found, _} -> Found;
                nomatch -> nomatch
            end
    end.

search(Text, Needle, leading) -> xo_chardata:search(Text, Needle);
search(Text, Needle, trailing) ->
    case last_match(xo_chardata:search(Text, Needle), Needle) of
        {_, Found, After} when is_list(Text) ->
            {len(xo_chardata:codepoints(Text)) - len(xo_chardata:codepoints(Found)), Found, After};
        Match -> Match
    end.

last_match(nomatch, _) -> nomatch;
last_match({_, Found, _} = Match, Needle) ->
    case xo_chardata:search(tl(next_codepoint(Found)), Needle) of
        nomatch -> Match;
        Later -> last_match(Later, Needle)
    end.

split(Text, Pattern) -> split(Text, Pattern, leading).

split(Text, Pattern, Where) -> split_at(Text, xo_chardata:codepoints(Pattern), Where).

split_at(Text, [], _) -> [Text];
split_at(Text, Needle, Where) ->
    case search(Text, Needle, case Where of all -> leading; _ -> Where end) of
        nomatch -> [Text];
        {Count, Found, After} when Where =:= all ->
            [xo_chardata:front(Text, Count, Found) | split_at(After, Needle, all)];
        {Count, Found, After} -> [xo_chardata:front(Text, Count, Found), After]
    end.

replace(Text, Pattern, Replacement) -> replace(Text, Pattern, Replacement, leading).

replace(Text, Pattern, Replacement, Where) -> lists:join(Replacement, split(Text, Pattern, Where)).

%% Case

uppercase(Text) -> convert(Text, fun gleam@string:uppercase/1).

lowercase(Text) -> convert(Text, fun gleam@string:lowercase/1).

casefold(Text) -> convert(Text, fun(Bytes) -> << <<(folded(Char))/binary>> || <<Char/utf8>> <= Bytes >> end).

titlecase(Text) ->
    case next_codepoint(Text) of
        [] when is_binary(Text) -> Text;
        [] -> [];
        [Char | Rest] when is_binary(Text) -> <<(xo_chardata:utf8(titled(Char)))/binary, Rest/binary>>;
        [Char | Rest] -> titled(Char) ++ Rest;
        {error, Bad} -> error({badarg, Bad})
    end.

convert(Text, Convert) when is_binary(Text) -> Convert(xo_chardata:utf8(Text));
convert(Text, Convert) -> xo_chardata:codepoints(Convert(xo_chardata:utf8(Text))).

%% The runtime has tables for upper and lower case only. The other two follow from them, with these exceptions.
folded(Char) when is_integer(Char, $A, $Z) -> <<(Char - $A + $a)>>;
folded(Char) when Char < 128; Char =:= $ı -> <<Char/utf8>>;
folded(Cherokee) when is_integer(Cherokee, 16#13A0, 16#13FD); is_integer(Cherokee, 16#AB70, 16#ABBF) ->
    uppercase(<<Cherokee/utf8>>);
folded(Char) -> lowercase(uppercase(lowercase(<<Char/utf8>>))).

titled(Digraph) when is_integer(Digraph, $Ǆ, $ǌ) -> [$ǅ + (Digraph - $Ǆ) div 3 * 3];
titled(Digraph) when is_integer(Digraph, $Ǳ, $ǳ) -> [$ǲ];
titled(Georgian) when is_integer(Georgian, 16#10D0, 16#10FF) -> [Georgian];
titled(WithIota) when is_integer(WithIota, $ᾀ, $ᾯ) -> [WithIota bor 8];
titled(WithIota) when WithIota =:= $ᾳ; WithIota =:= $ῃ; WithIota =:= $ῳ -> [WithIota + 9];
titled(WithIota) when WithIota =:= $ᾼ; WithIota =:= $ῌ; WithIota =:= $ῼ -> [WithIota];
titled($ŉ) -> uppercase([$ŉ]);
titled(Char) ->
    [First | Rest] = uppercase([Char]),
    [First | [case Next of $ι -> 16#345; _ -> Next end || Next <- lowercase(Rest)]].

%% Numbers

to_integer(Text) -> to_number(Text, fun integer_size/1, fun erlang:list_to_integer/1, no_integer).

to_float(Text) ->
    Read = fun(Chars) -> list_to_float([case Char of $, -> $.; _ -> Char end || Char <- Chars]) end,
    to_number(Text, fun float_size/1, Read, no_float).

to_number(Text, Measure, Read, Absent) ->
    try xo_chardata:codepoints(element(1, take(Text, "+-0123456789eE.,"))) of
        Chars ->
            Size = Measure(Chars),
            try {Read(lists:sublist(Chars, Size)), slice(Text, Size)} catch error:badarg -> {error, Absent} end
    catch
        error:_ -> {error, badarg}
    end.

%% The size is 0 if there is no number.
integer_size([Sign | Rest]) when Sign =:= $+; Sign =:= $- -> marked_size(digit_count(Rest));
integer_size(Chars) -> digit_count(Chars).

float_size(Chars) ->
    Whole = integer_size(Chars),
    case lists:nthtail(Whole, Chars) of
        [Point | Rest] when Point =:= $.; Point =:= $, ->
            Fraction = digit_count(Rest),
            Whole + 1 + Fraction + exponent_size(lists:nthtail(Fraction, Rest));
        _ -> 0
    end.

exponent_size([Mark | Rest]) when Mark =:= $e; Mark =:= $E -> marked_size(integer_size(Rest));
exponent_size(_) -> 0.

marked_size(0) -> 0;
marked_size(Size) -> Size + 1.

digit_count(Chars) -> span(Chars, "0123456789").
