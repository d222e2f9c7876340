%% Floats as text, for float_to_binary/2.
-module(xo_float_text).
-xo_steady(true).
-export([format/2]).

-define(LONGEST, 255).

format(Float, Options) when is_float(Float) ->
    case read_options(Options, {scientific, 20}, false) of
        {short, _} -> gleam@float:to_string(Float);
        {{scientific, Places}, _} -> signed(Float, scientific(Float, Places));
        {{decimals, Places}, true} when Places > 0 -> signed(Float, compact(fixed(abs(Float), Places)));
        {{decimals, Places}, _} -> signed(Float, fixed(abs(Float), Places))
    end;
format(_, _) -> error(badarg).

read_options([], Form, IsCompact) -> {Form, IsCompact};
read_options([compact | Rest], Form, _) -> read_options(Rest, Form, true);
read_options([short | Rest], _, IsCompact) -> read_options(Rest, short, IsCompact);
read_options([{decimals, Places} = Form | Rest], _, IsCompact) when is_integer(Places, 0, 253) ->
    read_options(Rest, Form, IsCompact);
read_options([{scientific, Places} = Form | Rest], _, IsCompact) when is_integer(Places, 0, 249) ->
    read_options(Rest, Form, IsCompact);
read_options(_, _, _) -> error(badarg).

signed(Float, Digits) ->
    case <<Float/float>> of
        <<1:1, _/bits>> when byte_size(Digits) < ?LONGEST -> <<$-, Digits/binary>>;
        <<0:1, _/bits>> when byte_size(Digits) =< ?LONGEST -> Digits;
        _ -> error(badarg)
    end.

%% OTP rounds a short fraction in floating point, with halves going up, and only a long one exactly.
fixed(Float, Places) when Float =< 1 bsl 53, Places < 19 ->
    Scale = power_of_ten(Places),
    with_point(trunc(Float) * Scale + round((Float - trunc(Float)) * Scale), Places);
fixed(Float, Places) -> with_point(scaled(Float, Places), Places).

compact(Text) ->
    case Text of
        <<Shorter:(byte_size(Text) - 1)/binary, $0>> when binary_part(Text, byte_size(Text), -2) =/= <<".0">> ->
            compact(Shorter);
        _ -> Text
    end.

scientific(Float, Places) when Float == 0 -> with_exponent(0, Places, 0);
scientific(Float, Places) ->
    Exponent = byte_size(integer_to_binary(scaled(Float, 400))) - 401,
    Digits = scaled(Float, Places - Exponent),
    case Digits =:= power_of_ten(Places + 1) of
        true -> with_exponent(Digits div 10, Places, Exponent + 1);
        false -> with_exponent(Digits, Places, Exponent)
    end.

with_exponent(Digits, Places, Exponent) ->
    Sign = if Exponent < 0 -> $-; true -> $+ end,
    <<(with_point(Digits, Places))/binary, $e, Sign, (padded(abs(Exponent), 2))/binary>>.

with_point(Digits, 0) -> integer_to_binary(Digits);
with_point(Digits, Places) ->
    Text = padded(Digits, Places + 1),
    {Whole, Fraction} = split_binary(Text, byte_size(Text) - Places),
    <<Whole/binary, $., Fraction/binary>>.

padded(Number, Width) ->
    Text = integer_to_binary(Number),
    <<(gleam@string:repeat(<<"0">>, Width - byte_size(Text)))/binary, Text/binary>>.

%% The integer nearest to the float's magnitude times a power of ten. A half goes to the even one.
scaled(Float, Tens) ->
    {Mantissa, Twos} = parts(<<Float/float>>),
    Dividend = (Mantissa * power_of_ten(max(Tens, 0))) bsl max(Twos, 0),
    Divisor = power_of_ten(max(-Tens, 0)) bsl max(-Twos, 0),
    Quotient = Dividend div Divisor,
    case Dividend rem Divisor * 2 + Quotient rem 2 > Divisor of
        true -> Quotient + 1;
        false -> Quotient
    end.

parts(<<_:1, 0:11, Fraction:52>>) -> {Fraction, -1074};
parts(<<_:1, Exponent:11, Fraction:52>>) -> {Fraction + (1 bsl 52), Exponent - 1075}.

power_of_ten(0) -> 1;
power_of_ten(Exponent) when Exponent rem 2 =:= 1 -> 10 * power_of_ten(Exponent - 1);
power_of_ten(Exponent) ->
    Root = power_of_ten(Exponent div 2),
    Root * Root.
