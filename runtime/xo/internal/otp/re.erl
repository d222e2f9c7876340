%% Regular expressions, on those of the runtime.
-module(re).
-export([compile/1, compile/2, import/1, inspect/2, replace/3, replace/4, run/2, run/3, split/2, split/3, version/0]).

-define(PATTERN, xo@internal@term@pattern).
-define(SEARCH, xo@internal@term@pattern_search).
-define(UNSET, {-1, 0}).

%% Programs look at `unicode`, which is 0 or 1, so the fields before `inner` are as in OTP.
-record(re_pattern, {groups, unicode, crlf, inner}).
-record(search, {pattern = [], must_compile = false, offset = 0, empty = anywhere, global = false, other = []}).

version() -> <<"10.47 2025-10-21">>.

compile(Source) -> compile(Source, []).

compile(Source, Options) when is_list(Options) ->
    Wanted = [Option || Option <- Options, Option =/= export],
    [error(badarg) || Option <- Wanted, not is_compile_option(Option), not is_shared_option(Option)],
    case build(bytes(Source, lists:member(unicode, Wanted)), Wanted) of
        {ok, _} when Wanted =/= Options -> {ok, {re_exported_pattern, <<>>, Source, Options, <<>>}};
        Result -> Result
    end;
compile(_, _) -> error(badarg).

import({re_exported_pattern, _, Source, Options, _}) ->
    compiled(compile(Source, [Option || Option <- Options, Option =/= export]));
import(_) -> error(badarg).

inspect(#re_pattern{} = Pattern, namelist) -> {namelist, lists:usort([Name || {Name, _} <- names(Pattern)])};
inspect(_, _) -> error(badarg).

names(#re_pattern{inner = {_, _, Program}}) -> ?PATTERN:names(Program).

is_compile_option(Option) ->
    lists:member(Option, [unicode, caseless, dollar_endonly, dotall, extended, firstline, multiline, no_auto_capture,
                          dupnames, ungreedy, no_start_optimize, ucp, never_utf, bsr_anycrlf, bsr_unicode]).

is_shared_option({newline, Kind}) -> lists:member(Kind, [cr, crlf, lf, nul, anycrlf, any]);
is_shared_option(Option) -> Option =:= anchored.

bytes(Data, _) when is_binary(Data) -> Data;
bytes(Data, false) -> iolist_to_binary(Data);
bytes(Data, true) ->
    case unicode:characters_to_binary(Data) of
        Text when is_binary(Text) -> Text;
        _ -> error(badarg)
    end.

compiled({ok, Pattern}) -> Pattern;
compiled({error, _}) -> error(badarg).

build(Source, Given) ->
    {Body, Leading} = leading_options(Source),
    Options = lists:foldl(fun add_option/2, [], Given ++ Leading),
    IsUnicode = lists:member(unicode, Options),
    Skipped = byte_size(Source) - byte_size(Body),
    case parse(Body, lists:reverse(Options), IsUnicode, lists:member(never_utf, Given)) of
        {ok, Program} ->
            {ok, #re_pattern{groups = ?PATTERN:group_count(Program), unicode = bit(lists:member(unicode, Given)),
                             crlf = bit(?PATTERN:has_crlf(?PATTERN:newline(lists:reverse(Options)))),
                             inner = {Source, Given, Program}}};
        {error, {problem, Message, Place}} -> {error, {binary_to_list(Message), Skipped + Place}}
    end.

bit(true) -> 1;
bit(false) -> 0.

add_option(never_utf, Options) -> Options;
add_option(bsr_unicode, Options) -> [Option || Option <- Options, Option =/= bsr_anycrlf];
add_option(Option, Options) -> [Option | Options].

parse(_, _, true, true) -> {error, {problem, <<"using UTF is disabled by the application">>, 0}};
parse(Source, Options, true, _) ->
    case xo@internal@text@utf8:is_valid(Source) of
        true -> ?PATTERN:compile(Source, Options);
        false -> {error, {problem, <<"UTF-8 error">>, byte_size(Source) - byte_size(from_invalid(Source))}}
    end;
parse(Source, Options, false, _) ->
    Wide = ?SEARCH:widen(Source),
    case ?PATTERN:compile(Wide, Options) of
        {error, {problem, Message, Place}} ->
            {error, {problem, Message, length([Char || <<Char/utf8>> <= binary_part(Wide, 0, Place)])}};
        Compiled -> Compiled
    end.

from_invalid(<<_/utf8, Rest/binary>>) -> from_invalid(Rest);
from_invalid(Rest) -> Rest.

leading_options(<<"(*", Inside/binary>> = Source) ->
    Known = #{<<"UTF">> => unicode, <<"UTF8">> => unicode, <<"UCP">> => ucp, <<"NO_START_OPT">> => no_start_optimize,
              <<"CR">> => {newline, cr}, <<"LF">> => {newline, lf}, <<"CRLF">> => {newline, crlf},
              <<"NUL">> => {newline, nul}, <<"ANYCRLF">> => {newline, anycrlf}, <<"ANY">> => {newline, any},
              <<"BSR_ANYCRLF">> => bsr_anycrlf, <<"BSR_UNICODE">> => bsr_unicode},
    case binary:split(Inside, <<")">>) of
        [Name, Rest] when is_map_key(Name, Known) ->
            {Body, Options} = leading_options(Rest),
            {Body, [map_get(Name, Known) | Options]};
        _ -> {Source, []}
    end;
