%% Tables of tuples that processes share.
-module(ets).
-export([new/2, delete/1, all/0, whereis/1, rename/2, give_away/3, setopts/2, safe_fixtable/2, info/1, info/2, lookup/2,
         lookup_element/3, lookup_element/4, member/2, tab2list/1, foldl/3, foldr/3, slot/2, insert/2, insert_new/2,
         delete/2, delete_object/2, delete_all_objects/1, take/2, init_table/2, update_element/3, update_element/4,
         update_counter/3, update_counter/4, first/1, first_lookup/1, last/1, last_lookup/1, next/2, next_lookup/2,
         prev/2, prev_lookup/2, match/1, match/2, match/3, match_object/1, match_object/2, match_object/3,
         match_delete/2, select/1, select/2, select/3, select_reverse/1, select_reverse/2, select_reverse/3,
         select_count/2, select_delete/2, select_replace/2, repair_continuation/2, match_spec_compile/1,
         match_spec_run/2, is_compiled_ms/1, test_ms/2, tab2file/2, tab2file/3, file2tab/1, file2tab/2,
         tabfile_info/1, to_dets/2, from_dets/2]).

-include("xo_ets.hrl").

-import(xo_ets_table, [read/1, change/2]).

-define(IS_SET(Table), (Table#table.type =:= set orelse Table#table.type =:= ordered_set)).

%% Tables

new(Name, Options) -> xo_ets_table:new(Name, Options).

delete(Handle) -> xo_ets_table:delete(Handle).

all() -> xo_ets_table:all().

whereis(Name) -> xo_ets_table:whereis(Name).

rename(Handle, Name) -> xo_ets_table:rename(Handle, Name).

give_away(Handle, Pid, Data) -> xo_ets_table:give_away(Handle, Pid, Data).

setopts(Handle, Options) -> xo_ets_table:setopts(Handle, Options).

safe_fixtable(Handle, Fixes) -> xo_ets_table:fix(Handle, Fixes).

info(Handle) -> xo_ets_table:info(Handle).

info(Handle, Item) -> xo_ets_table:info(Handle, Item).

%% Files

tab2file(Handle, Path) -> tab2file(Handle, Path, []).

tab2file(Handle, Path, Options) -> xo_ets_file:write(Handle, Path, Options).

file2tab(Path) -> file2tab(Path, []).

file2tab(Path, Options) -> xo_ets_file:read(Path, Options).

tabfile_info(Path) -> xo_ets_file:info(Path).

to_dets(Handle, Name) -> maybe ok ?= dets:from_ets(Name, Handle), Name end.

from_dets(Handle, Name) -> dets:to_ets(Name, Handle), true.

%% Reading

rows(Handle) -> element(2, read(Handle)).

lookup(Handle, Key) -> xo_ets_rows:get(Key, rows(Handle)).

lookup_element(Handle, Key, Position) -> elements(Handle, Key, Position, fun() -> error(badarg) end).

lookup_element(Handle, Key, Position, Default) -> elements(Handle, Key, Position, fun() -> Default end).

elements(Handle, Key, Position, IfMissing) when is_integer(Position), Position > 0 ->
    {Table, Rows} = read(Handle),
    case xo_ets_rows:get(Key, Rows) of
        [] -> IfMissing();
        [Object] when ?IS_SET(Table) -> element(Position, Object);
        Objects -> [element(Position, Object) || Object <- Objects]
    end;
elements(_, _, _, _) -> error(badarg).

member(Handle, Key) -> xo_ets_rows:has(Key, rows(Handle)).

tab2list(Handle) -> xo_ets_rows:to_list(rows(Handle)).

foldl(Fun, Initial, Handle) -> lists:foldl(Fun, Initial, tab2list(Handle)).

foldr(Fun, Initial, Handle) -> lists:foldr(Fun, Initial, tab2list(Handle)).

slot(Handle, Index) ->
    case tab2list(Handle) of
        Objects when Index =:= length(Objects) -> ?END;
        Objects when is_integer(Index), Index >= 0, Index < length(Objects) -> [lists:nth(Index + 1, Objects)];
        _ -> error(badarg)
    end.

%% Writing

key(Object, #table{keypos = Position}) -> element(Position, Object).

objects(Object) when is_tuple(Object) -> [Object];
objects(Objects) when length(Objects) >= 0 -> Objects;
objects(_) -> error(badarg).

add_all(Objects, Table, Rows) -> lists:foldl(fun(Object, Sum) -> add(Object, Table, Sum) end, Rows, Objects).

add(Object, #table{type = Type} = Table, Rows) -> xo_ets_rows:add(Type, key(Object, Table), Object, Rows).

remove(Object, Table, Rows) -> xo_ets_rows:remove(key(Object, Table), Object, Rows).

insert(Handle, Objects) -> change(Handle, fun(Table, Rows) -> {true, add_all(objects(Objects), Table, Rows)} end).

insert_new(Handle, Objects) ->
    change(Handle, fun(Table, Rows) ->
        case [Object || Object <- objects(Objects), Key <- [key(Object, Table)], xo_ets_rows:has(Key, Rows)] of
            [] -> {true, add_all(objects(Objects), Table, Rows)};
            _ -> {false, Rows}
        end
    end).

delete(Handle, Key) -> take(Handle, Key), true.

take(Handle, Key) -> change(Handle, fun(_, Rows) -> {xo_ets_rows:get(Key, Rows), xo_ets_rows:delete(Key, Rows)} end).

delete_object(Handle, Object) -> change(Handle, fun(Table, Rows) -> {true, remove(Object, Table, Rows)} end).

delete_all_objects(Handle) -> change(Handle, fun(#table{type = Type}, _) -> {true, xo_ets_rows:new(Type)} end).

init_table(Handle, Input) ->
    delete_all_objects(Handle),
    fill(Handle, Input(read)).

fill(_, end_of_input) -> true;
fill(Handle, {Objects, Input}) when is_list(Objects), is_function(Input, 1) ->
    try insert(Handle, Objects) catch error:badarg -> Input(close), error(badarg) end,
    fill(Handle, Input(read));
fill(_, _) -> error(badarg).

update_element(Handle, Key, Changes) -> update(Handle, Key, fun(_) -> none end, set_elements(Changes)).

update_element(Handle, Key, Changes, Default) -> update(Handle, Key, default(Key, Default), set_elements(Changes)).

update_counter(Handle, Key, Steps) -> update(Handle, Key, fun(_) -> error(badarg) end, count(Steps)).

update_counter(Handle, Key, Steps, Default) -> update(Handle, Key, default(Key, Default), count(Steps)).

default(Key, Object) when is_tuple(Object) -> fun(Position) -> setelement(Position, Object, Key) end;
default(_, _) -> error(badarg).

%% IfMissing and Update are given the position of the key.
update(Handle, Key, IfMissing, Update) ->
    change(Handle, fun(#table{keypos = Position} = Table, Rows) ->
        ?IS_SET(Table) orelse error(badarg),
        case case xo_ets_rows:get(Key, Rows) of [Found] -> Found; [] -> IfMissing(Position) end of
            none -> {false, Rows};
            Object ->
                {Result, New} = Update(Object, Position),
                {Result, add(New, Table, Rows)}
        end
    end).

set_elements(Changes) ->
    fun(Object, KeyPosition) ->
        Set = fun({Position, Value}, Sum) when Position =/= KeyPosition -> setelement(Position, Sum, Value);
                 (_, _) -> error(badarg)
              end,
        {true, lists:foldl(Set, Object, objects(Changes))}
    end.

count(Steps) when length(Steps) >= 0 ->
    fun(Object, KeyPosition) -> lists:mapfoldl(fun(Step, Sum) -> step(Step, Sum, KeyPosition) end, Object, Steps) end;
count(Amount) when is_integer(Amount) ->
    fun(Object, KeyPosition) -> step({KeyPosition + 1, Amount}, Object, KeyPosition) end;
count(Step) -> fun(Object, KeyPosition) -> step(Step, Object, KeyPosition) end.

step({Position, Amount}, Object, KeyPosition)
    when Position =/= KeyPosition, is_integer(Amount), is_integer(element(Position, Object)) ->
    Sum = element(Position, Object) + Amount,
    {Sum, setelement(Position, Object, Sum)};
step({Position, Amount, Limit, Reset}, Object, KeyPosition) when is_integer(Limit), is_integer(Reset) ->
    case step({Position, Amount}, Object, KeyPosition) of
        {Sum, _} when Amount >= 0, Sum > Limit; Amount < 0, Sum < Limit -> {Reset, setelement(Position, Object, Reset)};
        Within -> Within
    end;
step(_, _, _) -> error(badarg).

%% Stepping through keys

first(Handle) -> only_key(first_lookup(Handle)).

last(Handle) -> only_key(last_lookup(Handle)).

next(Handle, Key) -> only_key(next_lookup(Handle, Key)).

prev(Handle, Key) -> only_key(prev_lookup(Handle, Key)).

first_lookup(Handle) -> edge(forwards, Handle).

last_lookup(Handle) -> edge(backwards, Handle).

next_lookup(Handle, Key) -> neighbour(forwards, Handle, Key).

prev_lookup(Handle, Key) -> neighbour(backwards, Handle, Key).

only_key({Key, _}) -> Key;
only_key(?END) -> ?END.

edge(Direction, Handle) ->
    {Table, Rows} = xo_ets_table:keep_indexed(Handle),
    found(xo_ets_rows:edge(Direction, Rows), Table).

neighbour(Direction, Handle, Key) ->
    {#table{type = Type, fixers = Fixers} = Table, Rows} = xo_ets_table:keep_indexed(Handle),
    Type =:= ordered_set orelse Fixers =/= [] orelse xo_ets_rows:has(Key, Rows) orelse error(badarg),
    found(xo_ets_rows:neighbour(Direction, Key, Rows), Table).

found([], _) -> ?END;
found([Object | _] = Objects, Table) -> {key(Object, Table), Objects}.

%% Matching

match(Continuation) -> select(Continuation).

match(Handle, Pattern) -> select(Handle, [{Pattern, [], ['$$']}]).

match(Handle, Pattern, Limit) -> select(Handle, [{Pattern, [], ['$$']}], Limit).

match_object(Continuation) -> select(Continuation).

match_object(Handle, Pattern) -> select(Handle, [{Pattern, [], ['$_']}]).

match_object(Handle, Pattern, Limit) -> select(Handle, [{Pattern, [], ['$_']}], Limit).

match_delete(Handle, Pattern) -> select_delete(Handle, [{Pattern, [], [true]}]), true.

select(Handle, Specification) ->
    {Table, Rows} = read(Handle),
    [Result || {_, Result} <- matches(Specification, Table, Rows)].

select_reverse(Handle, Specification) -> lists:reverse(select(Handle, Specification)).

%% Each object that matches, with its result.
matches(Specification, Table, Rows) ->
    Clauses = xo_match_spec:compile(Specification),
    Objects = candidates(xo_match_spec:keys(Clauses, Table#table.keypos), Table, Rows),
    [{Object, Result} || Object <- Objects, {ok, Result} <- [xo_match_spec:run(Clauses, Object)]].

candidates(any, _, Rows) -> xo_ets_rows:to_list(Rows);
candidates(Keys, #table{type = Type}, Rows) ->
    Distinct = case Type of ordered_set -> lists:usort(Keys); _ -> lists:uniq(Keys) end,
    [Object || Key <- Distinct, Object <- xo_ets_rows:get(Key, Rows)].

select_count(Handle, Specification) -> length([true || true <- select(Handle, Specification)]).

select_delete(Handle, Specification) ->
    change(Handle, fun(Table, Rows) ->
        Doomed = [Object || {Object, true} <- matches(Specification, Table, Rows)],
        {length(Doomed), xo_ets_rows:exchange(Table#table.keypos, #{Object => [] || Object <- Doomed}, Rows)}
    end).

select_replace(Handle, Specification) ->
    change(Handle, fun(#table{type = Type, keypos = Position} = Table, Rows) ->
        Matches = [Match || {_, New} = Match <- matches(Specification, Table, Rows), is_tuple(New)],
        Type =/= bag andalso lists:all(fun(Clause) -> xo_match_spec:keeps_key(Clause, Position) end, Specification)
            orelse error(badarg),
        {length(Matches), xo_ets_rows:exchange(Position, #{Old => [New] || {Old, New} <- Matches}, Rows)}
    end).

%% A continuation has the results that are not yet given, and the last key that was looked at, or `done`.
-record(continuation, {handle, direction, clauses, limit, results = [], last}).

select(Handle, Specification, Limit) -> select_from(forwards, Handle, Specification, Limit).

select_reverse(Handle, Specification, Limit) -> select_from(backwards, Handle, Specification, Limit).

select_from(Direction, Handle, Specification, Limit) when is_integer(Limit), Limit > 0 ->
    Clauses = xo_match_spec:compile(Specification),
    Start = #continuation{handle = Handle, direction = Direction, clauses = Clauses, limit = Limit, last = none},
    {Table, _} = read(Handle),
    select(case {xo_match_spec:keys(Clauses, Table#table.keypos), Direction} of
        {any, _} -> Start;
        {_, forwards} -> Start#continuation{results = select(Handle, Specification), last = done};
        {_, backwards} -> Start#continuation{results = select_reverse(Handle, Specification), last = done}
    end);
select_from(_, _, _, _) -> error(badarg).

select_reverse(Continuation) -> select(Continuation).

select(?END) -> ?END;
select(#continuation{handle = Handle, limit = Limit} = Continuation) ->
    case gather(Limit, Continuation, xo_ets_table:keep_indexed(Handle), []) of
        {[], _} -> ?END;
        Chunk -> Chunk
    end;
select(_) -> error(badarg).

gather(_, #continuation{results = [], last = done}, _, Found) -> {lists:reverse(Found), ?END};
gather(0, Continuation, _, Found) -> {lists:reverse(Found), Continuation};
gather(Wanted, #continuation{results = [Result | Rest]} = Continuation, Source, Found) ->
    gather(Wanted - 1, Continuation#continuation{results = Rest}, Source, [Result | Found]);
gather(Wanted, Continuation, Source, Found) -> gather(Wanted, advance(Continuation, Source), Source, Found).

advance(#continuation{direction = Direction, clauses = Clauses, last = Last} = Continuation, {Table, Rows}) ->
    Objects = case Last of
        none -> xo_ets_rows:edge(Direction, Rows);
        {key, Earlier} -> xo_ets_rows:neighbour(Direction, Earlier, Rows)
    end,
    case found(Objects, Table) of
        ?END -> Continuation#continuation{last = done};
        {Key, _} -> Continuation#continuation{last = {key, Key}, results = results(Objects, Clauses)}
    end.

results(Objects, Clauses) -> [Result || Object <- Objects, {ok, Result} <- [xo_match_spec:run(Clauses, Object)]].

repair_continuation(Continuation, _) -> Continuation.

match_spec_compile(Specification) -> {compiled_match_spec, xo_match_spec:compile(Specification)}.

match_spec_run(Objects, {compiled_match_spec, Clauses}) when length(Objects) >= 0 -> results(Objects, Clauses);
match_spec_run(_, _) -> error(badarg).

is_compiled_ms({compiled_match_spec, _}) -> true;
is_compiled_ms(_) -> false.

test_ms(Object, Specification) ->
    try results([Object], xo_match_spec:compile(Specification)) of
        [Result] -> {ok, Result};
        [] -> {ok, false}
    catch
        error:badarg -> {error, [{error, "The match specification is not valid."}]}
    end.
