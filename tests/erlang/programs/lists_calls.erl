%% Calls every function of lists.
-module(lists_calls).
-export([main/0]).

main() ->
    [check:calls(Name, 25, Fun, fun() -> [argument(Kind) || Kind <- Kinds] end) || {Name, Fun, Kinds} <- functions()],
    edges().

-define(F(Name, Arity), Name, fun lists:Name/Arity).

functions() ->
    [{?F(all, 2), [test, items]}, {?F(any, 2), [test, items]}, {?F(append, 1), [lists]},
     {?F(append, 2), [items, item]}, {?F(concat, 1), [things]}, {?F(delete, 2), [number, numbers]},
     {?F(droplast, 1), [items]}, {?F(dropwhile, 2), [test, items]}, {?F(duplicate, 2), [int, item]},
     {?F(enumerate, 1), [items]}, {?F(enumerate, 2), [number, items]}, {?F(enumerate, 3), [int, int, items]},
     {?F(filter, 2), [test, items]}, {?F(filtermap, 2), [choose, items]}, {?F(flatlength, 1), [lists]},
     {?F(flatmap, 2), [change, items]}, {?F(flatten, 1), [lists]}, {?F(flatten, 2), [lists, items]},
     {?F(foldl, 3), [pair, item, items]}, {?F(foldr, 3), [pair, item, items]}, {?F(foreach, 2), [show, items]},
     {?F(join, 2), [item, items]}, {?F(keydelete, 3), [number, position, mixed]},
     {?F(keyfind, 3), [number, position, mixed]}, {?F(keymap, 3), [change, position, pairs]},
     {?F(keymember, 3), [number, position, mixed]}, {?F(keymerge, 3), [one, keyed, keyed]},
     {?F(keyreplace, 4), [number, position, mixed, tuple]}, {?F(keysearch, 3), [number, position, mixed]},
     {?F(keysort, 2), [position, pairs]}, {?F(keystore, 4), [number, position, mixed, tuple]},
     {?F(keytake, 3), [number, position, mixed]}, {?F(last, 1), [items]}, {?F(map, 2), [show, items]},
     {?F(mapfoldl, 3), [swap, item, items]}, {?F(mapfoldr, 3), [swap, item, items]}, {?F(max, 1), [numbers]},
     {?F(member, 2), [number, numbers]}, {?F(merge, 1), [sorted_lists]}, {?F(merge, 2), [sorted, sorted]},
     {?F(merge, 3), [order, keyed, keyed]}, {?F(merge3, 3), [sorted, sorted, sorted]}, {?F(min, 1), [numbers]},
     {?F(nth, 2), [int, items]}, {?F(nthtail, 2), [int, items]}, {?F(partition, 2), [test, items]},
     {?F(prefix, 2), [short, short]}, {?F(reverse, 1), [items]}, {?F(reverse, 2), [items, item]},
     {?F(search, 2), [test, items]}, {?F(seq, 2), [int, int]}, {?F(seq, 3), [int, int, int]},
     {?F(sort, 1), [items]}, {?F(sort, 1), [numbers]}, {?F(sort, 2), [order, pairs]}, {?F(split, 2), [int, items]},
     {?F(splitwith, 2), [test, items]}, {?F(sublist, 2), [items, int]}, {?F(sublist, 3), [items, int, int]},
     {?F(subtract, 2), [numbers, numbers]}, {?F(suffix, 2), [short, short]}, {?F(sum, 1), [numbers]},
     {?F(takewhile, 2), [test, items]}, {?F(ukeymerge, 3), [one, unique_keyed, unique_keyed]},
     {?F(ukeysort, 2), [position, pairs]}, {?F(umerge, 1), [unique_lists]}, {?F(umerge, 2), [unique, unique]},
     {?F(umerge, 3), [order, unique_keyed, unique_keyed]}, {?F(umerge3, 3), [unique, unique, unique]},
     {?F(uniq, 1), [numbers]}, {?F(uniq, 2), [test, items]}, {?F(unzip, 1), [pairs]}, {?F(unzip3, 1), [triples]},
     {?F(usort, 1), [items]}, {?F(usort, 2), [order, pairs]}, {?F(zf, 2), [choose, items]},
     {?F(zip, 2), [short, short]}, {?F(zip, 3), [items, items, how]}, {?F(zip3, 3), [short, short, short]},
     {?F(zip3, 4), [short, short, short, how]}, {?F(zipwith, 3), [pair, short, short]},
     {?F(zipwith, 4), [pair, short, short, how]}, {?F(zipwith3, 4), [triple, short, short, short]},
     {?F(zipwith3, 5), [triple, short, short, short, how]}].

