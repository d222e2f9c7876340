%% The control sequences ~e, ~f and ~g. As in OTP, they round a float's first 21 digits, with halves going up.
-module(xo_format_float).
-xo_steady(true).
-export([text/3]).

text(Control, Float, Precision) ->
    case float_to_list(Float) of
        [$- | Magnitude] -> [$- | unsigned(Control, decimal(Magnitude), Precision)];
        Magnitude -> unsigned(Control, decimal(Magnitude), Precision)
    end.

%% The exponent is that of the first digit.
decimal([First, $. | Rest]) ->
    {Fraction, [$e | Exponent]} = lists:split(20, Rest),
    {[First | Fraction], list_to_integer(Exponent)}.

unsigned($f, {Digits, Exponent}, Places) when Places >= 1 ->
    Zeros = lists:duplicate(max(-Exponent, 0), $0),
    Rounded = rounded(Zeros ++ Digits, max(Exponent, 0) + 1 + Places),
    {Whole, Fraction} = lists:split(length(Rounded) - Places, Rounded),
    Whole ++ [$. | Fraction];
unsigned($e, {Digits, Exponent}, Count) when Count >= 2 ->
    [First | Rest] = Rounded = rounded(Digits, Count),
    Power = Exponent + length(Rounded) - Count,
    [First, $. | lists:sublist(Rest, Count - 1)] ++ [$e | [$+ || Power >= 0]] ++ integer_to_list(Power);
unsigned($g, {[First | _], Exponent} = Decimal, Count) when Count >= 1 ->
    case First =/= $0 andalso is_integer(Exponent, -1, 3) andalso Count - 1 > Exponent of
        true -> unsigned($f, Decimal, Count - 1 - Exponent);
        false -> unsigned($e, Decimal, max(Count, 2))
    end.

%% There is one digit more if all carry.
rounded(Digits, Count) when length(Digits) =< Count -> Digits ++ lists:duplicate(Count - length(Digits), $0);
rounded(Digits, Count) ->
    case lists:split(Count, Digits) of
        {Kept, [Next | _]} when Next < $5 -> Kept;
        {Kept, _} -> lists:reverse(increment(lists:reverse(Kept)))
    end.

increment([]) -> "1";
increment([$9 | Rest]) -> [$0 | increment(Rest)];
increment([Digit | Rest]) -> [Digit + 1 | Rest].
