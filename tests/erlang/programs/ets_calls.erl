%% ets, persistent_term, atomics and counters.
-module(ets_calls).
-export([main/0]).

-import(check, [show/2, int/2, pick/1, list/2]).

main() ->
    [random(Type) || Type <- [set, ordered_set, bag, duplicate_bag]],
    specifications(), tables(), owners(), contention(), persistent(), atomic().

attempt(Fun) -> try Fun() catch Class:Reason -> {Class, Reason} end.

next() -> receive Message -> Message after 2000 -> nothing end.

elsewhere(Fun) ->
    {_, Monitor} = spawn_monitor(fun() -> exit(attempt(Fun)) end),
    receive {'DOWN', Monitor, _, _, Result} -> Result end.

key() -> pick([1, 2, 3, 1.0, a, b, {a, 1}, <<"k">>, [1]]).

object() -> pick([{key(), int(0, 2)}, {key(), int(0, 2), pick([a, 1, [x], #{k => 1, j => 2}])}, {key(), int(0, 2)}]).

pattern() -> pick(['_', '$1', {'$1', '$2'}, {key(), '_'}, {'$2', '$1', '_'}, {'$1', '$1'}, {{a, '$1'}, '_'},
                   {'_', '_', #{k => '$3'}}, {'_', 1, ['$0' | '_']}, object()]).

specification() ->
    list(2, fun() -> pick([{pattern(), [], [pick(['$_', '$$', true])]}, {{'$1', '$2'}, [{'>', '$2', 0}], [true]},
                           {{'$1', '$2'}, [{is_atom, '$1'}], [{{'$1', {'+', '$2', 1}}}]}]) end).

random(Type) ->
    Table = ets:new(t, [Type]),
    Order = fun(Items) when Type =:= ordered_set -> Items;
               (Items) -> lists:sort([iolist_to_binary(check:text(Item)) || Item <- Items])
            end,
    [begin
         {Name, Argument, Fun} = operation(Table, Order),
         show({Type, Name, Argument}, attempt(fun() -> Fun(Argument) end))
     end || _ <- lists:seq(1, 400)].

operation(T, Order) ->
    Position = int(1, 3),
    Step = pick([1, -1, {2, 2}, {2, 1, 2, 0}, {2, -1, 0, 5}, [{2, 1}, {3, 1}], {1, 1}, []]),
    pick([{insert, object(), fun(O) -> ets:insert(T, O) end},
          {insert, list(5, fun object/0), fun(O) -> ets:insert(T, O) end},
          {insert, pick([{}, a, [{a, 1}, b]]), fun(O) -> ets:insert(T, O) end},
          {insert_new, object(), fun(O) -> ets:insert_new(T, O) end},
          {lookup, key(), fun(K) -> {ets:lookup(T, K), ets:member(T, K)} end},
          {lookup_element, key(), fun(K) -> ets:lookup_element(T, K, Position) end},
          {lookup_element, key(), fun(K) -> ets:lookup_element(T, K, Position, none) end},
          {delete, key(), fun(K) -> ets:delete(T, K) end},
          {take, key(), fun(K) -> ets:take(T, K) end},
          {delete_object, object(), fun(O) -> ets:delete_object(T, O) end},
          {update_element, {key(), Position}, fun({K, _}) -> ets:update_element(T, K, {Position + 1, 1}) end},
          {update_element, key(), fun(K) -> ets:update_element(T, K, [{2, 0}], {x, 9}) end},
          {update_counter, {key(), Step}, fun({K, _}) -> ets:update_counter(T, K, Step) end},
          {update_counter, key(), fun(K) -> ets:update_counter(T, K, 1, {x, 0}) end},
          {all, [], fun(_) -> {Order(ets:tab2list(T)), ets:info(T, size)} end},
          {fold, [],
           fun(_) -> [Order(F(fun(O, A) -> [O | A] end, [], T)) || F <- [fun ets:foldl/3, fun ets:foldr/3]] end},
          {walk, [],
           fun(_) -> {Order(walk(T, ets:first(T), fun ets:next/2)), Order(walk(T, ets:last(T), fun ets:prev/2))} end},
          {match, pattern(),
           fun(P) -> {Order(ets:match(T, P)), Order(chunks(ets:match(T, P, 2), fun ets:match/1))} end},
          {match_object, pattern(),
           fun(P) -> {Order(ets:match_object(T, P)),
                      Order(chunks(ets:match_object(T, P, 1), fun ets:match_object/1))} end},
          {match_delete, {key(), '_'}, fun(P) -> ets:match_delete(T, P) end},
          {select, specification(), fun(S) -> {Order(ets:select(T, S)), ets:select_count(T, S)} end},
          {select_reverse, [{pattern(), [], ['$_']}],
           fun(S) -> {Order(ets:select_reverse(T, S)),
                      Order(chunks(ets:select_reverse(T, S, 3), fun ets:select_reverse/1))} end},
          {select_delete, [{{'_', '$1'}, [{'>', '$1', 1}], [true]}], fun(S) -> ets:select_delete(T, S) end},
          {select_replace, [{{'$1', '$2'}, [], [{{pick(['$1', '$2']), {'+', '$2', 1}}}]}],
           fun(S) -> ets:select_replace(T, S) end}]).

walk(_, '$end_of_table', _) -> [];
walk(Table, Key, Step) -> [Key | walk(Table, Step(Table, Key), Step)].

chunks('$end_of_table', _) -> [];
chunks({Found, Continuation}, More) -> Found ++ chunks(More(Continuation), More).

specifications() ->
    Run = fun(Body) ->
        show(Body, attempt(fun() -> ets:match_spec_run([{7, [2], #{a => 1}}],
                                                       ets:match_spec_compile([{{'$1', '$2', '$3'}, [], [Body]}])) end))
    end,
    [Run({Name, Argument})
     || Name <- [is_atom, is_list, is_map, abs, hd, tl, length, map_size, float, '-', 'not', 'bnot', x],
                              Argument <- ['$1', '$2', '$3']],
    [Run({Name, '$1', 2})
     || Name <- ['+', '-', '*', 'div', 'rem', 'band', 'bsl', '==', '=/=', '<', '>=', max, element]],
    [Run(Body)
     || Body <- ['$4', {const, '$1'}, {}, {{}}, {self}, {node}, ['$1' | '$2'], #{'$1' => '$2'}, {map_get, a, '$3'},
                           {'andalso', false, 1}, {'orelse', false, true}, {'and', true, true, false},
                           {'or', false, true},
                           {is_record, '$_', 7, 3}, "text", '$01']],
    show(test, {ets:test_ms({a}, [{{'$1'}, [], ['$$']}]), ets:test_ms({a}, [{{b}, [], [1]}]),
                element(1, ets:test_ms({a}, [x])), ets:is_compiled_ms(x),
                ets:is_compiled_ms(ets:match_spec_compile([{'_', [], [1]}]))}).

tables() ->
    show(new, ets:new(named, [named_table, ordered_set, public, {keypos, 2}, {read_concurrency, true}])),
    show(info, lists:keydelete(memory, 1, ets:info(named))),
    [show(bad, attempt(Fun)) || Fun <- [fun() -> ets:new(named, [named_table]) end, fun() -> ets:new(a, [x]) end,
                                        fun() -> ets:new("a", []) end, fun() -> ets:lookup(missing, 1) end,
                                        fun() -> ets:info(named, x) end, fun() -> ets:info(1) end,
                                        fun() -> ets:next(ets:new(a, []), 1) end, fun() -> ets:slot(named, 1) end]],
    ets:init_table(named, fun(read) -> {[{a, 1}, {b, 2}, {c, 3}], fun(read) -> end_of_input end} end),
    show(steps, {ets:first_lookup(named), ets:last_lookup(named), ets:next_lookup(named, 1.5),
                 ets:prev_lookup(named, 1),
                 ets:slot(named, 1), ets:slot(named, 3)}),
    {_, More} = ets:select(named, [{'_', [], ['$_']}], 2),
    show(more, ets:select(ets:repair_continuation(More, [{'_', [], ['$_']}]))),
    Id = ets:whereis(named),
    show(rename, {ets:rename(named, other), ets:whereis(named), ets:lookup(Id, 1), lists:member(other, ets:all())}),
    show(delete, {ets:delete_all_objects(other), ets:first(other), ets:delete(other), ets:info(Id),
                  ets:info(other, size)}),
    Set = ets:new(set, []),
    ets:insert(Set, [{N} || N <- lists:seq(1, 50)]),
    ets:safe_fixtable(Set, true),
    show(fixed, {length(walk(Set, ets:first(Set), fun(T, K) -> ets:delete(T, K), ets:next(T, K) end)),
                 ets:tab2list(Set)}).

owners() ->
    [begin
         T = ets:new(t, [Access]),
         show(Access, [elsewhere(F) || F <- [fun() -> ets:lookup(T, 1) end, fun() -> ets:insert(T, {1}) end,
                                             fun() -> ets:info(T, size) end, fun() -> ets:setopts(T, {heir, none}) end,
                                             fun() -> ets:delete(T) end]])
     end || Access <- [public, protected, private]],
    show(gone, {elsewhere(fun() -> ets:new(brief, [named_table]) end), ets:info(brief)}),
    Self = self(),
    elsewhere(fun() -> ets:insert(ets:new(left, [named_table, {heir, Self, data}]), {1}) end),
    show(heir, {next(), ets:tab2list(left), ets:info(left, owner) =:= Self}),
    ets:setopts(left, [{heir, Self, back}]),
    ets:give_away(left, spawn(fun() -> Self ! next() end), gift),
    show(gift, {next(), next()}).

contention() ->
    Table = ets:new(t, [public]),
    Counters = counters:new(1, []),
    Work = fun() -> [{ets:update_counter(Table, n, 1, {n, 0}), counters:add(Counters, 1, 1)}
                     || _ <- lists:seq(1, 2000)] end,
    [receive {'DOWN', M, _, _, _} -> ok end || {_, M} <- [spawn_monitor(Work) || _ <- [1, 2, 3, 4]]],
    show(contention, {ets:lookup(Table, n), counters:get(Counters, 1)}).

persistent() ->
    [show(persistent, attempt(Fun))
     || Fun <- [fun() -> persistent_term:get(k) end, fun() -> persistent_term:get(k, none) end,
                fun() -> persistent_term:put(k, 1) end, fun() -> persistent_term:put_new(k, 1) end,
                fun() -> persistent_term:put_new(k, 2) end, fun() -> elsewhere(fun() -> persistent_term:get(k) end) end,
                fun() -> lists:keyfind(k, 1, persistent_term:get()) end,
                fun() -> map_get(count, persistent_term:info()) > 0 end,
                fun() -> persistent_term:erase(k) end, fun() -> persistent_term:erase(k) end]].

atomic() ->
    Value = fun() -> pick([0, 1, -1, 1 bsl 63, (1 bsl 63) - 1, -(1 bsl 63), (1 bsl 64) - 1, 1 bsl 64, a]) end,
    [begin
         A = atomics:new(2, [{signed, Signed}]),
         show(info, {is_reference(A), A =:= A, A =:= atomics:new(2, []), maps:remove(memory, atomics:info(A))}),
         [check:calls(Name, 25, fun(I, V) -> {Fun(A, I, V), atomics:get(A, I)} end, fun() -> [int(1, 3), Value()] end)
          || {Name, Fun} <- [{put, fun atomics:put/3}, {add, fun atomics:add/3}, {add_get, fun atomics:add_get/3},
                             {sub, fun atomics:sub/3}, {sub_get, fun atomics:sub_get/3},
                             {exchange, fun atomics:exchange/3},
                             {compare, fun(R, I, V) -> atomics:compare_exchange(R, I, V, 1) end}]]
     end || Signed <- [true, false]],
    C = counters:new(2, [write_concurrency]),
    show(counters, {counters:put(C, 2, 5), counters:sub(C, 2, 7), counters:get(C, 2), map_get(size, counters:info(C)),
                    attempt(fun() -> counters:get(C, 3) end), attempt(fun() -> atomics:new(0, []) end)}).
