%% EUnit's macros, but for those that run commands or capture output.
-ifndef(EUNIT_HRL).
-define(EUNIT_HRL, true).

-if(defined(TEST)).
-undef(NOTEST).
-elif(not defined(NOTEST)).
-define(TEST, true).
-endif.

-ifdef(TEST).
-undef(NOASSERT).
-ifndef(EUNIT).
-define(EUNIT, true).
-endif.
-endif.

-include("assert.hrl").

-ifndef(LET).
-define(LET(Variable, Value, Body), ((fun(Variable) -> Body end)(Value))).
-endif.

-ifndef(IF).
-define(IF(Condition, Then, Else), (case Condition of true -> Then; false -> Else end)).
-endif.

-define(_test(Expression), {?LINE, fun() -> Expression end}).
-define(_assert(Expression), ?_test(?assert(Expression))).
-define(_assertNot(Expression), ?_assert(not (Expression))).
-define(_assertMatch(Pattern, Expression), ?_test(?assertMatch(Pattern, Expression))).
-define(_assertNotMatch(Pattern, Expression), ?_test(?assertNotMatch(Pattern, Expression))).
-define(_assertEqual(Expected, Expression), ?_test(?assertEqual(Expected, Expression))).
-define(_assertNotEqual(Unwanted, Expression), ?_test(?assertNotEqual(Unwanted, Expression))).
-define(_assertError(Reason, Expression), ?_test(?assertError(Reason, Expression))).
-define(_assertExit(Reason, Expression), ?_test(?assertExit(Reason, Expression))).
-define(_assertThrow(Reason, Expression), ?_test(?assertThrow(Reason, Expression))).
-define(_assertException(Class, Reason, Expression), ?_test(?assertException(Class, Reason, Expression))).
-define(_assertNotException(Class, Reason, Expression), ?_test(?assertNotException(Class, Reason, Expression))).

-if(defined(NODEBUG) andalso not defined(DEBUG)).
-define(debugMsg(Text), ok).
-define(debugFmt(Format, Arguments), ok).
-else.
-define(debugMsg(Text), io:format(user, "~ts:~w:~w: ~ts~n", [?FILE, ?LINE, self(), Text])).
-define(debugFmt(Format, Arguments), ?debugMsg(io_lib:format(Format, Arguments))).
-endif.

-ifndef(EUNIT_DEBUG_VAL_DEPTH).
-define(EUNIT_DEBUG_VAL_DEPTH, 15).
-endif.

-define(debugHere, ?debugMsg("<-")).
-define(debugVal(Expression), ?debugVal(Expression, ?EUNIT_DEBUG_VAL_DEPTH)).
-define(debugVal(Expression, Depth),
        ((fun(Xo@Shown) -> ?debugFmt("~ts = ~tP", [??Expression, Xo@Shown, Depth]), Xo@Shown end)(Expression))).
-define(debugTime(Label, Expression),
        ((fun(Xo@Start) ->
            Xo@Timed = (Expression),
            ?debugFmt("~ts: ~.3f s", [Label, (erlang:monotonic_time(millisecond) - Xo@Start) / 1000]),
            Xo@Timed
        end)(erlang:monotonic_time(millisecond)))).

-endif.
