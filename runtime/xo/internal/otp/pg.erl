%% Named groups of processes, on one node. A scope is a server, with a table of {Group, Members} by the same name.
-module(pg).
-export([start_link/0, start_link/1, start/1, join/2, join/3, leave/2, leave/3, get_members/1, get_members/2,
         get_local_members/1, get_local_members/2, which_groups/0, which_groups/1, which_local_groups/0,
         which_local_groups/1, monitor/1, monitor/2, monitor_scope/0, monitor_scope/1, demonitor/1, demonitor/2]).

-compile({no_auto_import, [monitor/2, demonitor/1, demonitor/2]}).

-include("xo_server.hrl").

%% `members` has each one's monitor, and a group for each time that it has joined. `watchers` are by their monitors.
-record(scope, {table, members = #{}, watchers = #{}}).

start_link() -> start_link(?MODULE).

start_link(Scope) when is_atom(Scope) -> xo_server:start(link, {local, Scope}, callbacks(Scope), []).

start(Scope) when is_atom(Scope) -> xo_server:start(plain, {local, Scope}, callbacks(Scope), []).

join(Group, Pids) -> join(?MODULE, Group, Pids).

join(Scope, Group, Pids) -> call(Scope, {join, Group, pids(Pids)}).

leave(Group, Pids) -> leave(?MODULE, Group, Pids).

leave(Scope, Group, Pids) -> call(Scope, {leave, Group, pids(Pids)}).

pids(Pid) when is_pid(Pid) -> [Pid];
pids(Pids) -> [if is_pid(Pid) -> Pid; true -> error({nolocal, Pid}) end || Pid <- Pids].

get_members(Group) -> get_members(?MODULE, Group).

get_members(Scope, Group) -> try ets:lookup_element(Scope, Group, 2, []) catch error:badarg -> [] end.

get_local_members(Group) -> get_members(Group).

get_local_members(Scope, Group) -> get_members(Scope, Group).

which_groups() -> which_groups(?MODULE).

which_groups(Scope) when is_atom(Scope) -> [Group || {Group, _} <- ets:tab2list(Scope)].

which_local_groups() -> which_groups().

which_local_groups(Scope) -> which_groups(Scope).

monitor(Group) -> monitor(?MODULE, Group).

monitor(Scope, Group) -> call(Scope, {watch, {group, Group}}).

monitor_scope() -> monitor_scope(?MODULE).

monitor_scope(Scope) -> call(Scope, {watch, all}).

demonitor(Reference) -> demonitor(?MODULE, Reference).

demonitor(Scope, Reference) -> call(Scope, {unwatch, Reference}), flush(Reference).

flush(Reference) ->
    receive {Reference, Change, _, _} when Change =:= join; Change =:= leave -> flush(Reference) after 0 -> ok end.

call(Scope, Request) -> gen_server:call(Scope, Request, infinity).

%% The server

callbacks(Name) ->
    #callbacks{initial_call = {?MODULE, init, 1},
               init = fun() -> {ok, #scope{table = ets:new(Name, [named_table])}} end,
               call = fun handle_call/3, cast = fun(_, Scope) -> {noreply, Scope} end, info = fun handle_info/2,
               terminate = fun(_, _) -> ok end, code_change = fun(_, Scope, _) -> {ok, Scope} end,
               status = fun(Scope) -> [{data, [{"State", Scope}]}] end}.

handle_call({join, Group, Pids}, _, #scope{table = Table, members = Members} = Scope) ->
    change(join, Group, Pids, Pids ++ get_members(Table, Group), Scope),
    {reply, ok, Scope#scope{members = lists:foldl(fun(Pid, Sum) -> enrol(Pid, Group, Sum) end, Members, Pids)}};
handle_call({leave, Group, Pids}, _, #scope{table = Table} = Scope) ->
    case Pids -- (Pids -- get_members(Table, Group)) of
        [] when Pids =/= [] -> {reply, not_joined, Scope};
        Joined -> {reply, ok, remove(Group, Joined, Scope)}
    end;
handle_call({watch, Subject}, {Pid, _}, #scope{table = Table, watchers = Watchers} = Scope) ->
    Reference = erlang:monitor(process, Pid),
    Now = case Subject of all -> maps:from_list(ets:tab2list(Table)); {group, Group} -> get_members(Table, Group) end,
    {reply, {Reference, Now}, Scope#scope{watchers = Watchers#{Reference => {Pid, Subject}}}};
handle_call({unwatch, Reference}, _, #scope{watchers = Watchers} = Scope) ->
    is_map_key(Reference, Watchers) andalso erlang:demonitor(Reference, [flush]),
    {reply, ok, Scope#scope{watchers = maps:remove(Reference, Watchers)}}.

handle_info({'DOWN', Reference, process, Pid, _}, #scope{members = Members, watchers = Watchers} = Scope) ->
    case Members of
        #{Pid := {Reference, Groups}} ->
            {noreply, lists:foldl(fun(Group, Sum) -> remove(Group, [Pid], Sum) end, Scope, Groups)};
        _ -> {noreply, Scope#scope{watchers = maps:remove(Reference, Watchers)}}
    end;
handle_info(_, Scope) -> {noreply, Scope}.

remove(Group, Pids, #scope{table = Table, members = Members} = Scope) ->
    change(leave, Group, Pids, get_members(Table, Group) -- Pids, Scope),
    Scope#scope{members = lists:foldl(fun(Pid, Sum) -> release(Pid, Group, Sum) end, Members, Pids)}.

enrol(Pid, Group, Members) ->
    case Members of
        #{Pid := {Monitor, Groups}} -> Members#{Pid := {Monitor, [Group | Groups]}};
        _ -> Members#{Pid => {erlang:monitor(process, Pid), [Group]}}
    end.

release(Pid, Group, Members) ->
    case map_get(Pid, Members) of
        {Monitor, [Group]} -> erlang:demonitor(Monitor), maps:remove(Pid, Members);
        {Monitor, Groups} -> Members#{Pid := {Monitor, Groups -- [Group]}}
    end.

change(_, _, [], _, _) -> ok;
change(Kind, Group, Pids, Now, #scope{table = Table, watchers = Watchers}) ->
    case Now of [] -> ets:delete(Table, Group); _ -> ets:insert(Table, {Group, Now}) end,
    [Pid ! {Reference, Kind, Group, Pids} || Reference := {Pid, Subject} <- Watchers,
                                             Subject =:= all orelse Subject =:= {group, Group}].
