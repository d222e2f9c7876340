%% Processes that start children, and start them again when they end.
-module(supervisor).
-export([start_link/2, start_link/3, start_child/2, terminate_child/2, restart_child/2, delete_child/2, get_childspec/2,
         which_children/1, which_child/2, count_children/1, check_childspecs/1, check_childspecs/2, stop/1, stop/3]).

-include("xo_server.hrl").

%% `children` is by key, which is a child's id, or its rank under simple_one_for_one. `keys` is by process.
%% `template` is the specification of simple_one_for_one. `restarts` has the seconds of the latest ones.
-record(state, {flags, template = none, children = #{}, keys = #{}, started = 0, restarts = queue:new(),
                restart_count = 0}).

%% `pid` may be `undefined` or `restarting`. `rank` is its place in the order of starting.
-record(child, {key, rank, pid = undefined, spec}).

start_link(Module, Argument) -> start_link(none, Module, Argument).

start_link(Name, Module, Argument) ->
    Callbacks = #callbacks{
        initial_call = {supervisor, Module, 1},
        init = fun() -> process_flag(trap_exit, true), init(Module, Module:init(Argument)) end,
        call = fun(Request, _, State) -> {Reply, Next} = answer(Request, State), {reply, Reply, Next} end,
        cast = fun retry/2,
        info = fun notice/2,
        terminate = fun(_, State) -> stop_all(State) end,
        code_change = fun(_, _, _) -> error({unsupported, code_change}) end,
        status = fun(State) -> [{data, [{"State", State}]}, {supervisor, [{"Callback", Module}]}] end},
    xo_server:start(link, Name, Callbacks, []).

start_child(Supervisor, Child) -> call(Supervisor, {start_child, Child}).

terminate_child(Supervisor, Id) -> call(Supervisor, {terminate_child, Id}).

restart_child(Supervisor, Id) -> call(Supervisor, {restart_child, Id}).

delete_child(Supervisor, Id) -> call(Supervisor, {delete_child, Id}).

get_childspec(Supervisor, Id) -> call(Supervisor, {get_childspec, Id}).

which_children(Supervisor) -> call(Supervisor, which_children).

which_child(Supervisor, Id) -> call(Supervisor, {which_child, Id}).

count_children(Supervisor) -> call(Supervisor, count_children).

call(Supervisor, Request) -> gen_server:call(Supervisor, Request, infinity).

stop(Supervisor) -> gen_server:stop(Supervisor).

stop(Supervisor, Reason, Timeout) -> gen_server:stop(Supervisor, Reason, Timeout).

check_childspecs(Specifications) -> check_childspecs(Specifications, undefined).

check_childspecs(Specifications, AutoShutdown) when is_list(Specifications) ->
    try xo_child_spec:children(Specifications, AutoShutdown), ok catch throw:Problem -> {error, Problem} end;
check_childspecs(Other, _) -> {error, {badarg, Other}}.

%% Starting

