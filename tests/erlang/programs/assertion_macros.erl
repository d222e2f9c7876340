%% The macros of assert.hrl and eunit.hrl.
-module(assertion_macros).
-export([main/0]).

-include_lib("eunit/include/eunit.hrl").
-include_lib("stdlib/include/assert.hrl").

main() ->
    Values = [true, false, 1, 1.0, {ok, 2}],
    [check:show(Value, outcome(Run)) || Value <- Values, {_, Run} <- checks(Value) ++ commented(Value)],
    [check:show(Class, outcome(Run))
     || Class <- [error, exit, throw, none], Reason <- [1, a], {_, Run} <- raising(Class, Reason)],
    check:show(others, {?TEST, ?EUNIT, ?LET(X, 2, X * X), ?IF(1 > 2, a, b), element(1, ?_test(ok))}).

checks(Value) ->
    [?_assert(Value), ?_assertNot(Value =:= true), ?_assertEqual(1, Value), ?_assertNotEqual(1, Value),
     ?_assertMatch({ok, N} when N > 1, Value), ?_assertNotMatch({ok, _}, Value),
     ?_test(?assertMatch(ok, ?assertMatch(1, Value)))].

commented(Value) ->
    [?_test(?assert(Value, why)), ?_test(?assertNot(Value =:= 1, why)), ?_test(?assertEqual(1, Value, why)),
     ?_test(?assertNotEqual(1, Value, why)), ?_test(?assertMatch(1, Value, why)),
     ?_test(?assertNotMatch(1, Value, why))].

raising(Class, Reason) ->
    Raise = fun() -> erlang:raise(Class, Reason, []) end,
    [?_assertError(a, Raise()), ?_assertExit(N when N < 2, Raise()), ?_assertThrow(_, Raise()),
     ?_assertException(_, a, Raise()), ?_assertNotException(exit, a, Raise()),
     ?_test(?assertError(a, Raise(), why)), ?_test(?assertExit(a, Raise(), why)), ?_test(?assertThrow(a, Raise(), why)),
     ?_test(?assertNotException(_, 1, Raise(), why))].

outcome(Run) ->
    try Run() catch error:{Kind, Details} -> {Kind, [without_trace(Detail) || Detail <- Details]} end.

without_trace({unexpected_exception, {Class, Reason, _}}) -> {Class, Reason};
without_trace({Key, Text}) when is_list(Text) -> {Key, list_to_binary(Text)};
without_trace(Detail) -> Detail.
