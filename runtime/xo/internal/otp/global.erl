%% Locks and names across nodes, of which there is one.
-module(global).
-export([set_lock/1, set_lock/2, set_lock/3, del_lock/1, del_lock/2, trans/2, trans/3, trans/4]).
-export([register_name/2, re_register_name/2, unregister_name/1, whereis_name/1, send/2, sync/0]).

-define(SHARED, xo@internal@term@shared).
-define(LONGEST_PAUSE, 250).

%% Locks

set_lock(Id) -> set_lock(Id, [node()]).

set_lock(Id, Nodes) -> set_lock(Id, Nodes, infinity).

set_lock({_, _} = Id, Nodes, Retries) when Retries =:= infinity; is_integer(Retries), Retries >= 0 ->
    lists:foreach(fun xo_processes:here/1, Nodes),
    Nodes =:= [] orelse keep_trying(Id, Retries, case Retries of infinity -> 1; _ -> ?LONGEST_PAUSE end).

keep_trying(Id, Retries, Pause) ->
    case ?SHARED:exclusively(fun() -> take(Id) end) of
        false when Retries =/= 0 ->
            receive after Pause -> ok end,
            keep_trying(Id, case Retries of infinity -> infinity; _ -> Retries - 1 end, min(2 * Pause, ?LONGEST_PAUSE));
        IsTaken -> IsTaken
    end.

take({Resource, Requester}) ->
    case holders(Resource) of
        {Other, [_ | _]} when Other =/= Requester -> false;
        {_, Pids} -> ?SHARED:put({global_lock, Resource}, {Requester, [self() | Pids -- [self()]]}), true
    end.

%% A lock ends with its process.
holders(Resource) ->
    {Requester, Pids} = ?SHARED:get({global_lock, Resource}, {none, []}),
    {Requester, [Pid || Pid <- Pids, is_process_alive(Pid)]}.

del_lock(Id) -> del_lock(Id, [node()]).

del_lock({_, _} = Id, Nodes) ->
    lists:member(node(), Nodes) andalso ?SHARED:exclusively(fun() -> release(Id) end),
    true.

release({Resource, Requester}) ->
    case holders(Resource) of
        {Requester, [Pid]} when Pid =:= self() -> ?SHARED:erase({global_lock, Resource});
        {Requester, Pids} -> ?SHARED:put({global_lock, Resource}, {Requester, Pids -- [self()]});
        _ -> nil
    end.

trans(Id, Fun) -> trans(Id, Fun, [node()]).

trans(Id, Fun, Nodes) -> trans(Id, Fun, Nodes, infinity).

trans(Id, Fun, Nodes, Retries) ->
    case set_lock(Id, Nodes, Retries) of
        true -> try Fun() after del_lock(Id, Nodes) end;
        false -> aborted
    end.

%% Names

register_name(Name, Pid) when is_pid(Pid) ->
    ?SHARED:exclusively(fun() ->
        case whereis_name(Name) of
            undefined -> re_register_name(Name, Pid);
            _ -> no
        end
    end).

re_register_name(Name, Pid) when is_pid(Pid) -> ?SHARED:put({global, Name}, Pid), yes.

unregister_name(Name) -> ?SHARED:erase({global, Name}), ok.

whereis_name(Name) -> xo_behaviour:whereis({global, Name}).

send(Name, Message) ->
    case whereis_name(Name) of
        undefined -> exit({badarg, {Name, Message}});
        Pid -> Pid ! Message, Pid
    end.

sync() -> ok.