argument(one) -> 1;
argument(int) -> check:int(-2, 5);
argument(position) -> check:pick([0, 1, 1, 1, 2, 2]);
argument(number) -> check:pick([0, 1, 1.0, 2, 2.0, 3, 4]);
argument(item) -> check:term();
argument(tuple) -> {argument(number), argument(number)};
argument(how) -> check:pick([fail, trim, trim, {pad, {x, y}}, {pad, {x, y, z}}]);
argument(short) -> check:list(2, fun() -> check:pick([1, 1, 1.0]) end);
argument(items) -> several(item);
argument(numbers) -> several(number);
argument(lists) -> several(items);
argument(pairs) -> several(tuple);
argument(triples) -> [{Item, a, [Item]} || Item <- several(item)];
argument(things) -> check:list(4, fun() -> check:pick([a, 12, "text", 1.5, []]) end);
argument(mixed) -> check:list(7, fun() -> argument(check:pick([tuple, tuple, item])) end);
argument(sorted) -> lists:sort(several(number));
argument(sorted_lists) -> several(sorted);
argument(unique) -> lists:usort(several(int));
argument(unique_lists) -> several(unique);
argument(keyed) -> lists:keysort(1, several(tuple));
argument(unique_keyed) -> lists:ukeysort(1, several(tuple));
argument(test) -> fun(Item) -> Item < ok end;
argument(choose) -> fun(Item) when is_atom(Item) -> {true, [Item]}; (Item) -> is_number(Item) end;
argument(change) -> fun(Item) -> [Item, Item] end;
argument(show) -> fun(Item) -> check:show(visited, Item) end;
argument(order) -> fun({First, _}, {Second, _}) -> First =< Second end;
argument(pair) -> fun(First, Second) -> {First, Second} end;
argument(swap) -> fun(Item, State) -> {State, Item} end;
argument(triple) -> fun(First, Second, Third) -> [First, Second, Third] end.

several(Kind) -> check:list(6, fun() -> argument(Kind) end).

edges() ->
    Long = [check:int(1, 500) || _ <- lists:seq(1, 20000)],
    check:show(long, [lists:sum(lists:usort(Long)), lists:sublist(lists:sort(Long), 9000, 3)]),
    check:show(long, length(lists:uniq(Long))),
    check:show(stable, lists:keysort(1, [{Key rem 3, Key} || Key <- lists:sublist(Long, 100)])),
    check:show(stable, lists:keysort(1, [{3, a}, {3, b}, {2, c}, {2, d}, {1, e}, {1, f}])),
    check:show(descending, lists:sort(fun(First, Second) -> First > Second end, lists:sublist(Long, 100))),
    [check:show(reason, try Fun() catch error:Reason -> Reason end) || Fun <- [
        fun() -> lists:nth(3, [a]) end, fun() -> lists:last([]) end, fun() -> lists:max([]) end,
        fun() -> lists:split(2, [a]) end, fun() -> lists:zip([a], []) end, fun() -> lists:seq(3, 1) end,
        fun() -> lists:seq(3, 1, 1) end, fun() -> lists:member(a, [b | c]) end, fun() -> lists:keyfind(a, 1, b) end,
        fun() -> lists:reverse([a, b | c]) end, fun() -> lists:reverse(a) end, fun() -> lists:flatten([a | b]) end,
        fun() -> lists:sum([a]) end, fun() -> lists:nthtail(1, [a | b]) end, fun() -> lists:seq(1, 1, 0) end]].
