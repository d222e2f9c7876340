-module(math_calls).
-export([main/0]).

main() ->
    check:show(constants, {math:pi(), math:tau()}),
    Edges = [0, -0.0, 1, -1, 2, 0.5, -2.5, 1000, -1000, 1.0e300, 5.0e-324, 1 bsl 70, a],
    Unary = [{sin, fun math:sin/1}, {cos, fun math:cos/1}, {tan, fun math:tan/1}, {asin, fun math:asin/1},
             {acos, fun math:acos/1}, {atan, fun math:atan/1}, {sinh, fun math:sinh/1}, {cosh, fun math:cosh/1},
             {tanh, fun math:tanh/1}, {asinh, fun math:asinh/1}, {acosh, fun math:acosh/1}, {atanh, fun math:atanh/1},
             {exp, fun math:exp/1}, {log, fun math:log/1}, {log2, fun math:log2/1}, {log10, fun math:log10/1},
             {sqrt, fun math:sqrt/1}, {floor, fun math:floor/1}, {ceil, fun math:ceil/1}, {erf, fun math:erf/1},
             {erfc, fun math:erfc/1}],
    [show({Name, X}, fun() -> rough(Fun(X)) end) || {Name, Fun} <- Unary, X <- Edges ++ numbers(40)],
    Operands = Edges ++ numbers(8),
    [begin
         show({atan2, X, Y}, fun() -> rough(math:atan2(X, Y)) end),
         show({pow, X, Y}, fun() -> rough(math:pow(X, Y)) end),
         show({fmod, X, Y}, fun() -> math:fmod(X, Y) end)
     end || X <- Operands, Y <- Operands].

numbers(Count) -> [check:int(-27000, 27000) / check:pick([1000, 7000, 30000]) || _ <- lists:seq(1, Count)].

show(Label, Fun) -> check:show(Label, try Fun() catch error:Reason -> Reason end).

%% The last bits depend on the C library that OTP runs on.
rough(Number) ->
    <<Bits:64>> = <<Number/float>>,
    (Bits + 2048) bsr 12.