init(_, {ok, {Given, Specifications}}) ->
    #{strategy := Strategy, auto_shutdown := AutoShutdown} = Flags =
        try xo_child_spec:flags(Given) catch throw:Flaw -> throw({stop, {supervisor_data, Flaw}}) end,
    Strategy =:= simple_one_for_one andalso length(Specifications) =/= 1
        andalso throw({stop, {bad_start_spec, Specifications}}),
    try xo_child_spec:children(Specifications, AutoShutdown) of
        [Template] when Strategy =:= simple_one_for_one -> {ok, #state{flags = Flags, template = Template}};
        Specs -> start_first(Specs, #state{flags = Flags})
    catch
        throw:Problem -> {stop, {start_spec, Problem}}
    end;
init(_, ignore) -> ignore;
init(Module, Other) -> {stop, {bad_return, {Module, init, Other}}}.

start_first([], State) -> {ok, State};
start_first([#{id := Id} = Spec | Rest], State) ->
    case add(Spec, State) of
        {{error, Reason}, _} -> stop_all(State), {stop, {shutdown, {failed_to_start_child, Id, Reason}}};
        {_, Next} -> start_first(Rest, Next)
    end.

add(#{id := Id} = Spec, #state{started = Rank, template = Template} = State) ->
    launch(#child{key = if Template =:= none -> Id; true -> Rank end, rank = Rank, spec = Spec},
           State#state{started = Rank + 1}).

launch(#child{spec = #{start := {Module, Name, Arguments}}} = Child, State) ->
    case catch apply(Module, Name, Arguments) of
        {ok, Pid} = Started when is_pid(Pid) -> {Started, store(Child#child{pid = Pid}, State)};
        {ok, Pid, _} = Started when is_pid(Pid) -> {Started, store(Child#child{pid = Pid}, State)};
        ignore -> {{ok, undefined}, retire(Child, State)};
        {error, _} = Error -> {Error, State};
        Other -> {{error, Other}, State}
    end.

%% The children

store(#child{key = Key, pid = Pid} = Child, State) ->
    #state{children = Children, keys = Keys} = Without = remove(Child, State),
    Without#state{children = Children#{Key => Child}, keys = if is_pid(Pid) -> Keys#{Pid => Key}; true -> Keys end}.

remove(#child{key = Key}, #state{children = Children, keys = Keys} = State) ->
    case maps:take(Key, Children) of
        {#child{pid = Pid}, Others} -> State#state{children = Others, keys = maps:remove(Pid, Keys)};
        error -> State
    end.

%% For a child that no longer runs.
retire(#child{spec = #{restart := Restart}} = Child, #state{template = none} = State) when Restart =/= temporary ->
    store(Child#child{pid = undefined}, State);
retire(Child, State) -> remove(Child, State).

newest_first(#state{children = Children}) -> lists:reverse(lists:keysort(#child.rank, maps:values(Children))).

find(Id, #state{template = none, children = Children}) when is_map_key(Id, Children) -> {ok, map_get(Id, Children)};
find(Pid, #state{children = Children, keys = Keys}) when is_map_key(Pid, Keys) ->
    {ok, map_get(map_get(Pid, Keys), Children)};
find(_, _) -> {error, not_found}.

summary(#child{key = Key, pid = Pid, spec = #{type := Type, modules := Modules}}, #state{template = Template}) ->
    {if Template =:= none -> Key; true -> undefined end, Pid, Type, Modules}.

%% Requests

answer({start_child, Given}, #state{template = none, flags = #{auto_shutdown := AutoShutdown}} = State) ->
    try xo_child_spec:child(Given, AutoShutdown) of
        Spec -> start_new(Spec, State)
    catch
        throw:Problem -> {{error, Problem}, State}
    end;
answer({start_child, More}, #state{template = #{start := {Module, Name, Arguments}} = Template} = State) ->
    add(Template#{start := {Module, Name, Arguments ++ More}}, State);
answer(which_children, State) -> {[summary(Child, State) || Child <- newest_first(State)], State};
answer(count_children, #state{template = Template, children = Children, keys = Keys} = State) ->
    Workers = length([worker || _ := #child{spec = #{type := worker}} <- Children]),
    {[{specs, if Template =:= none -> map_size(Children); true -> 1 end}, {active, map_size(Keys)},
      {supervisors, map_size(Children) - Workers}, {workers, Workers}], State};
answer({get_childspec, Id}, #state{template = #{id := Id} = Template} = State) -> {{ok, Template}, State};
answer({Request, Id}, #state{template = #{}} = State)
    when Request =:= restart_child; Request =:= delete_child; Request =/= get_childspec, not is_pid(Id) ->
    {{error, simple_one_for_one}, State};
answer({Request, Id}, #state{template = Template} = State) ->
    case find(Id, State) of
        {ok, Child} -> answer(Request, Child, State);
        Error when Request =:= terminate_child, Template =/= none ->
            {case is_process_alive(Id) of true -> Error; false -> ok end, State};
        Error -> {Error, State}
    end.

answer(get_childspec, #child{spec = Spec}, #state{template = Template} = State) ->
    {{ok, if Template =:= none -> Spec; true -> Template end}, State};
answer(which_child, Child, State) -> {{ok, summary(Child, State)}, State};
answer(terminate_child, Child, State) -> stop_together([Child]), {ok, retire(Child, State)};
answer(_, #child{pid = restarting}, State) -> {{error, restarting}, State};
answer(_, #child{pid = Pid}, State) when is_pid(Pid) -> {{error, running}, State};
answer(restart_child, Child, State) -> launch(Child, State);
answer(delete_child, Child, State) -> {ok, remove(Child, State)}.

start_new(#{id := Id} = Spec, #state{children = Children} = State) ->
    case Children of
        #{Id := #child{pid = Pid}} when is_pid(Pid) -> {{error, {already_started, Pid}}, State};
        #{Id := _} -> {{error, already_present}, State};
        _ ->
            case add(Spec, State) of
                {{error, Reason}, _} -> {{error, {Reason, Spec}}, State};
                Started -> Started
            end
    end.

%% Restarting

notice({'EXIT', Pid, Reason}, #state{children = Children, keys = Keys} = State) when is_map_key(Pid, Keys) ->
    #child{spec = #{restart := Restart}} = Child = map_get(map_get(Pid, Keys), Children),
    case Restart =:= permanent orelse Restart =:= transient andalso not is_orderly(Reason) of
        true -> restart(Child#child{pid = restarting}, State);
        false -> after_end(Child, retire(Child, State))
    end;
notice(_, State) -> {noreply, State}.

is_orderly({shutdown, _}) -> true;
is_orderly(Reason) -> Reason =:= normal orelse Reason =:= shutdown.

after_end(#child{spec = #{significant := true}}, #state{flags = #{auto_shutdown := AutoShutdown}} = State) ->
    Left = [Pid || _ := #child{pid = Pid, spec = #{significant := true}} <- State#state.children, Pid =/= undefined],
    if AutoShutdown =:= any_significant; Left =:= [] -> {stop, shutdown, State}; true -> {noreply, State} end;
after_end(_, State) -> {noreply, State}.

retry({try_again, Key}, #state{children = Children} = State) ->
    case Children of
        #{Key := #child{pid = restarting} = Child} -> restart(Child, State);
        _ -> {noreply, State}
    end.

restart(Child, #state{flags = #{intensity := Intensity}} = Earlier) ->
    case count_restart(store(Child, Earlier)) of
        #state{restart_count = Count} = State when Count > Intensity ->
            xo@internal@term@processes:report(<<"a supervisor gives up: too many restarts">>),
            {stop, shutdown, State};
        State ->
            Group = affected(Child, State),
            Stopped = lists:foldl(fun(Each, Sum) -> stop_together([Each]), retire(Each, Sum) end, State, Group),
            Again = [Each || #child{spec = #{restart := Restart}} = Each <- lists:reverse(Group),
                     Restart =/= temporary],
            {noreply, start_again(Again, Stopped)}
    end.

count_restart(#state{flags = #{period := Period}, restarts = Restarts, restart_count = Count} = State) ->
    Now = erlang:monotonic_time(second),
    forget_before(Now - Period, State#state{restarts = queue:in(Now, Restarts), restart_count = Count + 1}).

forget_before(Start, #state{restarts = Restarts, restart_count = Count} = State) ->
    case queue:out(Restarts) of
        {{value, Time}, Later} when Time < Start ->
            forget_before(Start, State#state{restarts = Later, restart_count = Count - 1});
        _ -> State
    end.

affected(_, #state{flags = #{strategy := one_for_all}} = State) -> newest_first(State);
affected(#child{rank = First}, #state{flags = #{strategy := rest_for_one}} = State) ->
    [Child || #child{rank = Rank} = Child <- newest_first(State), Rank >= First];
affected(Child, _) -> [Child].

start_again([], State) -> State;
start_again([#child{key = Key} = Child | Rest], State) ->
    case launch(Child, State) of
        {{error, _}, _} ->
            gen_server:cast(self(), {try_again, Key}),
            store(Child#child{pid = restarting}, State);
        {_, Next} -> start_again(Rest, Next)
    end.

%% Stopping

stop_all(#state{template = none} = State) -> [stop_together([Child]) || Child <- newest_first(State)];
stop_all(State) -> stop_together(newest_first(State)).

%% They all have the same `shutdown`.
stop_together([]) -> ok;
stop_together([#child{spec = #{shutdown := Shutdown}} | _] = Children) ->
    xo@internal@term@processes:with_new_mail(fun() ->
        Watched = #{monitor(process, Pid) => Pid || #child{pid = Pid} <- Children, is_pid(Pid)},
        [exit(Pid, if Shutdown =:= brutal_kill -> kill; true -> shutdown end) || _ := Pid <- Watched, unlink(Pid)],
        await_ends(Watched, if is_integer(Shutdown) -> erlang:monotonic_time(millisecond) + Shutdown; true -> none end)
    end).

await_ends(Watched, _) when map_size(Watched) =:= 0 -> ok;
await_ends(Watched, Deadline) ->
    receive
        {'DOWN', Monitor, _, _, _} when is_map_key(Monitor, Watched) ->
            await_ends(maps:remove(Monitor, Watched), Deadline)
    after if Deadline =:= none -> infinity; true -> max(0, Deadline - erlang:monotonic_time(millisecond)) end ->
        [exit(Pid, kill) || _ := Pid <- Watched],
        await_ends(Watched, none)
    end.
