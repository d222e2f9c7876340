%% The assertion macros. NOASSERT turns them off, unless ASSERT or DEBUG is defined too.
-ifndef(ASSERT_HRL).
-define(ASSERT_HRL, true).

-if(defined(ASSERT) orelse defined(DEBUG)).
-undef(NOASSERT).
-endif.

%% The fun keeps what a check binds from the code around it.
-ifdef(NOASSERT).
-define(XO_CHECK(Body), ok).
-else.
-define(XO_CHECK(Body), ((fun() -> Body end)())).
-endif.

-define(XO_FAIL(Kind, Notes, Text, Details),
        erlang:error({Kind, [{module, ?MODULE}, {line, ?LINE} | Notes ++ [{expression, Text} | Details]]})).

-define(XO_TRUTH(Wanted, Expression, Text, Notes),
        ?XO_CHECK(case Expression of
            Wanted -> ok;
            Xo@Value when is_boolean(Xo@Value) ->
                ?XO_FAIL(assert, Notes, Text, [{expected, Wanted}, {value, Xo@Value}]);
            Xo@Value -> ?XO_FAIL(assert, Notes, Text, [{expected, Wanted}, {not_boolean, Xo@Value}])
        end)).

-define(assert(Expression), ?XO_TRUTH(true, Expression, ??Expression, [])).
-define(assert(Expression, Comment), ?XO_TRUTH(true, Expression, ??Expression, [{comment, Comment}])).
-define(assertNot(Expression), ?XO_TRUTH(false, Expression, ??Expression, [])).
-define(assertNot(Expression, Comment), ?XO_TRUTH(false, Expression, ??Expression, [{comment, Comment}])).

-define(XO_MATCH(Pattern, Expression, Notes),
        ?XO_CHECK(case Expression of
            Pattern -> ok;
            Xo@Value -> ?XO_FAIL(assertMatch, Notes, ??Expression, [{pattern, ??Pattern}, {value, Xo@Value}])
        end)).

-define(assertMatch(Pattern, Expression), ?XO_MATCH(Pattern, Expression, [])).
-define(assertMatch(Pattern, Expression, Comment), ?XO_MATCH(Pattern, Expression, [{comment, Comment}])).

-define(XO_NO_MATCH(Pattern, Expression, Notes),
        ?XO_CHECK(case Xo@Found = (Expression) of
            Pattern -> ?XO_FAIL(assertNotMatch, Notes, ??Expression, [{pattern, ??Pattern}, {value, Xo@Found}]);
            _ -> ok
        end)).

-define(assertNotMatch(Pattern, Expression), ?XO_NO_MATCH(Pattern, Expression, [])).
-define(assertNotMatch(Pattern, Expression, Comment), ?XO_NO_MATCH(Pattern, Expression, [{comment, Comment}])).

-define(XO_EQUAL(Expected, Expression, Notes),
        ?XO_CHECK(case {Expected, Expression} of
            {Xo@Value, Xo@Value} -> ok;
            {Xo@Wanted, Xo@Value} ->
                ?XO_FAIL(assertEqual, Notes, ??Expression, [{expected, Xo@Wanted}, {value, Xo@Value}])
        end)).

-define(assertEqual(Expected, Expression), ?XO_EQUAL(Expected, Expression, [])).
-define(assertEqual(Expected, Expression, Comment), ?XO_EQUAL(Expected, Expression, [{comment, Comment}])).

-define(XO_UNEQUAL(Unwanted, Expression, Notes),
        ?XO_CHECK(case {Unwanted, Expression} of
            {Xo@Value, Xo@Value} -> ?XO_FAIL(assertNotEqual, Notes, ??Expression, [{value, Xo@Value}]);
            _ -> ok
        end)).

-define(assertNotEqual(Unwanted, Expression), ?XO_UNEQUAL(Unwanted, Expression, [])).
-define(assertNotEqual(Unwanted, Expression, Comment), ?XO_UNEQUAL(Unwanted, Expression, [{comment, Comment}])).

-define(XO_FAIL_RAISING(Kind, Class, Reason, Expression, Notes, Detail),
        ?XO_FAIL(Kind, Notes, ??Expression, [{pattern, "{ " ??Class " , " ??Reason " , [...] }"}, Detail])).

-define(XO_RAISES(Class, Reason, Expression, Notes),
        ?XO_CHECK(try Expression of
            Xo@Value ->
                ?XO_FAIL_RAISING(assertException, Class, Reason, Expression, Notes, {unexpected_success, Xo@Value})
        catch
            Class:Reason -> ok;
            Xo@Class:Xo@Reason:Xo@Trace ->
                ?XO_FAIL_RAISING(assertException, Class, Reason, Expression, Notes,
                                 {unexpected_exception, {Xo@Class, Xo@Reason, Xo@Trace}})
        end)).

-define(assertException(Class, Reason, Expression), ?XO_RAISES(Class, Reason, Expression, [])).
-define(assertException(Class, Reason, Expression, Comment),
        ?XO_RAISES(Class, Reason, Expression, [{comment, Comment}])).
-define(assertError(Reason, Expression), ?assertException(error, Reason, Expression)).
-define(assertError(Reason, Expression, Comment), ?assertException(error, Reason, Expression, Comment)).
-define(assertExit(Reason, Expression), ?assertException(exit, Reason, Expression)).
-define(assertExit(Reason, Expression, Comment), ?assertException(exit, Reason, Expression, Comment)).
-define(assertThrow(Reason, Expression), ?assertException(throw, Reason, Expression)).
-define(assertThrow(Reason, Expression, Comment), ?assertException(throw, Reason, Expression, Comment)).

-define(XO_NEVER_RAISES(Class, Reason, Expression, Notes),
        ?XO_CHECK(try Expression of
            _ -> ok
        catch Xo@Class:Xo@Reason:Xo@Trace ->
            case Xo@Class of
                Class ->
                    case Xo@Reason of
                        Reason ->
                            ?XO_FAIL_RAISING(assertNotException, Class, Reason, Expression, Notes,
                                             {unexpected_exception, {Xo@Class, Xo@Reason, Xo@Trace}});
                        _ -> ok
                    end;
                _ -> ok
            end
        end)).

-define(assertNotException(Class, Reason, Expression), ?XO_NEVER_RAISES(Class, Reason, Expression, [])).
-define(assertNotException(Class, Reason, Expression, Comment),
        ?XO_NEVER_RAISES(Class, Reason, Expression, [{comment, Comment}])).

-endif.
