-module(queue_calls).
-export([main/0]).

main() ->
    check:show(new, queue:new()),
    [check:show(from_list, queue:from_list(lists:seq(1, Count))) || Count <- lists:seq(0, 9)],
    lists:foldl(fun(_, Queue) -> step(Queue) end, queue:new(), lists:seq(1, 300)),
    [begin observe(Queue), change(Queue) end
     || Queue <- [{[], []}, bad, {[], bad} | [queue() || _ <- lists:seq(1, 40)]]],
    check:show(bad, reason(fun() -> queue:from_list(bad) end)).

step(Queue) ->
    Next = case check:int(1, 7) of
        1 -> element(2, queue:out(Queue));
        2 -> element(2, queue:out_r(Queue));
        3 -> queue:in_r(item(), Queue);
        4 -> element(2, queue:out(Queue));
        _ -> queue:in(item(), Queue)
    end,
    check:show(step, Next),
    Next.

item() -> check:pick([1, 2, 3, 4, 1.0]).

queue() -> {check:list(5, fun item/0), check:list(5, fun item/0)}.

reason(Fun) -> try Fun() catch error:Reason -> {error, Reason} end.

observe(Queue) ->
    IsBig = fun(Item) -> Item > 1 end,
    Funs = [fun queue:is_queue/1, fun queue:is_empty/1, fun queue:len/1, fun queue:to_list/1, fun queue:get/1,
            fun queue:get_r/1, fun queue:peek/1, fun queue:peek_r/1, fun queue:head/1, fun queue:last/1,
            fun queue:daeh/1, fun queue:out/1, fun queue:out_r/1, fun(Q) -> queue:member(1, Q) end,
            fun(Q) -> queue:any(IsBig, Q) end, fun(Q) -> queue:all(IsBig, Q) end,
            fun(Q) -> queue:fold(fun(Item, Seen) -> [Item | Seen] end, [], Q) end,
            fun(Q) -> [queue:to_list(Part) || Part <- tuple_to_list(queue:split(check:int(-1, 6), Q))] end],
    [check:show({observe, Queue}, reason(fun() -> Fun(Queue) end)) || Fun <- Funs].

change(Queue) ->
    IsBig = fun(Item) -> check:show(visit, Item), Item > 2 end,
    Funs = [fun queue:reverse/1, fun queue:drop/1, fun queue:drop_r/1, fun queue:tail/1, fun queue:init/1,
            fun queue:liat/1, fun queue:lait/1, fun(Q) -> queue:cons(a, Q) end, fun(Q) -> queue:snoc(Q, a) end,
            fun(Q) -> queue:join(Q, queue()) end, fun(Q) -> queue:delete(1, Q) end, fun(Q) -> queue:delete_r(1, Q) end,
            fun(Q) -> queue:delete_with(IsBig, Q) end, fun(Q) -> queue:delete_with_r(IsBig, Q) end,
            fun(Q) -> queue:filter(fun(2) -> [a, b]; (Item) -> IsBig(Item) end, Q) end,
            fun(Q) -> queue:filtermap(fun(2) -> {true, a}; (Item) -> Item > 2 end, Q) end],
    [check:show({change, Queue}, reason(fun() -> queue:to_list(Fun(Queue)) end)) || Fun <- Funs].
