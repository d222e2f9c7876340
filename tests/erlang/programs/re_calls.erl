%% Every function of `re`.
-module(re_calls).
-export([main/0]).
-import(check, [call/2, calls/4, int/2, pick/1, list/2]).

item() ->
    pick(["a", "b", "A", "é", ".", "\\w", "\\W", "\\d", "\\s", "[a-c]", "[^a]", "[X-ê]", "[[:upper:]]", "\\p{L}", "\\n",
          "(a)", "(b|)", "(?<n>.)", "(?<m>a|é)", "(?:a|ab)", "\\h"]).

piece() ->
    case int(1, 6) of
        1 -> pick(["^", "$", "^", "$", "\\b", "\\B", "\\A", "\\Z", "\\z", "|", "(?=a)", "(?<!b)", "\\R", "(?i)"]);
        _ -> [item(), pick(["", "", "", "*", "+", "?", "*?"])]
    end.

source() -> lists:flatten(list(3, fun piece/0)).
subject() -> lists:flatten(list(7, fun() -> pick(["a", "a", "b", "A", "é", "É", "1", " ", "\n", "\r\n", "\r"]) end)).

compile_options() ->
    list(2, fun() ->
        pick([unicode, unicode, ucp, caseless, multiline, multiline, dotall, extended, ungreedy, dupnames, anchored,
              no_auto_capture, dollar_endonly, firstline, no_start_optimize, bsr_anycrlf,
              {newline, pick([cr, crlf, lf, anycrlf, any])}])
    end).

search_options() ->
    list(1, fun() -> pick([notbol, noteol, notempty, notempty_atstart, anchored, {offset, int(0, 3)}]) end).

capture() ->
    {capture, pick([all, all, all, first, all_but_first, all_names, none, [], [2, 0], [n, "m", <<"x">>]]),
     pick([index, index, list, binary])}.

replacement() ->
    pick(["", "x", <<"[&]">>, "\\1\\2", "\\g1\\g{0}0", "\\&\\\\\\0", "é\\", fun(All, Groups) -> [Groups, $-, All] end]).

run_compiled(Subject, Source, Compile, Options) ->
    {ok, Pattern} = re:compile(Source, Compile),
    {element(2, Pattern), element(3, Pattern), re:inspect(Pattern, namelist), re:run(Subject, Pattern, Options)}.

problem(Source, Options) ->
    case re:compile(Source, Options) of
        {ok, _} -> ok;
        Problem -> Problem
    end.

fixed() ->
    [call(problem, fun() -> problem(Source, []) end) || Source <- ["(", "é)", "[b-a]", "(*UCP)*", [300], a]],
    [call(option, fun() -> problem("a", [Option]) end) || Option <- [global, never_utf, bsr_unicode, {newline, x}]],
    call(never_utf, fun() -> element(1, re:compile("(*UTF)a", [never_utf])) end),
    call(report_errors, fun() -> re:run("a", "(", [report_errors]) end),
    call(malformed, fun() -> re:run("a", "(") end),
    call(invalid, fun() -> re:run(<<255>>, "", [unicode]) end),
    call(compiled, fun() -> re:run("a", element(2, re:compile("a")), [caseless]) end),
    call(leading, fun() -> re:run(<<"é\r"/utf8>>, "(*UTF)(*UCP)(*CR)\\w$") end),
    call(same_names, fun() -> re:run("abc", "(?<z>x)?(?<z>b)(?<z>c)", [dupnames, {capture, [z], list}]) end),
    call(reference, fun() -> re:run(["xa", <<"a">>, $b], <<"(.)\\1(?1)">>) end),
    call(import, fun() -> re:run("A", re:import(element(2, re:compile("a", [export, caseless])))) end),
    call(replace, fun() -> [iolist_to_binary(re:replace("abc", Source, "[&]")) || Source <- ["b", "x"]] end),
    call(replace, fun() -> re:replace("abc", "b", "\\g{x}") end),
    call(split, fun() -> re:split("a,b,,", ",") end),
    call(shared, fun() -> in_process(element(2, re:compile("b+"))) end),
    call(version, fun() -> is_binary(re:version()) end).

in_process(Pattern) ->
    Parent = self(),
    spawn(fun() -> Parent ! re:run("abbc", Pattern) end),
    receive Result -> Result end.

main() ->
    fixed(),
    calls(run, 1000, fun re:run/3,
          fun() ->
              [subject(), source(), compile_options() ++ search_options() ++ [capture() | pick([[], [global]])]]
          end),
    calls(compiled, 300, fun run_compiled/4, fun() -> [subject(), source(), compile_options(), search_options()] end),
    calls(replace, 400, fun re:replace/4,
          fun() ->
              [subject(), source(), replacement(),
               [{return, pick([list, binary])} | pick([[], [global]])] ++ compile_options() ++ search_options()]
          end),
    calls(split, 500, fun re:split/3,
          fun() ->
              [subject(), source(),
               list(2, fun() -> pick([trim, group, {parts, pick([0, 1, 2, 3, infinity])}, {return, list}]) end)
               ++ compile_options() ++ search_options()]
          end).
