-module(array_calls).
-export([main/0]).

main() ->
    Options = [3, -1, fixed, {fixed, false}, {fixed, 1}, {size, 2}, {size, a}, {default, 0}, other],
    show(new, fun array:new/0),
    [show({new, Option}, fun() -> array:new(Option) end)
     || Option <- Options ++ [[A, B] || A <- Options, B <- Options]],
    [show({new, Size, Option}, fun() -> array:new(Size, Option) end) || Size <- [0, 2, -1], Option <- [[] | Options]],
    [show({list, Count}, fun() -> array:from_list(lists:seq(1, Count), 2) end) || Count <- [0, 1, 16, 17, 256, 257]],
    [show({list, List}, fun() -> array:from_list(List) end) || List <- [[a], a, [a | b]]],
    [show({orddict, Pairs}, Fun) || Pairs <- [[], [{1, a}, {40, b}], [{1, a}, {1, b}], [{-1, a}], [a], a],
                                    Fun <- [fun() -> array:from_orddict(Pairs) end,
                                            fun() -> array:from_orddict(Pairs, a) end]],
    Count = fun(20) -> done; (Next) -> {Next * 2, Next + 1} end,
    [show(from, Fun) || Fun <- [fun() -> array:from(Count, 0) end, fun() -> array:from(Count, 18, x) end,
                                fun() -> array:from(a, 0) end, fun() -> array:concat([]) end]],
    check:show(is_array, [array:is_array(Term) || Term <- [array:new(), a, {array}]]),
    Far = array:set(1 bsl 18, far, array:set(5, near, array:new())),
    check:show(far, {array:sparse_to_orddict(Far), array:sparse_size(array:reset(1 bsl 18, Far))}),
    Long = lists:foldl(fun array:prepend/2, array:new(), lists:seq(1, 300)),
    show(long, fun() -> array:resize(280, array:shift(-300, Long)) end),
    [lists:foldl(fun(_, Array) -> step(Array) end, array:new({default, 0}), lists:seq(1, 40)) || _ <- lists:seq(1, 15)],
    [traverse(Array) || Array <- [array:new(), bad | [sample() || _ <- lists:seq(1, 12)]]].

show(Label, Fun) ->
    try Fun() of
        Array -> check:show(Label, contents(Array)), Array
    catch
        error:Reason -> check:show(Label, Reason), array:new({default, 0})
    end.

contents({Array, Acc}) -> {contents(Array), Acc};
contents(Array) ->
    case array:is_array(Array) of
        true -> {array:size(Array), array:sparse_size(Array), array:is_fix(Array), array:default(Array),
                 array:sparse_to_orddict(Array)};
        false -> Array
    end.

value() -> check:pick([0, 0.0, 1, 2, empty]).

sample() ->
    Values = check:list(40, fun value/0),
    array:shift(-check:int(0, 20), array:resize(check:int(0, 60), array:from_list(Values, check:pick([0, empty])))).

%% Whether what a shift or a slice has dropped comes back is not specified, so it is pruned.
pruned(Array) -> array:from_list(array:to_list(Array), array:default(Array)).

step(Array) ->
    Index = check:int(-1, array:size(Array) + 3),
    Other = check:int(-1, 20),
    Value = value(),
    check:call({get, Index}, fun() -> array:get(Index, Array) end),
    {Name, Fun} = check:pick([
        {set, fun() -> array:set(Index, Value, Array) end},
        {set, fun() -> array:set(Index + Other, Value, Array) end},
        {reset, fun() -> array:reset(Index, Array) end},
        {append, fun() -> array:append(Value, Array) end},
        {prepend, fun() -> array:prepend(Value, Array) end},
        {concat, fun() -> array:concat(Array, sample()) end},
        {concat, fun() -> array:concat([array:fix(sample()), Array, sample()]) end},
        {shift, fun() -> pruned(array:shift(Index, Array)) end},
        {shift, fun() -> array:shift(-abs(Other), Array) end},
        {slice, fun() -> pruned(array:slice(Index, Other, Array)) end},
        {resize, fun() -> array:resize(Index + Other, Array) end},
        {resize, fun() -> array:resize(Array) end},
        {fix, fun() -> array:fix(Array) end},
        {relax, fun() -> array:relax(Array) end}]),
    show({Name, Index, Other}, Fun).

traverse(Array) ->
    Note = fun(Index, Value, Seen) -> [Index, Value | Seen] end,
    Change = fun(Index, Value, Seen) -> {{Index, Value}, [Index | Seen]} end,
    [show(list, fun() -> Fun(Array) end)
     || Fun <- [fun array:to_list/1, fun array:sparse_to_list/1, fun array:to_orddict/1]],
    [show(map, fun() -> Map(Fun, Array) end)
     || Map <- [fun array:map/2, fun array:sparse_map/2], Fun <- [fun(Index, Value) -> [Index, Value] end, bad]],
    Walks = [{Note, fun array:foldl/3, fun array:foldl/5}, {Note, fun array:foldr/3, fun array:foldr/5},
             {Note, fun array:sparse_foldl/3, fun array:sparse_foldl/5},
             {Note, fun array:sparse_foldr/3, fun array:sparse_foldr/5},
             {Change, fun array:mapfoldl/3, fun array:mapfoldl/5}, {Change, fun array:mapfoldr/3, fun array:mapfoldr/5},
             {Change, fun array:sparse_mapfoldl/3, fun array:sparse_mapfoldl/5},
             {Change, fun array:sparse_mapfoldr/3, fun array:sparse_mapfoldr/5}],
    [begin
         Low = check:int(-1, 20),
         High = check:int(-1, 40),
         show(whole, fun() -> Whole(Fun, [], Array) end),
         show({part, Low, High}, fun() -> Part(Low, High, Fun, [], Array) end)
     end || {Fun, Whole, Part} <- Walks].
