%% The process of an open table of dets. It lives while the table has users, and writes each change before it makes it.
-module(xo_dets_table).
-export([open/2, close/1, sync/1, change/2, rows/1, all/0]).

-define(SHARED, xo@internal@term@shared).

%% `users` has a process and its monitor for each opening. `written` counts the objects and keys in the file.
-record(table, {name, settings, rows, handle, users = [], written = 0}).

%% By name: the settings of each, with its `pid` and, once they are read, its `rows`.
all() -> #{Name => Table || Name := #{pid := Pid, rows := _} = Table <- entries(), is_process_alive(Pid)}.

entries() -> ?SHARED:get(dets, #{}).

revise(Revise) -> ?SHARED:exclusively(fun() -> ?SHARED:put(dets, Revise(entries())) end).

rows(Name) ->
    case entries() of
        #{Name := #{rows := Rows}} -> Rows;
        _ -> error(badarg)
    end.

open(Name, Settings) ->
    revise(fun(Entries) ->
        case is_map_key(Name, Entries) andalso is_process_alive(map_get(pid, map_get(Name, Entries))) of
            true -> Entries;
            false -> Entries#{Name => #{pid => spawn(fun() -> serve(#table{name = Name}) end)}}
        end
    end),
    ask(Name, {open, Settings}, fun() -> open(Name, Settings) end).

close(Name) -> ask(Name, close, fun() -> {error, not_owner} end).

sync(Name) -> ask(Name, sync, fun() -> error(badarg) end).

change(Name, Decide) ->
    case ask(Name, {change, Decide}, fun() -> badarg end) of
        badarg -> error(badarg);
        Result -> Result
    end.

ask(Name, Request, IfClosed) ->
    Send = fun(Pid, Id) -> Pid ! {request, {self(), [alias | Id]}, Request} end,
    maybe
        #{Name := #{pid := Pid}} ?= entries(),
        {ok, Reply} ?= xo_behaviour:call(Pid, Send, infinity),
        Reply
    else
        _ -> IfClosed()
    end.

serve(#table{users = Users} = Table) ->
    {From, Reply, Next} = receive
        {request, {User, _} = Asker, Request} -> erlang:insert_element(1, answer(Request, User, Table), Asker);
        {'DOWN', Monitor, _, _, _} -> {none, ok, Table#table{users = lists:keydelete(Monitor, 2, Users)}}
    end,
    IsOver = Next#table.users =:= [],
    IsOver andalso finish(Next),
    From =:= none orelse xo_behaviour:reply(From, Reply),
    IsOver orelse serve(Next).

finish(#table{name = Name, handle = Handle}) ->
    Handle =:= undefined orelse file:close(Handle),
    revise(fun(Entries) -> maps:remove(Name, Entries) end).

answer({open, Settings}, User, #table{settings = undefined} = Table) ->
    case load(Settings, Table) of
        {ok, Loaded} -> answer({open, Settings}, User, Loaded);
        Failure -> {Failure, Table}
    end;
answer({open, Settings}, User, #table{name = Name, settings = Settings, users = Users} = Table) ->
    {{ok, Name}, Table#table{users = [{User, monitor(process, User)} | Users]}};
answer({open, _}, _, Table) -> {{error, incompatible_arguments}, Table};
answer(close, User, #table{users = Users} = Table) ->
    case lists:keytake(User, 1, Users) of
        {value, {_, Monitor}, Others} -> demonitor(Monitor, [flush]), {ok, Table#table{users = Others}};
        false -> {{error, not_owner}, Table}
    end;
answer(sync, _, #table{handle = undefined} = Table) -> {ok, Table};
answer(sync, _, #table{handle = Handle} = Table) -> {file:sync(Handle), Table};
answer({change, _}, _, #table{settings = #{access := read, file := File}} = Table) ->
    {{error, {access_mode, File}}, Table};
answer({change, Decide}, _, #table{settings = #{file := File}, rows = Rows, handle = Handle} = Table) ->
    try Decide(Rows) of
        {Result, []} -> {Result, Table};
        {Result, Changes} ->
            try xo_dets_file:append(Handle, File, Changes) of
                ok -> {Result, tidy(apply_changes(Changes, Table))};
                Failure -> {Failure, Table}
            catch error:Reason -> {{error, Reason}, Table}
            end
    catch error:_ -> {badarg, Table}
    end.

load(#{file := File, type := Type, keypos := Position, access := Access} = Settings, #table{name = Name} = Table) ->
    maybe
        {ok, Changes, Handle} ?= xo_dets_file:open(File, Type, Position, Access),
        Rows = ets:new(dets, [Type, {keypos, Position}]),
        Loaded = apply_changes(Changes, Table#table{settings = Settings, rows = Rows, handle = Handle}),
        revise(fun(Entries) -> Entries#{Name => Settings#{pid => self(), rows => Rows}} end),
        {ok, Loaded}
    end.

apply_changes(Changes, #table{rows = Rows, written = Written} = Table) ->
    Table#table{written = Written + lists:sum([apply_change(Change, Rows) || Change <- Changes])}.

apply_change({insert, Objects}, Rows) -> ets:insert(Rows, Objects), length(Objects);
apply_change({delete, Key}, Rows) -> ets:delete(Rows, Key), 1;
apply_change({delete_object, Object}, Rows) -> ets:delete_object(Rows, Object), 1;
apply_change(clear, Rows) -> ets:delete_all_objects(Rows), 1.

%% A file that is mostly history is written anew. If that fails, the old one still serves.
tidy(#table{settings = #{file := File, type := Type, keypos := Position}, rows = Rows, written = Written} = Table) ->
    maybe
        true ?= Written > 2 * ets:info(Rows, size) + 256,
        {ok, Handle} ?= xo_dets_file:rewrite(File, Type, Position, [{insert, ets:tab2list(Rows)}]),
        file:close(Table#table.handle),
        Table#table{handle = Handle, written = ets:info(Rows, size)}
    else
        _ -> Table
    end.
