%% ETS tables as wholes: their options, owners and names, and who may use them.
-module(xo_ets_table).
-export([new/2, delete/1, read/1, change/2, keep_indexed/1, all/0, whereis/1, rename/2, give_away/3, setopts/2, fix/2,
         info/1, info/2]).

-include("xo_ets.hrl").

-define(OWNERS, xo@internal@term@table_owners).

%% As in xo/internal/term/table_owners.
-record(entry, {id, handle, owner, heir = no_heir, table}).

new(Name, Options) when is_atom(Name), length(Options) >= 0 ->
    Id = make_ref(),
    Plain = #entry{id = Id, handle = Id, owner = self(), table = #table{id = Id, name = Name}},
    #entry{handle = Handle, table = #table{type = Type}} = Entry = lists:foldl(fun option/2, Plain, Options),
    ?SHARED:put(Id, xo_ets_rows:new(Type)),
    ?OWNERS:enter(Entry) orelse begin ?SHARED:erase(Id), error(badarg) end,
    Handle;
new(_, _) -> error(badarg).

option(named_table, #entry{table = Table} = Entry) ->
    Entry#entry{handle = Table#table.name, table = Table#table{is_named = true}};
option({heir, none}, Entry) -> Entry#entry{heir = no_heir};
option({heir, Pid}, Entry) when is_pid(Pid) -> Entry#entry{heir = {silent_heir, Pid}};
option({heir, Pid, Data}, Entry) when is_pid(Pid) -> Entry#entry{heir = {heir, Pid, Data}};
option(Option, #entry{table = Table} = Entry) -> Entry#entry{table = setting(Option, Table)}.

setting(Type, Table) when Type =:= set; Type =:= ordered_set; Type =:= bag; Type =:= duplicate_bag ->
    Table#table{type = Type};
setting(Access, Table) when Access =:= public; Access =:= protected; Access =:= private ->
    Table#table{protection = Access};
setting({keypos, Position}, Table) when is_integer(Position), Position > 0 -> Table#table{keypos = Position};
setting(compressed, Table) -> hint(compressed, true, Table);
setting({write_concurrency, auto}, Table) -> hint(write_concurrency, auto, Table);
setting({Hint, Truth}, Table)
    when is_boolean(Truth), Hint =:= read_concurrency orelse Hint =:= write_concurrency
                            orelse Hint =:= decentralized_counters ->
    hint(Hint, Truth, Table);
setting(_, _) -> error(badarg).

hint(Hint, Value, #table{hints = Hints} = Table) -> Table#table{hints = Hints#{Hint => Value}}.

delete(Handle) -> ?OWNERS:remove((writable(Handle))#table.id), true.

%% Rows

readable(Handle) ->
    case ?OWNERS:settings(Handle) of
        {Table, IsOwner} when IsOwner; Table#table.protection =/= private -> Table;
        _ -> error(badarg)
    end.

writable(Handle) ->
    case ?OWNERS:settings(Handle) of
        {Table, IsOwner} when IsOwner; Table#table.protection =:= public -> Table;
        _ -> error(badarg)
    end.

rows(#table{id = Id}) ->
    case ?SHARED:get(Id, deleted) of
        deleted -> error(badarg);
        Rows -> Rows
    end.

read(Handle) ->
    Table = readable(Handle),
    {Table, rows(Table)}.

%% Change gives a result and the new rows.
change(Handle, Change) -> change_rows(writable(Handle), Change).

change_rows(Table, Change) ->
    ?SHARED:exclusively(fun() ->
        {Result, Rows} = Change(Table, rows(Table)),
        ?SHARED:replace(Table#table.id, Rows),
        Result
    end).

%% As read/1, with rows that can be stepped through.
keep_indexed(Handle) ->
    {Table, Rows} = read(Handle),
    case xo_ets_rows:is_indexed(Rows) of
        true -> {Table, Rows};
        false ->
            change_rows(Table, fun(_, Latest) ->
                Indexed = xo_ets_rows:indexed(Latest),
                {{Table, Indexed}, Indexed}
            end)
    end.

%% Names and owners

all() -> [Handle || #entry{handle = Handle} <- ?OWNERS:list()].

whereis(Name) when is_atom(Name) ->
    case ?OWNERS:settings(Name) of
        {#table{id = Id}, _} -> Id;
        undefined -> undefined
    end;
whereis(_) -> error(badarg).

revise(Handle, Revise) ->
    ?SHARED:exclusively(fun() ->
        case ?OWNERS:find(Handle) of
            {ok, Entry} ->
                Revised = Revise(Entry),
                ?OWNERS:enter(Revised) orelse error(badarg),
                Revised#entry.handle;
            {error, nil} -> error(badarg)
        end
    end).

rename(Handle, Name) when is_atom(Name) ->
    writable(Handle),
    revise(Handle, fun(#entry{table = Table} = Entry) ->
        Renamed = Entry#entry{table = Table#table{name = Name}},
        if Table#table.is_named -> Renamed#entry{handle = Name}; true -> Renamed end
    end);
rename(_, _) -> error(badarg).

owned(#entry{owner = Owner} = Entry) when Owner =:= self() -> Entry;
owned(_) -> error(badarg).

give_away(Handle, Pid, Data) when is_pid(Pid), Pid =/= self() ->
    Pid ! {'ETS-TRANSFER', revise(Handle, fun(Entry) -> (owned(Entry))#entry{owner = Pid} end), self(), Data},
    true;
give_away(_, _, _) -> error(badarg).

setopts(Handle, Options) when is_list(Options) ->
    revise(Handle, fun(Entry) -> lists:foldl(fun later_option/2, owned(Entry), Options) end),
    true;
setopts(Handle, Option) -> setopts(Handle, [Option]).

later_option(Option, Entry) when element(1, Option) =:= heir -> option(Option, Entry);
later_option({protection, Access}, Entry) when Access =:= public; Access =:= protected; Access =:= private ->
    option(Access, Entry);
later_option(_, _) -> error(badarg).

fix(Handle, Fixes) when is_boolean(Fixes) ->
    readable(Handle),
    revise(Handle, fun(#entry{table = #table{fixers = Fixers} = Table} = Entry) ->
        Now = if Fixes -> [self() | Fixers]; true -> lists:delete(self(), Fixers) end,
        Entry#entry{table = Table#table{fixers = Now}}
    end),
    true;
fix(_, _) -> error(badarg).

%% Information

info(Handle) when is_atom(Handle); is_reference(Handle) ->
    Items = [id, decentralized_counters, read_concurrency, write_concurrency, compressed, memory, owner, heir, name,
             size, node, named_table, type, keypos, protection],
    case ?OWNERS:find(Handle) of
        {ok, Entry} -> [{Item, fact(Item, Entry)} || Item <- Items];
        {error, nil} -> undefined
    end;
info(_) -> error(badarg).

info(Handle, Item) when is_atom(Handle); is_reference(Handle) ->
    case ?OWNERS:find(Handle) of
        {ok, Entry} -> fact(Item, Entry);
        {error, nil} -> undefined
    end;
info(_, _) -> error(badarg).

fact(owner, #entry{owner = Owner}) -> Owner;
fact(heir, #entry{heir = no_heir}) -> none;
fact(heir, #entry{heir = Heir}) -> element(2, Heir);
fact(Item, #entry{table = Table}) ->
    case Item of
        id -> Table#table.id;
        name -> Table#table.name;
        named_table -> Table#table.is_named;
        type -> Table#table.type;
        keypos -> Table#table.keypos;
        protection -> Table#table.protection;
        node -> node();
        size -> xo_ets_rows:count(rows(Table));
        memory -> 16 * (1 + xo_ets_rows:count(rows(Table)));
        fixed -> Table#table.fixers =/= [];
        _ when Item =:= compressed; Item =:= read_concurrency; Item =:= write_concurrency;
               Item =:= decentralized_counters ->
            maps:get(Item, Table#table.hints, false);
        _ when Item =:= safe_fixed; Item =:= safe_fixed_monotonic_time; Item =:= stats; Item =:= binary ->
            error({unsupported, Item});
        _ -> error(badarg)
    end.
