%% The generator of Wichmann and Hill (1982), which `rand` has replaced.
-module(random).
-export([seed0/0, seed/0, seed/1, seed/3, uniform/0, uniform/1, uniform_s/1, uniform_s/2]).

seed0() -> {3172, 9814, 20125}.

seed() ->
    case put(random_seed, seed0()) of
        undefined -> seed0();
        Earlier -> Earlier
    end.

seed(Number) when is_integer(Number) ->
    Low = Number band 16#FFFFFF,
    seed((Number bsr 16) band 16#FFFFFFF, Low, (Number bsr 36) bor (Low bsr 16));
seed({First, Second, Third}) -> seed(First, Second, Third).

seed(First, Second, Third) ->
    put(random_seed, {abs(First) rem 30268 + 1, abs(Second) rem 30306 + 1, abs(Third) rem 30322 + 1}).

uniform() ->
    {Fraction, State} = uniform_s(case get(random_seed) of undefined -> seed0(); Earlier -> Earlier end),
    put(random_seed, State),
    Fraction.

uniform(Highest) when is_integer(Highest), Highest >= 1 -> trunc(uniform() * Highest) + 1.

uniform_s({First, Second, Third}) ->
    {A, B, C} = State = {First * 171 rem 30269, Second * 172 rem 30307, Third * 170 rem 30323},
    Sum = A / 30269 + B / 30307 + C / 30323,
    {Sum - trunc(Sum), State}.

uniform_s(Highest, Earlier) when is_integer(Highest), Highest >= 1 ->
    {Fraction, State} = uniform_s(Earlier),
    {trunc(Fraction * Highest) + 1, State}.
