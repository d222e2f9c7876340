-module(rand_calls).
-export([main/0]).

main() ->
    check:show(unseeded, {rand:export_seed(), rand:uniform(1), element(1, rand:export_seed())}),
    Seeds = [0, 4711, -5, 1 bsl 70, {1, 2, 3}, {0, 0, 0}, {-1, 1 bsl 65, 123456789}, [4711, 0], [-1]],
    [explicit({Algorithm, Seed}, rand:seed_s(Algorithm, Seed))
     || Algorithm <- [exsss, default, exsp, exrop, exro928ss, exs1024s], Seed <- Seeds],
    [check:show({bad, Seed}, try rand:seed_s(exsss, Seed) catch error:Reason -> Reason end)
     || Seed <- [[0, 0], [], [1, 2, 3], [a, 1], a]],
    implicit(),
    plug_in(),
    niche().

draws(Label, Count, Draw, State) ->
    check:show(Label, element(1, lists:mapfoldl(fun(_, Now) -> Draw(Now) end, State, lists:seq(1, Count)))).

explicit(Label, State) ->
    check:show(Label, rand:export_seed_s(State)),
    draws(float, 20, fun rand:uniform_s/1, rand:seed_s(rand:export_seed_s(State))),
    draws(real, 40, fun rand:uniform_real_s/1, rand:seed_s(State)),
    [draws({up_to, Highest}, 6, fun(Now) -> rand:uniform_s(Highest, Now) end, State)
     || Highest <- [1, 6, 1000000, 1 bsl 57 + 1, 1 bsl 58, 1 bsl 58 + 1, 1 bsl 64, 3 bsl 112, 1 bsl 115, 7 bsl 200]],
    [draws({bytes, Count}, 2, fun(Now) -> rand:bytes_s(Count, Now) end, State) || Count <- [0, 1, 7, 8, 30]],
    [draws({shuffle, Count}, 2, fun(Now) -> rand:shuffle_s(lists:seq(1, Count), Now) end, State)
     || Count <- [0, 1, 2, 3, 4, 9, 60]],
    draws(normal, 5, fun(Now) -> rough(rand:normal_s(-3, 0.5, Now)) end, rand:jump(State)),
    draws(jump, 3, fun rand:uniform_s/1, rand:jump(element(2, rand:bytes_s(30, State)))).

%% The last bits of a normal number depend on the platform.
rough({Number, State}) -> {rough(Number), State};
rough(Number) -> round(Number * 1.0e7).

implicit() ->
    [check:show(fresh, element(1, rand:export_seed_s(rand:seed(Algorithm)))) || Algorithm <- [default, exro928ss]],
    check:show(differ, rand:export_seed_s(rand:seed_s(exsss)) =/= rand:export_seed_s(rand:seed_s(exsss))),
    State = rand:seed(exsss, 42),
    [check:call(implicit, Fun)
     || Fun <- [fun rand:uniform/0, fun() -> rand:uniform(100) end, fun() -> rand:uniform(0) end,
                fun() -> rand:uniform(1.0) end, fun rand:uniform_real/0, fun() -> rand:bytes(9) end,
                fun() -> rand:bytes(-1) end, fun() -> rand:shuffle("abcdefg") end, fun() -> rough(rand:normal()) end,
                fun() -> rough(rand:normal(1, 4)) end, fun() -> rand:normal(1, -4) end,
                fun() -> rand:export_seed_s(rand:jump()) end, fun rand:export_seed/0, fun() -> rand:seed(other) end]],
    rand:seed(State),
    Normals = [rough(rand:normal()) || _ <- lists:seq(1, 20000)],
    check:show(normals, {lists:sum(Normals), [Far || Far <- Normals, abs(Far) > 36000000], rand:export_seed()}),
    draws(normal, 5, fun(Now) -> rough(rand:normal_s(Now)) end, State).

plug_in() ->
    Handler = #{type => counter, bits => 58,
                next => fun(Count) -> {Count * 987654321987654321 rem (1 bsl 58), Count + 1} end},
    draws(plug_in, 5, fun(Now) -> rand:uniform_s(1000, Now) end, {Handler, 1}),
    draws(plug_in, 1, fun rand:uniform_s/1, {Handler#{uniform => fun(Now) -> {0.5, Now} end}, 1}),
    check:show(plug_in, try rand:jump({Handler, 1}) catch error:Reason -> Reason end).

niche() ->
    {_, Words} = rand:seed_s(exsp, 4711),
    draws(exsp, 5, fun rand:exsp_next/1, rand:exsp_jump(Words)),
    draws(splitmix, 5, fun rand:splitmix64_next/1, -3),
    Mwc = fun(Now) -> {{rand:mwc59_value32(Now), rand:mwc59_value(Now), rand:mwc59_float(Now)}, rand:mwc59(Now)} end,
    [draws(mwc, 5, Mwc, rand:mwc59_seed(Seed)) || Seed <- [0, 4711, 1 bsl 58 - 1]],
    check:call(mwc, fun() -> rand:mwc59_seed(1 bsl 58) end),
    check:show(mwc, rand:mwc59_seed() > 0).
