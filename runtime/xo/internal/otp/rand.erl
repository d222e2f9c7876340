%% Pseudo-random numbers. A state is {Handler, Words}, where the handler is a map that describes the generator.
-module(rand).
-export([seed/1, seed/2, seed_s/1, seed_s/2, export_seed/0, export_seed_s/1, jump/0, jump/1, uniform/0, uniform/1,
         uniform_s/1, uniform_s/2, uniform_real/0, uniform_real_s/1, bytes/1, bytes_s/2, normal/0, normal/2,
         normal_s/1, normal_s/3, shuffle/1, shuffle_s/2, exsp_next/1, exsp_jump/1, splitmix64_next/1, mwc59/1,
         mwc59_seed/0, mwc59_seed/1, mwc59_value32/1, mwc59_value/1, mwc59_float/1]).

-define(GENERATORS, xo_rand_generators).
-define(ZIGGURAT, xo@internal@number@ziggurat).
-define(MASK(Bits), (1 bsl (Bits) - 1)).
-define(TWO_TO_53, 9007199254740992.0).

%% States

seed(Source) -> adopt(seed_s(Source)).

seed(Algorithm, Seed) -> adopt(seed_s(Algorithm, Seed)).

seed_s({Handler, _} = State) when is_map(Handler) -> State;
seed_s({Algorithm, Words}) -> {?GENERATORS:handler(Algorithm), Words};
seed_s(Algorithm) -> fresh(?GENERATORS:handler(Algorithm)).

seed_s(Algorithm, Seed) ->
    Handler = ?GENERATORS:handler(Algorithm),
    {Handler, ?GENERATORS:state(Handler, Seed)}.

fresh(Handler) -> {Handler, ?GENERATORS:fresh(Handler)}.

export_seed() ->
    case get(rand_seed) of
        undefined -> undefined;
        State -> export_seed_s(State)
    end.

