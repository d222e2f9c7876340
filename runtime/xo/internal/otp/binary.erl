%% Searching, splitting and joining binaries.
-module(binary).
-xo_steady(true).
-export([bin_to_list/1, bin_to_list/2, bin_to_list/3, compile_pattern/1, join/2, list_to_bin/1,
         longest_common_prefix/1, longest_common_suffix/1, match/2, match/3, matches/2, matches/3, part/2,
         replace/3, replace/4, split/2, split/3]).

-define(SEARCH, xo@internal@term@byte_search).

bin_to_list(Subject) when is_binary(Subject) -> [Byte || <<Byte>> <= Subject];
bin_to_list(_) -> error(badarg).

bin_to_list(Subject, Part) -> bin_to_list(part(Subject, Part)).

bin_to_list(Subject, Place, Length) -> bin_to_list(binary:part(Subject, Place, Length)).

list_to_bin(Data) when is_list(Data) -> iolist_to_binary(Data);
list_to_bin(_) -> error(badarg).

part(Subject, {Place, Length}) -> binary:part(Subject, Place, Length);
part(_, _) -> error(badarg).

join([], Separator) when is_binary(Separator) -> <<>>;
join([First | Rest], Separator) when is_binary(First), is_binary(Separator) -> join(Rest, Separator, First);
join(_, _) -> error(badarg).

join([], _, Joined) -> Joined;
join([Next | Rest], Separator, Joined) when is_binary(Next) ->
    join(Rest, Separator, <<Joined/binary, Separator/binary, Next/binary>>);
join(_, _, _) -> error(badarg).

longest_common_prefix(Binaries) -> longest_common(Binaries, fun binary:at/2).

longest_common_suffix(Binaries) ->
    longest_common(Binaries, fun(Binary, Index) -> binary:at(Binary, byte_size(Binary) - 1 - Index) end).

longest_common([First | Rest], At) when is_binary(First) -> longest_common(Rest, First, At, byte_size(First));
longest_common(_, _) -> error(badarg).

longest_common([], _, _, Length) -> Length;
longest_common([Next | Rest], First, At, Length) when is_binary(Next) ->
    longest_common(Rest, First, At, common(First, Next, At, 0, min(Length, byte_size(Next))));
longest_common(_, _, _, _) -> error(badarg).

common(_, _, _, Limit, Limit) -> Limit;
common(Left, Right, At, Index, Limit) ->
    case At(Left, Index) =:= At(Right, Index) of
        true -> common(Left, Right, At, Index + 1, Limit);
        false -> Index
    end.

%% Searching

compile_pattern(Needle) when is_binary(Needle) -> compile_pattern([Needle]);
compile_pattern([_] = Needles) -> {bm, ?SEARCH:compile(Needles)};
compile_pattern(Needles) -> {ac, ?SEARCH:compile(Needles)}.

compiled({Kind, Compiled}) when Kind =:= bm; Kind =:= ac -> Compiled;
compiled(Needle) when is_binary(Needle) -> ?SEARCH:compile([Needle]);
compiled(Needles) -> ?SEARCH:compile(Needles).

match(Subject, Pattern) -> match(Subject, Pattern, []).

match(Subject, Pattern, Options) ->
    case ?SEARCH:matches(Subject, compiled(Pattern), scope(Options, Subject, whole(Subject)), false) of
        [] -> nomatch;
        [Found] -> Found
    end.

matches(Subject, Pattern) -> matches(Subject, Pattern, []).

matches(Subject, Pattern, Options) ->
    ?SEARCH:matches(Subject, compiled(Pattern), scope(Options, Subject, whole(Subject)), true).

whole(Subject) -> {0, byte_size(Subject)}.

scope([], _, Scope) -> Scope;
scope([{scope, Scope} | Rest], Subject, _) ->
    part(Subject, Scope),
    scope(Rest, Subject, Scope);
scope(_, _, _) -> error(badarg).

split(Subject, Pattern) -> ?SEARCH:split(Subject, compiled(Pattern), whole(Subject), false).

split(Subject, Pattern, Options) -> split(Subject, compiled(Pattern), Options, whole(Subject), false, none).

split(Subject, Pattern, Options, Scope, IsGlobal, Trim) ->
    case Options of
        [] -> trim(Trim, ?SEARCH:split(Subject, Pattern, Scope, IsGlobal));
        [global | Rest] -> split(Subject, Pattern, Rest, Scope, true, Trim);
        [trim | Rest] when Trim =:= all -> split(Subject, Pattern, Rest, Scope, IsGlobal, all);
        [trim | Rest] -> split(Subject, Pattern, Rest, Scope, IsGlobal, trailing);
        [trim_all | Rest] -> split(Subject, Pattern, Rest, Scope, IsGlobal, all);
        [{scope, _} = Part | Rest] -> split(Subject, Pattern, Rest, scope([Part], Subject, Scope), IsGlobal, Trim);
        _ -> error(badarg)
    end.

trim(none, Pieces) -> Pieces;
trim(all, Pieces) -> [Piece || Piece <- Pieces, Piece =/= <<>>];
trim(trailing, []) -> [];
trim(trailing, [First | Rest]) ->
    case trim(trailing, Rest) of
        [] when First =:= <<>> -> [];
        Kept -> [First | Kept]
    end.

replace(Subject, Pattern, Replacement) -> replace(Subject, Pattern, Replacement, []).

replace(Subject, Pattern, Replacement, Options) when is_binary(Replacement); is_function(Replacement, 1) ->
    {Scope, IsGlobal, Places} = replace_options(Options, whole(Subject), false, []),
    Found = ?SEARCH:matches(Subject, compiled(Pattern), Scope, IsGlobal),
    iolist_to_binary(replaced(Subject, 0, Found, substitute(Replacement, Places)));
replace(_, _, _, _) -> error(badarg).

replace_options(Options, Scope, IsGlobal, Places) ->
    case Options of
        [] -> {Scope, IsGlobal, Places};
        [global | Rest] -> replace_options(Rest, Scope, true, Places);
        [{scope, Part} | Rest] -> replace_options(Rest, Part, IsGlobal, Places);
        [{insert_replaced, Place} | Rest] when is_integer(Place) -> replace_options(Rest, Scope, IsGlobal, [Place]);
        [{insert_replaced, List} | Rest] when is_list(List) -> replace_options(Rest, Scope, IsGlobal, List);
        _ -> error(badarg)
    end.

substitute(Replacement, _) when is_function(Replacement) -> Replacement;
substitute(Replacement, []) -> fun(_) -> Replacement end;
substitute(Replacement, Places) ->
    Gaps = [{Place, 0} || Place <- lists:sort(Places)],
    fun(Matched) -> replaced(Replacement, 0, Gaps, fun(_) -> Matched end) end.

replaced(Subject, Done, [], _) -> [binary:part(Subject, Done, byte_size(Subject) - Done)];
replaced(Subject, Done, [{Place, Length} | Rest], Substitute) ->
    Before = binary:part(Subject, Done, Place - Done),
    New = Substitute(binary:part(Subject, Place, Length)),
    [Before, New | replaced(Subject, Place + Length, Rest, Substitute)].