leading_options(Source) -> {Source, []}.

%% What the three kinds of search have in common. Other options are kept, the last one first.
search_options(Options) when is_list(Options) -> lists:foldl(fun search_option/2, #search{}, Options);
search_options(_) -> error(badarg).

search_option(global, Search) -> Search#search{global = true};
search_option({offset, Offset}, Search) when is_integer(Offset), Offset >= 0 -> Search#search{offset = Offset};
search_option(notempty, Search) -> Search#search{empty = nowhere};
search_option(notempty_atstart, #search{empty = nowhere} = Search) -> Search;
search_option(notempty_atstart, Search) -> Search#search{empty = after_start};
search_option({Limit, _} = Option, _) when Limit =:= match_limit; Limit =:= match_limit_recursion ->
    error({unsupported, Option});
search_option(Option, #search{pattern = Options, other = Other} = Search) ->
    case {is_compile_option(Option), Option =:= notbol orelse Option =:= noteol orelse is_shared_option(Option)} of
        {true, _} -> Search#search{pattern = Options ++ [Option], must_compile = true};
        {_, true} -> Search#search{pattern = Options ++ [Option]};
        _ -> Search#search{other = [Option | Other]}
    end.

pattern(#re_pattern{} = Pattern, #search{pattern = []}) -> {ok, Pattern};
pattern(#re_pattern{inner = {Source, Given, _}}, #search{pattern = More, must_compile = false}) ->
    build(Source, Given ++ More);
pattern(Source, #search{pattern = Options}) -> build(bytes(Source, lists:member(unicode, Options)), Options).

subject(Data, #re_pattern{unicode = Unicode}) -> bytes(Data, Unicode =:= 1).

matches(Subject, _, #search{offset = Offset, global = true}) when Offset > byte_size(Subject) -> [];
matches(Subject, #re_pattern{inner = {_, _, Program}}, #search{offset = Offset, empty = Empty, global = IsGlobal}) ->
    ?SEARCH:run(Program, Subject, Offset, Empty, IsGlobal).

part(_, ?UNSET) -> <<>>;
part(Subject, {Start, Length}) -> binary_part(Subject, Start, Length).

between(Subject, Start, End) -> binary_part(Subject, Start, End - Start).

as(list, Bytes, #re_pattern{unicode = 1}) -> unicode:characters_to_list(Bytes);
as(list, Bytes, _) -> binary_to_list(Bytes);
as(_, Bytes, _) -> Bytes.

group(Number, Match) when Number < length(Match) -> lists:nth(Number + 1, Match);
group(_, _) -> ?UNSET.

run(Data, Source) -> run(Data, Source, []).

run(Data, Source, Options) ->
    #search{other = Other} = Search = search_options(Options),
    {Wanted, Type} = lists:foldr(fun capture_option/2, {all, index}, Other),
    case pattern(Source, Search) of
        {ok, Pattern} -> capture(subject(Data, Pattern), Pattern, Search, selection(Wanted, Pattern), Type);
        {error, Problem} ->
            lists:member(report_errors, Other) orelse error(badarg),
            {error, {compile, Problem}}
    end.

capture_option(report_errors, Capture) -> Capture;
capture_option({capture, Wanted}, _) -> {Wanted, index};
capture_option({capture, Wanted, Type}, _) when Type =:= index; Type =:= list; Type =:= binary -> {Wanted, Type};
capture_option(_, _) -> error(badarg).

%% A list has, for each value, the numbers of the groups that may give it.
selection(Wanted, _) when Wanted =:= all; Wanted =:= all_but_first -> Wanted;
selection(none, _) -> [];
selection(first, _) -> [[0]];
selection(all_names, Pattern) -> selection(element(2, inspect(Pattern, namelist)), Pattern);
selection(Groups, Pattern) when is_list(Groups) -> [numbers(Group, Pattern) || Group <- Groups];
selection(_, _) -> error(badarg).

numbers(Number, _) when is_integer(Number) -> [Number || Number >= 0];
numbers(Name, Pattern) when is_atom(Name) -> numbers(atom_to_binary(Name), Pattern);
numbers(Name, Pattern) ->
    Wanted = iolist_to_binary(Name),
    lists:sort([Number || {Each, Number} <- names(Pattern), Each =:= Wanted]).

capture(Subject, Pattern, #search{global = true, offset = Offset} = Search, [], Type)
  when Offset =< byte_size(Subject) ->
    capture(Subject, Pattern, Search#search{global = false}, [], Type);
capture(Subject, Pattern, Search, Selection, Type) ->
    Values = fun(Match) when Type =:= index -> select(Selection, Match);
                (Match) -> [as(Type, part(Subject, Place), Pattern) || Place <- select(Selection, Match)]
             end,
    case matches(Subject, Pattern, Search) of
        [] -> nomatch;
        _ when Selection =:= [] -> match;
        Matches when Search#search.global -> {match, lists:map(Values, Matches)};
        [Match] -> {match, Values(Match)}
    end.

select(all, Match) -> Match;
select(all_but_first, [_ | Groups]) -> Groups;
select(Selection, Match) -> [first_set(Numbers, Match) || Numbers <- Selection].

first_set([], _) -> ?UNSET;
first_set([Number | Rest], Match) ->
    case group(Number, Match) of
        ?UNSET -> first_set(Rest, Match);
        Place -> Place
    end.

replace(Data, Source, Replacement) -> replace(Data, Source, Replacement, []).

replace(Data, Source, Replacement, Options) ->
    Search = search_options(Options),
    Type = lists:foldr(fun return_option/2, iodata, Search#search.other),
    Pattern = compiled(pattern(Source, Search)),
    Subject = subject(Data, Pattern),
    Substitute = substitute(Replacement, Subject, Pattern),
    case matches(Subject, Pattern, Search) of
        [] when Type =:= iodata -> Data;
        Matches -> as(Type, rewrite(Matches, Subject, 0, Substitute, <<>>), Pattern)
    end.

return_option({return, Type}, _) when Type =:= iodata; Type =:= list; Type =:= binary -> Type;
return_option(_, _) -> error(badarg).

rewrite([], Subject, Done, _, Output) -> <<Output/binary, (between(Subject, Done, byte_size(Subject)))/binary>>;
rewrite([[{Start, Length} | _] = Match | Rest], Subject, Done, Substitute, Output) ->
    Longer = <<Output/binary, (between(Subject, Done, Start))/binary, (Substitute(Match))/binary>>,
    rewrite(Rest, Subject, Start + Length, Substitute, Longer).

substitute(Replace, Subject, Pattern) when is_function(Replace, 2) ->
    fun([Whole | Groups]) ->
        subject(Replace(part(Subject, Whole), [part(Subject, Group) || Group <- Groups]), Pattern)
    end;
substitute(Replacement, Subject, Pattern) ->
    Pieces = template(subject(Replacement, Pattern), <<>>),
    fun(Match) -> << <<(expand(Piece, Subject, Match))/binary>> || Piece <- Pieces >> end.

expand(Number, Subject, Match) when is_integer(Number) -> part(Subject, group(Number, Match));
expand(Text, _, _) -> Text.

%% Texts, and the numbers of groups.
template(<<>>, Text) -> [Text];
template(<<$&, Rest/binary>>, Text) -> [Text, 0 | template(Rest, <<>>)];
template(<<"\\g{", Braced/binary>>, Text) ->
    case group_number(Braced) of
        {Number, <<$}, Rest/binary>>} -> [Text, Number | template(Rest, <<>>)];
        _ -> error(badarg)
    end;
template(<<"\\g", Digits/binary>>, Text) when Digits =/= <<>> ->
    {Number, Rest} = group_number(Digits),
    [Text, Number | template(Rest, <<>>)];
template(<<$\\, Digit, Rest/binary>>, Text) when Digit >= $1, Digit =< $9 ->
    {Number, After} = group_number(Rest, Digit - $0),
    [Text, Number | template(After, <<>>)];
template(<<$\\, Byte, Rest/binary>>, Text) -> template(Rest, <<Text/binary, Byte>>);
template(<<Byte, Rest/binary>>, Text) -> template(Rest, <<Text/binary, Byte>>).

group_number(<<Digit, _/binary>> = Digits) when Digit >= $0, Digit =< $9 -> group_number(Digits, 0);
group_number(_) -> error(badarg).

group_number(<<Digit, Rest/binary>>, Number) when Digit >= $0, Digit =< $9 ->
    group_number(Rest, Number * 10 + Digit - $0);
group_number(Rest, Number) -> {Number, Rest}.

split(Data, Source) -> split(Data, Source, []).

split(Data, Source, Options) ->
    Search = search_options(Options),
    Search#search.global andalso error(badarg),
    {Type, Parts, IsGrouped} = lists:foldr(fun split_option/2, {iodata, infinity, false}, Search#search.other),
    Pattern = compiled(pattern(Source, Search)),
    Subject = subject(Data, Pattern),
    Matches = matches(Subject, Pattern, Search#search{global = true}),
    Rows = case Subject of <<>> -> []; _ -> rows(Matches, Subject, 0, Parts, Pattern#re_pattern.groups) end,
    Convert = fun(Pieces) -> [as(Type, Piece, Pattern) || Piece <- Pieces] end,
    case IsGrouped of
        true -> lists:map(Convert, trimmed(Rows, Parts));
        false -> Convert(trimmed(lists:append(Rows), Parts))
    end.

split_option(trim, {Type, _, IsGrouped}) -> {Type, 0, IsGrouped};
split_option({parts, Parts}, {Type, _, IsGrouped}) when Parts =:= infinity; is_integer(Parts), Parts >= 0 ->
    {Type, Parts, IsGrouped};
split_option(group, {Type, Parts, _}) -> {Type, Parts, true};
split_option(Option, {Type, Parts, IsGrouped}) -> {return_option(Option, Type), Parts, IsGrouped}.

%% Each row is a part, and the groups of the match that ended it.
rows(Matches, Subject, Done, Parts, _) when Matches =:= []; Parts =:= 1; Done =:= byte_size(Subject) ->
    [[between(Subject, Done, byte_size(Subject))]];
rows([[{Start, Length} | _] = Match | Rest], Subject, Done, Parts, Groups) ->
    Row = [between(Subject, Done, Start) | [part(Subject, group(Number, Match)) || Number <- lists:seq(1, Groups)]],
    case Length =:= 0 andalso is_blank(Row) of
        true -> rows(Rest, Subject, Done, Parts, Groups);
        false -> [Row | rows(Rest, Subject, Start + Length, one_fewer(Parts), Groups)]
    end.

one_fewer(Parts) when Parts =:= infinity; Parts =:= 0 -> Parts;
one_fewer(Parts) -> Parts - 1.

trimmed(Items, 0) -> lists:reverse(lists:dropwhile(fun is_blank/1, lists:reverse(Items)));
trimmed(Items, _) -> Items.

is_blank(Row) when is_list(Row) -> lists:all(fun is_blank/1, Row);
is_blank(Piece) -> Piece =:= <<>>.
