%% The functions of math.xo for any number, where an overflow is an error.
-module(math).
-export([sin/1, cos/1, tan/1, asin/1, acos/1, atan/1, sinh/1, cosh/1, tanh/1, asinh/1, acosh/1, atanh/1, exp/1, log/1,
         log2/1, log10/1, sqrt/1, floor/1, ceil/1, erf/1, erfc/1, atan2/2, pow/2, fmod/2]).
-compile({no_auto_import, [floor/1, ceil/1]}).

-define(NATIVE, xo@internal@erlang@math).

sin(X) -> ?NATIVE:sin(real(X)).
cos(X) -> ?NATIVE:cos(real(X)).
tan(X) -> ?NATIVE:tan(real(X)).
asin(X) -> ?NATIVE:asin(real(X)).
acos(X) -> ?NATIVE:acos(real(X)).
atan(X) -> ?NATIVE:atan(real(X)).
sinh(X) -> finite(?NATIVE:sinh(real(X))).
cosh(X) -> finite(?NATIVE:cosh(real(X))).
tanh(X) -> ?NATIVE:tanh(real(X)).
asinh(X) -> ?NATIVE:asinh(real(X)).
acosh(X) -> ?NATIVE:acosh(real(X)).
atanh(X) -> ?NATIVE:atanh(real(X)).
exp(X) -> finite(?NATIVE:exp(real(X))).
log(X) -> ?NATIVE:log(real(X)).
log2(X) -> ?NATIVE:log2(real(X)).
log10(X) -> ?NATIVE:log10(real(X)).
sqrt(X) -> ?NATIVE:sqrt(real(X)).
floor(X) -> ?NATIVE:floor(real(X)).
ceil(X) -> ?NATIVE:ceil(real(X)).
erf(X) -> ?NATIVE:erf(real(X)).
erfc(X) -> ?NATIVE:erfc(real(X)).
atan2(Y, X) -> ?NATIVE:atan2(real(Y), real(X)).
pow(Base, Exponent) -> finite(power(real(Base), real(Exponent))).
fmod(Dividend, Divisor) -> ?NATIVE:fmod(real(Dividend), real(Divisor)).

power(Base, Exponent) ->
    case xo@internal@number@math:power(Base, Exponent) of
        {ok, Power} -> Power;
        {error, _} -> error(badarith)
    end.

real(Number) when is_float(Number) -> Number;
real(Number) when is_integer(Number) -> finite(Number);
real(_) -> error(badarg).

%% Arithmetic raises badarith unless its result is finite.
finite(Number) -> Number * 1.0.
