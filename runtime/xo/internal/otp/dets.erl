%% Tables that last in files. An open one is a table of ETS, whose owner is an xo_dets_table.
-module(dets).
-export([open_file/1, open_file/2, close/1, sync/1, all/0, pid2name/1, info/1, info/2, is_dets_file/1, insert/2,
         insert_new/2, delete/2, delete_object/2, delete_all_objects/1, match_delete/2, select_delete/2,
         update_counter/3, init_table/2, init_table/3, from_ets/2, to_ets/2, lookup/2, member/2, first/1, next/2,
         slot/2, foldl/3, foldr/3, traverse/2, match/1, match/2, match/3, match_object/1, match_object/2,
         match_object/3, select/1, select/2, select/3, safe_fixtable/2, repair_continuation/2]).

-import(xo_dets_table, [rows/1, change/2]).

%% Files

open_file(File) ->
    maybe
        {ok, Type, Position} ?= xo_dets_file:settings(File),
        open_file(make_ref(), [{file, File}, {type, Type}, {keypos, Position}])
    end.

open_file(Name, Options) when is_list(Options) ->
    Defaults = #{file => Name, type => set, keypos => 1, access => read_write},
    #{file := File} = Settings = lists:foldl(fun option/2, Defaults, Options),
    is_list(File) orelse is_atom(File) orelse is_binary(File) orelse error(badarg),
    xo_dets_table:open(Name, Settings#{file := if is_atom(File) -> atom_to_list(File); true -> File end});
open_file(Name, Option) -> open_file(Name, [Option]).

option({file, File}, Settings) -> Settings#{file := File};
option({type, Type}, Settings) when Type =:= set; Type =:= bag; Type =:= duplicate_bag -> Settings#{type := Type};
option({keypos, Position}, Settings) when is_integer(Position), Position > 0 -> Settings#{keypos := Position};
option({access, Access}, Settings) when Access =:= read; Access =:= read_write -> Settings#{access := Access};
option({Hint, _}, Settings) ->
    lists:member(Hint, [auto_save, delayed_write, estimated_no_objects, max_no_slots, min_no_slots, ram_file, repair])
        orelse error(badarg),
    Settings;
option(_, _) -> error(badarg).

close(Name) -> xo_dets_table:close(Name).

sync(Name) -> xo_dets_table:sync(Name).

all() -> [Name || Name := _ <- xo_dets_table:all()].

pid2name(Pid) ->
    case [Name || Name := #{pid := Owner} <- xo_dets_table:all(), Owner =:= Pid] of
        [Name] -> {ok, Name};
        [] -> undefined
    end.

info(Name) ->
    case is_map_key(Name, xo_dets_table:all()) of
        true -> [{Item, info(Name, Item)} || Item <- [type, keypos, size, file_size, filename]];
        false -> undefined
    end.

info(Name, Item) ->
    case xo_dets_table:all() of
        #{Name := Table} -> fact(Item, Table);
        _ -> undefined
    end.

fact(Item, Table) when Item =:= type; Item =:= keypos; Item =:= access; Item =:= pid -> map_get(Item, Table);
fact(Item, #{rows := Rows}) when Item =:= size; Item =:= no_objects -> ets:info(Rows, size);
fact(Item, #{file := File}) when Item =:= file_size; Item =:= memory -> filelib:file_size(File);
fact(filename, #{file := File}) -> File;
fact(owner, #{pid := Pid}) -> Pid;
fact(Item, _) -> error({unsupported, Item}).

is_dets_file(File) ->
    case xo_dets_file:settings(File) of
        {ok, _, _} -> true;
        {error, {not_a_dets_file, _}} -> false;
        Failure -> Failure
    end.

%% Writing. Each gives its result and its changes, from the rows as they are.

objects(Name, Given) ->
    Position = ets:info(rows(Name), keypos),
    Objects = if is_list(Given) -> Given; true -> [Given] end,
    lists:all(fun(Object) -> is_tuple(Object) andalso tuple_size(Object) >= Position end, Objects) orelse error(badarg),
    Objects.

insert(Name, Given) ->
    Objects = objects(Name, Given),
    change(Name, fun(_) -> {ok, [{insert, Objects}]} end).

insert_new(Name, Given) ->
    Objects = objects(Name, Given),
    change(Name, fun(Rows) ->
        Position = ets:info(Rows, keypos),
        IsNew = not lists:any(fun(Object) -> ets:member(Rows, element(Position, Object)) end, Objects),
        {IsNew, [{insert, Objects} || IsNew]}
    end).

delete(Name, Key) -> change(Name, fun(_) -> {ok, [{delete, Key}]} end).

delete_object(Name, Given) ->
    Objects = objects(Name, Given),
    change(Name, fun(_) -> {ok, [{delete_object, Object} || Object <- Objects]} end).

delete_all_objects(Name) -> change(Name, fun(_) -> {ok, [clear]} end).

match_delete(Name, Pattern) ->
    change(Name, fun(Rows) -> {ok, [{delete_object, Object} || Object <- ets:match_object(Rows, Pattern)]} end).

select_delete(Name, Specification) ->
    Compiled = ets:match_spec_compile(Specification),
    change(Name, fun(Rows) ->
        Doomed = [Object || Object <- ets:tab2list(Rows), ets:match_spec_run([Object], Compiled) =:= [true]],
        {length(Doomed), [{delete_object, Object} || Object <- Doomed]}
    end).

update_counter(Name, Key, Step) ->
    change(Name, fun(Rows) ->
        {Position, Amount} = if is_integer(Step) -> {ets:info(Rows, keypos) + 1, Step}; true -> Step end,
        {set, [Object], false} = {ets:info(Rows, type), ets:lookup(Rows, Key), Position =:= ets:info(Rows, keypos)},
        Sum = element(Position, Object) + Amount,
        {Sum, [{insert, [setelement(Position, Object, Sum)]}]}
    end).

init_table(Name, Input) -> init_table(Name, Input, []).

init_table(Name, Input, _) -> replace(Name, gather(Input(read))).

gather(end_of_input) -> [];
gather({Objects, Input}) -> Objects ++ gather(Input(read)).

from_ets(Name, Source) -> replace(Name, ets:tab2list(Source)).

replace(Name, Given) ->
    Objects = objects(Name, Given),
    change(Name, fun(_) -> {ok, [clear, {insert, Objects}]} end).

%% Reading

to_ets(Name, Target) -> ets:insert(Target, ets:tab2list(rows(Name))), Target.

lookup(Name, Key) -> ets:lookup(rows(Name), Key).

member(Name, Key) -> ets:member(rows(Name), Key).

first(Name) -> ets:first(rows(Name)).

next(Name, Key) -> ets:next(rows(Name), Key).

slot(Name, Index) -> ets:slot(rows(Name), Index).

foldl(Fun, Initial, Name) -> ets:foldl(Fun, Initial, rows(Name)).

foldr(Fun, Initial, Name) -> ets:foldr(Fun, Initial, rows(Name)).

traverse(Name, Fun) -> traverse(ets:tab2list(rows(Name)), Fun, []).

traverse([], _, Kept) -> Kept;
traverse([Object | Rest], Fun, Kept) ->
    case Fun(Object) of
        continue -> traverse(Rest, Fun, Kept);
        {continue, Value} -> traverse(Rest, Fun, [Value | Kept]);
        {done, Value} -> [Value | Kept];
        Other -> Other
    end.

match(Continuation) -> ets:select(Continuation).

match(Name, Pattern) -> ets:match(rows(Name), Pattern).

match(Name, Pattern, Limit) -> ets:match(rows(Name), Pattern, limit(Limit)).

match_object(Continuation) -> ets:select(Continuation).

match_object(Name, Pattern) -> ets:match_object(rows(Name), Pattern).

match_object(Name, Pattern, Limit) -> ets:match_object(rows(Name), Pattern, limit(Limit)).

select(Continuation) -> ets:select(Continuation).

select(Name, Specification) -> ets:select(rows(Name), Specification).

select(Name, Specification, Limit) -> ets:select(rows(Name), Specification, limit(Limit)).

limit(Limit) when Limit =:= default; Limit =:= 0 -> 100;
limit(Limit) -> Limit.

safe_fixtable(Name, Fixes) -> ets:safe_fixtable(rows(Name), Fixes), ok.

repair_continuation(Continuation, _) -> Continuation.
