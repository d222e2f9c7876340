%% The generators of rand: Blackman and Vigna's, most of them cut down to words of 58 bits. The states, and the ways
%% from a seed to a state, are those that give OTP's numbers.
-module(xo_rand_generators).
-export([default/0, handler/1, state/2, fresh/1, jump/2, exsp_next/1, splitmix64_next/1]).

-define(MASK(Bits), (1 bsl (Bits) - 1)).

%% Each is x^(2^64), or x^(2^512) for the long states, modulo the generator's characteristic polynomial.
-define(XORSHIFT116_JUMP, 16#d174a83e17de2302f8ea6bc32c797).
-define(XOROSHIRO116_JUMP, 16#9863200f83fcd4a11293241fcb12a).
-define(XOROSHIRO928_JUMP,
        binary:decode_unsigned(<<16#b10773cbe19f5fc1a1504acd83f240c6007e76cebcb3b7c4cc049c536e:232,
                                 16#62a33cc2323831b45a3a8a3cef3cc0f02f778573cf0f0a0657e19f00d4:232,
                                 16#b3584ddd98ee4be41e015ac26d5d20f9b49fa81b0090567fd9f0b83fe5:232,
                                 16#1a1eb3be1910a1de1d7d6813d2ba05381fdfd1490244085302f77130ca:232>>)).
-define(XORSHIFT1024_JUMP,
        binary:decode_unsigned(<<16#284600e3f30e38c3b99181f2d8f685ca047f7684e9fc949d0b5fc64563b3e2a8:256,
                                 16#7910c41d10a1e6a5691548c86c1bd5405ee975283d71c93bc4cb815590989b13:256,
                                 16#aac17d8efa43cab83659132bb12fea70dc2d9891fe68c0222ffeeb0a48316f40:256,
                                 16#4489affce4f31a1e5b34a39f070b5837a3c65b8776f9685584242f96eca9c41d:256>>)).

default() -> #{type => exsss, bits => 58, next => fun exsss_next/1}.

handler(Name) when Name =:= exsss; Name =:= default -> default();
handler(exsp) -> #{type => exsp, bits => 58, weak_low_bits => 1, next => fun exsp_next/1};
handler(exrop) -> #{type => exrop, bits => 58, weak_low_bits => 1, next => fun exrop_next/1};
handler(exro928ss) -> #{type => exro928ss, bits => 58, next => fun exro928ss_next/1};
handler(exs1024s) -> #{type => exs1024s, bits => 64, weak_low_bits => 3, next => fun exs1024s_next/1};
handler(Name) when Name =:= exsplus; Name =:= exs64; Name =:= exs1024; Name =:= dummy -> error({unsupported, Name}).

%% Steps

exsss_next([_ | Newer] = State) -> {scramble(Newer), xorshift116(State)}.

exsp_next(State) ->
    [Older | Newer] = Next = xorshift116(State),
    {(Older + Newer) band ?MASK(58), Next}.

exrop_next([First | Second] = State) -> {(First + Second) band ?MASK(58), xoroshiro116(State)}.

%% A long state is a ring, as the words ahead and, backwards, those behind.
exro928ss_next({[Last], Behind}) -> exro928ss_next({[Last | lists:reverse(Behind)], []});
exro928ss_next({[First, Second | Ahead], Behind}) ->
    Both = First bxor Second,
    {scramble(Second), {[rotate(Both, 45) | Ahead], [rotate(Second, 44) bxor Both bxor shift(Both, 9) | Behind]}}.

exs1024s_next({[Last], Behind}) -> exs1024s_next({[Last | lists:reverse(Behind)], []});
exs1024s_next({[First, Second | Ahead], Behind}) ->
    Word = fold(First, 30) bxor fold(Second bxor ((Second band ?MASK(33)) bsl 31), 11),
    {Word * 1181783497276652981 band ?MASK(64), {[Word | Ahead], [First | Behind]}}.

xorshift116([Older | Newer]) -> [Newer | fold(Older bxor shift(Older, 24), 11) bxor fold(Newer, 41)].

xoroshiro116([First | Second]) ->
    Both = First bxor Second,
    [rotate(First, 24) bxor Both bxor shift(Both, 2) | rotate(Both, 35)].

splitmix64_next(State) ->
    Next = (State + 16#9e3779b97f4a7c15) band ?MASK(64),
    Mixed = fold(Next, 30) * 16#bf58476d1ce4e5b9 band ?MASK(64),
    {fold(fold(Mixed, 27) * 16#94d049bb133111eb band ?MASK(64), 31), Next}.

scramble(Word) -> rotate(Word * 5 band ?MASK(58), 7) * 9 band ?MASK(58).

shift(Word, Count) -> (Word band ?MASK(58 - Count)) bsl Count.

rotate(Word, Count) -> shift(Word, Count) bor (Word bsr (58 - Count)).

fold(Word, Count) -> Word bxor (Word bsr Count).

%% Seeds

fresh(#{type := Type, bits := Bits}) ->
    from_words([xo@internal@number@random:int(?MASK(Bits)) + 1 || _ <- lists:seq(1, word_count(Type))]).

state(#{type := Type, bits := Bits}, Seed) when is_integer(Seed) ->
    from_words(spread(word_count(Type), Bits, Seed, []));
state(#{type := Type, bits := Bits}, Seed) when is_list(Seed) ->
    lists:all(fun is_integer/1, Seed) orelse error(non_integer_seed),
    Missing = word_count(Type) - length(Seed),
    Missing >= 0 orelse error(too_many_seed_integers),
    Words = [Word band ?MASK(Bits) || Word <- Seed],
    lists:sum(Words) > 0 orelse error(zero_seed),
    from_words(Words ++ lists:duplicate(Missing, 0));
state(#{type := exsss}, {A, B, C}) -> from_words(tl(spread(3, 58, A, [B, C])));
state(#{type := exro928ss}, {A, B, C}) -> from_words(spread(16, 58, A, [B, C]));
state(#{type := exsp}, {_, _, _} = Seed) -> absorb(fun xorshift116/1, Seed);
state(#{type := exrop}, {_, _, _} = Seed) -> absorb(fun xoroshiro116/1, Seed);
state(#{type := exs1024s}, {A, B, C}) ->
    Hash = fun(Number, Prime) -> (Number + 1) * Prime band ?MASK(21) end,
    <<Start:64>> = <<(Hash(A, 2097131)):21, (Hash(B, 2097133)):21, (Hash(C, 2097143)):21, 1:1>>,
    from_words(xorshift64_words(16, Start, [])).

word_count(Type) when Type =:= exro928ss; Type =:= exs1024s -> 16;
word_count(_) -> 2.

from_words([First, Second]) -> [First | Second];
from_words(Words) -> {Words, []}.

%% Words other than 0 from SplitMix64, into whose state one of Extras is mixed after each.
spread(0, _, _, _) -> [];
spread(Count, Bits, State, Extras) ->
    {Output, Next} = splitmix64_next(State),
    case {Output band ?MASK(Bits), Extras} of
        {0, _} -> spread(Count, Bits, Next, Extras);
        {Word, []} -> [Word | spread(Count - 1, Bits, Next, [])];
        {Word, [Extra | Rest]} -> [Word | spread(Count - 1, Bits, Next bxor Extra, Rest)]
    end.

absorb(Step, {A, B, C}) ->
    Hash = fun(Number, Prime) -> (Number * Prime + 1) band ?MASK(58) end,
    Step([Hash(C, 4294967279) | tl(Step([Hash(A, 4294967197) | Hash(B, 4294967231)]))]).

xorshift64_words(0, _, Words) -> Words;
xorshift64_words(Count, State, Words) ->
    Folded = fold(State, 12),
    Next = fold((Folded bxor (Folded bsl 25)) band ?MASK(64), 27),
    xorshift64_words(Count - 1, Next, [Next * 2685821657736338717 band ?MASK(64) | Words]).

%% Jumps

jump(#{type := Type, next := Next}, State) ->
    from_words(evaluate(polynomial(Type), Next, State, lists:duplicate(word_count(Type), 0))).

polynomial(Type) when Type =:= exsss; Type =:= exsp -> ?XORSHIFT116_JUMP;
polynomial(exrop) -> ?XOROSHIRO116_JUMP;
polynomial(exro928ss) -> ?XOROSHIRO928_JUMP;
polynomial(exs1024s) -> ?XORSHIFT1024_JUMP;
polynomial(_) -> error(not_implemented).

evaluate(0, _, _, Sum) -> Sum;
evaluate(Polynomial, Next, State, Sum) ->
    Added = case Polynomial band 1 of
        0 -> Sum;
        1 -> lists:zipwith(fun(Left, Right) -> Left bxor Right end, Sum, to_words(State))
    end,
    evaluate(Polynomial bsr 1, Next, element(2, Next(State)), Added).

to_words([First | Second]) -> [First, Second];
to_words({Ahead, Behind}) -> Ahead ++ lists:reverse(Behind).