export_seed_s({#{type := Algorithm}, Words}) -> {Algorithm, Words}.

jump() -> adopt(jump(current())).

jump({#{jump := Jump}, _} = State) -> Jump(State);
jump({Handler, Words}) -> {Handler, ?GENERATORS:jump(Handler, Words)}.

adopt(State) ->
    put(rand_seed, State),
    xo@internal@erlang@rand:redirect(fun uniform/0, fun uniform/1),
    State.

current() ->
    case get(rand_seed) of
        undefined -> fresh(?GENERATORS:default());
        State -> State
    end.

keep({Value, State}) ->
    put(rand_seed, State),
    Value.

next({#{next := Next} = Handler, Words}) ->
    {Word, Rest} = Next(Words),
    {Word, {Handler, Rest}}.

high_bits(Count, {#{bits := Bits}, _} = State) ->
    {Word, Next} = next(State),
    {Word bsr (Bits - Count), Next}.

weak_bits({#{weak_low_bits := Weak}, _}) -> Weak;
weak_bits(_) -> 0.

%% Uniform numbers

uniform() -> keep(uniform_s(current())).

uniform(Highest) -> keep(uniform_s(Highest, current())).

uniform_s({#{uniform := Uniform}, _} = State) -> Uniform(State);
uniform_s(State) ->
    {Numerator, Next} = high_bits(53, State),
    {Numerator / ?TWO_TO_53, Next}.

uniform_s(Highest, {#{uniform_n := Uniform}, _} = State) when is_integer(Highest), Highest >= 1 ->
    Uniform(Highest, State);
uniform_s(Highest, {#{bits := Bits}, _} = State) when is_integer(Highest), Highest >= 1 ->
    {Word, Drawn} = next(State),
    {Number, Width, Next} = widen(Word, Bits, excess(Highest, Bits), Drawn),
    Rest = Number rem Highest,
    %% A number in the last, incomplete run of the range would favour small values.
    case Number - Rest + Highest =< 1 bsl Width of
        true -> {Rest + 1, Next};
        false -> uniform_s(Highest, Next)
    end.

%% How many times a word is too small for a range. Bits to spare make it rare to draw again.
excess(Range, Bits) when Range =< 1 bsl Bits; Range band (Range - 1) =:= 0 -> Range bsr Bits;
excess(Range, Bits) -> Range bsr (Bits - 2).

widen(Number, Width, Excess, State) when Excess =< 1 -> {Number, Width, State};
widen(Number, Width, Excess, {#{bits := Bits}, _} = State) ->
    Weak = weak_bits(State),
    {Word, Next} = next(State),
    widen((Number bsr Weak bsl Bits) bor Word, Width + Bits - Weak, Excess bsr (Bits - Weak), Next).

uniform_real() -> keep(uniform_real_s(current())).

uniform_real_s(State) -> real(0, 1.0, State).

%% Draws until there are 53 significant bits, and rounds down.
real(Digits, Unit, State) when Digits < 1 bsl 52 ->
    {More, Next} = high_bits(56, State),
    real((Digits bsl 56) bor More, Unit / (1 bsl 56), Next);
real(Digits, Unit, State) when Digits >= 1 bsl 53 -> real(Digits bsr 1, Unit * 2, State);
real(Digits, Unit, State) -> {Digits * Unit, State}.

bytes(Count) -> keep(bytes_s(Count, current())).

bytes_s(Count, {#{bytes := Bytes}, _} = State) when is_integer(Count), Count >= 0 -> Bytes(Count, State);
bytes_s(Count, {#{bits := Bits}, _} = State) when is_integer(Count), Count >= 0 ->
    add_bytes(<<>>, Count * 8, (Bits - weak_bits(State)) div 8 * 8, State).

add_bytes(Bytes, Missing, Width, State) when Missing > Width ->
    {Part, Next} = high_bits(Width, State),
    add_bytes(<<Bytes/binary, Part:Width>>, Missing - Width, Width, Next);
add_bytes(Bytes, Missing, Width, State) ->
    {Word, Next} = next(State),
    {<<Bytes/binary, (Word bsr (Width - Missing)):Missing>>, Next}.

%% Normal numbers, by Marsaglia and Tsang's ziggurat

normal() -> keep(normal_s(current())).

normal(Mean, Variance) -> keep(normal_s(Mean, Variance, current())).

normal_s(State) ->
    {Bits, Drawn} = high_bits(52, State),
    Sign = 1 - 2 * (Bits band 1),
    case ?ZIGGURAT:locate(Bits bsr 1) of
        {inside, Size} -> {Sign * Size, Drawn};
        {tail, Start} -> normal_tail(Sign, Start, Drawn);
        {edge, Size, Bottom, Top} ->
            {Height, Next} = uniform_s(Drawn),
            case (Top - Bottom) * Height + Bottom < math:exp(-0.5 * Size * Size) of
                true -> {Sign * Size, Next};
                false -> normal_s(Next)
            end
    end.

normal_s(Mean, Variance, State) when Variance >= 0 ->
    {Standard, Next} = normal_s(State),
    {Mean + math:sqrt(Variance) * Standard, Next}.

normal_tail(Sign, Start, State) ->
    {Across, Drawn} = uniform_s(State),
    {Up, Next} = uniform_s(Drawn),
    Beyond = -1 / Start * math:log(Across),
    case -2 * math:log(Up) > Beyond * Beyond of
        true -> {Sign * (Start + Beyond), Next};
        false -> normal_tail(Sign, Start, Next)
    end.

%% Shuffling, as Rao and Sandelius do: deal at random into piles, and shuffle each. A pool has unused random bits.

shuffle(Items) -> keep(shuffle_s(Items, current())).

shuffle_s(Items, {_, _} = State) when is_list(Items) ->
    {Shuffled, {_, _, Next}} = shuffle_onto(Items, {[], {0, 0, State}}),
    {Shuffled, Next}.

shuffle_onto([], Result) -> Result;
shuffle_onto([Only], {Done, Pool}) -> {[Only | Done], Pool};
shuffle_onto([A, B], {Done, Pool}) ->
    case take_bits(1, Pool) of
        {0, Rest} -> {[B, A | Done], Rest};
        {1, Rest} -> {[A, B | Done], Rest}
    end;
shuffle_onto([A, B, C] = Items, {Done, Pool}) ->
    case take_bits(3, Pool) of
        {Choice, Rest} when Choice >= 6 -> shuffle_onto(Items, {Done, Rest});
        {Choice, Rest} ->
            {element(Choice + 1, {[C, B, A], [B, C, A], [C, A, B], [A, C, B], [B, A, C], Items}) ++ Done, Rest}
    end;
shuffle_onto(Items, {Done, Pool}) ->
    {Piles, Rest} = lists:foldl(fun deal/2, {{[], [], [], []}, Pool}, Items),
    lists:foldl(fun shuffle_onto/2, {Done, Rest}, tuple_to_list(Piles)).

deal(Item, {Piles, Pool}) ->
    {Choice, Rest} = take_bits(2, Pool),
    {setelement(Choice + 1, Piles, [Item | element(Choice + 1, Piles)]), Rest}.

take_bits(Count, {Bits, Left, State}) when Left >= Count ->
    {Bits band ?MASK(Count), {Bits bsr Count, Left - Count, State}};
take_bits(Count, {_, _, {#{bits := Width}, _} = State}) ->
    Weak = weak_bits(State),
    {Word, Next} = next(State),
    take_bits(Count, {Word bsr Weak, min(Width - Weak, 58), Next}).

%% Generators without handlers

exsp_next(Words) -> ?GENERATORS:exsp_next(Words).

exsp_jump(Words) -> ?GENERATORS:jump(?GENERATORS:handler(exsp), Words).

splitmix64_next(State) -> ?GENERATORS:splitmix64_next(State).

mwc59(State) -> 16#7fa6502 * (State band ?MASK(32)) + ((State band ?MASK(59)) bsr 32).

mwc59_seed() -> xo@internal@number@random:int(1 bsl 58) + 1.

%% MurmurHash3's finaliser, cut down to 58 bits.
mwc59_seed(Seed) when is_integer(Seed, 0, ?MASK(58)) ->
    Fold = fun(Word) -> Word bxor (Word bsr 29) end,
    Fold(Fold(Fold(Seed) * 16#351afd7ed558ccd band ?MASK(58)) * 16#0ceb9fe1a85ec53 band ?MASK(58)) + 1.

mwc59_value32(State) -> xorshift(State, 8, 32).

mwc59_value(State) -> xorshift(xorshift(State, 4, 59), 27, 59).

mwc59_float(State) -> xorshift(xorshift(State, 4, 53), 27, 53) / ?TWO_TO_53.

xorshift(Word, Count, Width) -> (Word band ?MASK(Width)) bxor ((Word band ?MASK(Width - Count)) bsl Count).
