%% Calls every function of proplists.
-module(proplists_calls).
-export([main/0]).

main() ->
    [check:calls(Name, 60, Fun, fun() -> [argument(Kind) || Kind <- Kinds] end) || {Name, Fun, Kinds} <- functions()].

-define(F(Name, Arity), Name, fun proplists:Name/Arity).

functions() ->
    [{?F(append_values, 2), [key, entries]}, {?F(compact, 1), [entries]}, {?F(delete, 2), [key, entries]},
     {?F(expand, 2), [expansions, entries]}, {?F(get_all_values, 2), [key, entries]}, {?F(get_bool, 2), [key, entries]},
     {?F(get_value, 2), [key, entries]}, {?F(get_value, 3), [key, entries, value]}, {?F(is_defined, 2), [key, entries]},
     {?F(lookup, 2), [key, entries]}, {?F(lookup_all, 2), [key, entries]}, {?F(normalize, 2), [entries, stages]},
     {?F(property, 1), [entry]}, {?F(property, 2), [key, value]}, {?F(split, 2), [entries, keys]},
     {?F(substitute_aliases, 2), [renamings, entries]}, {?F(substitute_negations, 2), [renamings, entries]},
     {?F(to_map, 1), [entries]}, {?F(to_map, 2), [entries, stages]}, {?F(unfold, 1), [entries]},
     {from_map, fun(Entries) -> in_order(proplists:from_map(proplists:to_map(Entries))) end, [entries]},
     {get_keys, fun(Entries) -> in_order(proplists:get_keys(Entries)) end, [entries]}].

in_order(Items) -> lists:sort([iolist_to_binary(check:text(Item)) || Item <- Items]).

argument(key) -> check:pick([a, a, a, b, b, none, 1, 1.0]);
argument(keys) -> check:list(3, fun() -> argument(key) end);
argument(value) -> check:pick([true, true, true, false, 1, [x, [y]]]);
argument(entry) ->
    Key = argument(key),
    Value = argument(value),
    check:pick([Key, Key, Key, {Key, Value}, {Key, Value}, {Key, Value}, {Key}, {Key, Value, extra}, {}, [Key]]);
argument(entries) -> check:list(6, fun() -> argument(entry) end);
argument(renamings) -> [{Key, argument(key)} || Key <- argument(keys)];
argument(expansions) -> [{Entry, check:list(2, fun() -> argument(entry) end)} || Entry <- argument(entries)];
argument(stages) -> check:list(3, fun() -> stage(check:pick([aliases, negations, expand])) end).

stage(expand) -> {expand, argument(expansions)};
stage(Name) -> {Name, argument(renamings)}.
