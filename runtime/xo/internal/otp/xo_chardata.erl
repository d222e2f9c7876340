%% Walks over chardata from its start, in time that does not depend on how much follows.
-module(xo_chardata).
-xo_steady(true).
-export([next_codepoint/1, next_grapheme/1, grapheme/1, span/3, front/3, after_prefix/2, search/2, utf8/1,
         codepoints/1]).

%% No two code points below the first combining mark share a cluster, but for CR and LF.
-define(ARE_APART(First, Second), (is_integer(First, 0, 16#2FF) andalso is_integer(Second, 0, 16#2FF)
                                   andalso First =/= $\r)).

next_codepoint([Char | _] = Text) when is_integer(Char, 0, 16#10FFFF) -> Text;
next_codepoint([First]) -> next_codepoint(First);
next_codepoint([First | Rest]) ->
    case next_codepoint(First) of
        [] -> next_codepoint(Rest);
        [Char | More] when More =:= []; More =:= <<>> -> [Char | Rest];
        [Char | More] -> [Char, More | Rest];
        {error, Bad} -> {error, [Bad | Rest]}
    end;
next_codepoint(<<Char/utf8, Rest/binary>>) -> [Char | Rest];
next_codepoint(Text) when Text =:= []; Text =:= <<>> -> [];
next_codepoint(Text) when is_binary(Text) -> {error, Text}.

next_grapheme([First, Second | _] = Text) when ?ARE_APART(First, Second) -> Text;
next_grapheme(<<First, Second, _/binary>> = Text) when First < 128, Second < 128, First =/= $\r ->
    [First | binary_part(Text, 1, byte_size(Text) - 1)];
next_grapheme(Text) ->
    case next_codepoint(Text) of
        [First | More] ->
            case xo@internal@term@characters:cluster(First, More, fun step/1) of
                {[_], Rest} -> [First | Rest];
                {Cluster, Rest} -> [Cluster | Rest]
            end;
        End -> End
    end.

step(Text) ->
    case next_codepoint(Text) of
        [Char | Rest] -> {ok, {Char, Rest}};
        _ -> {error, nil}
    end.

grapheme(Text) -> checked(next_grapheme(Text)).

codepoint(Text) -> checked(next_codepoint(Text)).

checked({error, Bad}) -> error({badarg, Bad});
checked(Next) -> Next.

%% Passes up to Most clusters that Accepts takes. Gives how many code points those had, and the rest.
span(Text, Accepts, Most) -> span(Text, Accepts, Most, 0).

span(Text, _, 0, Count) -> {Count, Text};
span(Text, Accepts, Most, Count) ->
    case grapheme(Text) of
        [] when is_binary(Text) -> {Count, Text};
        [] -> {Count, []};
        [Cluster | Rest] ->
            case Accepts(Cluster) of
                true -> span(Rest, Accepts, one_fewer(Most), Count + cluster_size(Cluster));
                false -> {Count, Text}
            end
    end.

one_fewer(infinity) -> infinity;
one_fewer(Count) -> Count - 1.

cluster_size(Char) when is_integer(Char) -> 1;
cluster_size(Chars) -> length(Chars).

%% The Count code points before Rest. What came from a binary stays in one, so that iodata stays iodata.
front(Text, _, Rest) when is_binary(Text) -> binary_part(Text, 0, byte_size(Text) - byte_size(Rest));
front(Text, Count, _) -> collect(Text, Count, [], false).

collect(_, 0, Seen, false) -> lists:reverse(Seen);
collect(_, 0, Seen, true) -> utf8(lists:reverse(Seen));
collect(Text, Count, Seen, HadBinary) ->
    [Char | Rest] = next_codepoint(Text),
    collect(Rest, Count - 1, [Char | Seen], HadBinary orelse starts_in_binary(Text)).

starts_in_binary([Empty | Rest]) when Empty =:= []; Empty =:= <<>> -> starts_in_binary(Rest);
starts_in_binary([First | _]) -> starts_in_binary(First);
starts_in_binary(Text) -> is_binary(Text).

%% The prefix is code points, of which the last must not join what follows.
after_prefix(Text, []) -> Text;
after_prefix(Text, [Last]) ->
    case grapheme(Text) of
        [Last | Rest] -> Rest;
        _ -> nomatch
    end;
after_prefix(Text, [Char | Prefix]) ->
    case codepoint(Text) of
        [Char | Rest] -> after_prefix(Rest, Prefix);
        _ -> nomatch
    end.

%% Gives the count for front/3, the text from the first match on, and the text after that match.
search(Text, Needle) when is_binary(Text) -> search_bytes(Text, Needle, utf8(Needle));
search(Text, Needle) -> search_list(Text, Needle, 0).

search_bytes(Text, Needle, Bytes) ->
    case binary:match(Text, Bytes) of
        nomatch -> nomatch;
        {Start, _} ->
            <<_:Start/binary, Found/binary>> = Text,
            case after_prefix(Found, Needle) of
                nomatch -> search_bytes(tl(next_codepoint(Found)), Needle, Bytes);
                After -> {0, Found, After}
            end
    end.

search_list(Text, [First | _] = Needle, Count) ->
    case codepoint(Text) of
        [] -> nomatch;
        [First | Rest] ->
            case after_prefix(Text, Needle) of
                nomatch -> search_list(Rest, Needle, Count + 1);
                After -> {Count, Text, After}
            end;
        [_ | Rest] -> search_list(Rest, Needle, Count + 1)
    end.

utf8(Text) ->
    case unicode:characters_to_binary(Text) of
        {_, _, Bad} -> error({badarg, Bad});
        Bytes -> Bytes
    end.

codepoints(Text) -> [Char || <<Char/utf8>> <= utf8(Text)].
