%% Applications and their environments. The project's packages count as loaded and started, as under `gleam run`.
-module(application).
-export([get_env/1, get_env/2, get_env/3, get_all_env/0, get_all_env/1, set_env/1, set_env/2, set_env/3, set_env/4,
         unset_env/2, unset_env/3, get_key/1, get_key/2, get_all_key/0, get_all_key/1, get_application/0,
         get_application/1, load/1, unload/1, loaded_applications/0, which_applications/0, which_applications/1,
         start/1, start/2, ensure_started/1, ensure_started/2, ensure_all_started/1, ensure_all_started/2,
         ensure_all_started/3, stop/1, start_type/0, get_supervisor/1]).
-export([xo_launch/1]).

-define(SHARED, xo@internal@term@shared).
-define(OF_OTP, #{kernel => [], stdlib => [], crypto => [], asn1 => [], public_key => [], ssl => [], inets => []}).

%% `master` is the process that started it, if it has a callback module.
-record(running, {name, master = none, supervisor = none}).

change(Key, Read, Change) -> ?SHARED:exclusively(fun() -> ?SHARED:put(Key, Change(Read())), ok end).

%% Environments

environment(Name) -> ?SHARED:get({application_env, Name}, #{}).

change_environment(Name, Change) -> change({application_env, Name}, fun() -> environment(Name) end, Change).

get_env(Key) -> of_own(fun(Name) -> get_env(Name, Key) end, undefined).

get_env(Name, Key) ->
    case environment(Name) of
        #{Key := Value} -> {ok, Value};
        _ -> undefined
    end.

get_env(Name, Key, Default) -> maps:get(Key, environment(Name), Default).

get_all_env() -> of_own(fun get_all_env/1, []).

get_all_env(Name) -> maps:to_list(environment(Name)).

set_env(Config) ->
    lists:foreach(fun({Name, Pairs}) -> [set_env(Name, Key, Value) || {Key, Value} <- Pairs] end, Config).

set_env(Config, Options) ->
    lists:foreach(fun({Name, Pairs}) -> [set_env(Name, Key, Value, Options) || {Key, Value} <- Pairs] end, Config).

set_env(Name, Key, Value) -> change_environment(Name, fun(Old) -> Old#{Key => Value} end).

set_env(Name, Key, Value, Options) ->
    persist(Name, Options, fun(Old) -> Old#{Key => Value} end),
    set_env(Name, Key, Value).

unset_env(Name, Key) -> change_environment(Name, fun(Old) -> maps:remove(Key, Old) end).

unset_env(Name, Key, Options) ->
    persist(Name, Options, fun(Old) -> maps:remove(Key, Old) end),
    unset_env(Name, Key).

%% What loading does not override.
persistent(Name) -> ?SHARED:get({application_persistent, Name}, #{}).

persist(Name, Options, Change) when is_list(Options) ->
    lists:member({persistent, true}, Options)
        andalso change({application_persistent, Name}, fun() -> persistent(Name) end, Change).

%% Loading

loaded() ->
    case ?SHARED:get(applications_loaded, none) of
        none -> maps:from_list([{kernel, []}, {stdlib, []} | [{Name, [{vsn, V}]} || {Name, V} <- xo_packages:all()]]);
        All -> All
    end.

get_key(Key) -> of_own(fun(Name) -> get_key(Name, Key) end, undefined).

get_key(Name, Key) ->
    maybe
        {ok, Keys} ?= get_all_key(Name),
        {_, Value} ?= lists:keyfind(Key, 1, Keys),
        %% The compiler answers this itself, where the call spells out both names.
        {Key, Value} =:= {modules, []} andalso lists:keymember(Name, 1, xo_packages:all())
            andalso error({unsupported, modules}),
        {ok, Value}
    else
        _ -> undefined
    end.

get_all_key() -> of_own(fun get_all_key/1, []).

get_all_key(Name) ->
    Defaults = [{description, ""}, {id, ""}, {vsn, ""}, {modules, []}, {maxP, infinity}, {maxT, infinity},
                {registered, []}, {included_applications, []}, {optional_applications, []}, {applications, []},
                {env, []}, {mod, []}, {start_phases, undefined}],
    case loaded() of
        #{Name := Given} ->
            {ok, [lists:keyfind(Key, 1, [{env, get_all_env(Name)} | Given] ++ Defaults) || {Key, _} <- Defaults]};
        _ -> undefined
    end.

key(Name, Key) -> element(2, get_key(Name, Key)).

load({application, Name, Keys}) when is_atom(Name), is_list(Keys) ->
    case is_map_key(Name, loaded()) of
        true -> {error, {already_loaded, Name}};
        false -> install(Name, Keys)
    end;
load(Name) when is_map_key(Name, ?OF_OTP) -> load({application, Name, []});
load(Name) when is_atom(Name) ->
    case is_map_key(Name, loaded()) of
        true -> {error, {already_loaded, Name}};
        false -> {error, {"no such file or directory", atom_to_list(Name) ++ ".app"}}
    end;
load(Other) -> {error, {bad_application, Other}}.

install(Name, Keys) ->
    Given = #{Key => Value || {env, Pairs} <- Keys, {Key, Value} <- Pairs},
    change_environment(Name, fun(Old) -> maps:merge(maps:merge(Old, Given), persistent(Name)) end),
    change(applications_loaded, fun loaded/0, fun(Old) -> Old#{Name => Keys} end).

ensure_loaded(Name) ->
    case load(Name) of
        {error, {already_loaded, _}} -> ok;
        Outcome -> Outcome
    end.

unload(Name) ->
    case {is_running(Name), is_map_key(Name, loaded())} of
        {true, _} -> {error, {running, Name}};
        {_, false} -> {error, {not_loaded, Name}};
        _ ->
            ?SHARED:erase({application_env, Name}),
            change(applications_loaded, fun loaded/0, fun(Old) -> maps:remove(Name, Old) end)
    end.

loaded_applications() -> [summary(Name) || Name := _ <- loaded()].

summary(Name) -> {Name, key(Name, description), key(Name, vsn)}.

%% Whose a process or a module is

of_own(Use, Otherwise) ->
    case get_application() of
        {ok, Name} -> Use(Name);
        undefined -> Otherwise
    end.

get_application() -> get_application(self()).

%% A process is an application's if it descends from the master through proc_lib.
get_application(Pid) when is_pid(Pid) ->
    Line = case process_info(Pid, {dictionary, '$ancestors'}) of
        {_, Ancestors} when is_list(Ancestors) -> [Pid | Ancestors];
        _ -> [Pid]
    end,
    first([Name || Member <- Line, is_pid(Member),
           {_, {ok, Name}} <- [process_info(Member, {dictionary, '$application'})]]);
get_application(Module) ->
    first([Name || Name := Keys <- loaded(), lists:member(Module, proplists:get_value(modules, Keys, []))]).

first([Found | _]) -> {ok, Found};
first([]) -> undefined.

%% Running

running() ->
    ?SHARED:get(applications_running, [#running{name = Name} || {Name, _} <- xo_packages:all()]
                                      ++ [#running{name = stdlib}, #running{name = kernel}]).

is_running(Name) -> lists:keymember(Name, #running.name, running()).

note_started(Running) -> change(applications_running, fun running/0, fun(Old) -> [Running | Old] end).

note_stopped(Name) ->
    change(applications_running, fun running/0, fun(Old) -> lists:keydelete(Name, #running.name, Old) end).

which_applications() -> [summary(Name) || #running{name = Name} <- running()].

which_applications(_) -> which_applications().

get_supervisor(Name) ->
    first([Pid || #running{name = Found, supervisor = Pid} <- running(), Found =:= Name, is_pid(Pid)]).

start_type() -> of_own(fun(Name) -> case is_running(Name) of true -> local; false -> normal end end, undefined).

start(Name) -> start(Name, temporary).

start(Name, Type) when Type =:= temporary; Type =:= transient; Type =:= permanent ->
    maybe
        ok ?= ensure_loaded(Name),
        false ?= is_running(Name) andalso {error, {already_started, Name}},
        case [Other || Other <- needs(Name), not is_running(Other)] of
            [] -> launch(Name, Type, key(Name, mod));
            [Missing | _] -> {error, {not_started, Missing}}
        end
    end;
start(_, Type) -> {error, {invalid_restart_type, Type}}.

needs(Name) ->
    Optional = key(Name, optional_applications),
    [Other || Other <- key(Name, applications), not lists:member(Other, Optional) orelse is_map_key(Other, loaded())].

ensure_started(Name) -> ensure_started(Name, temporary).

ensure_started(Name, Type) ->
    case start(Name, Type) of
        {error, {already_started, Name}} -> ok;
        Outcome -> Outcome
    end.

ensure_all_started(Names) -> ensure_all_started(Names, temporary).

ensure_all_started(Name, Type) when is_atom(Name) -> ensure_all_started([Name], Type);
ensure_all_started(Names, Type) -> start_all(Names, Type, [], []).

ensure_all_started(Names, Type, Mode) when Mode =:= serial; Mode =:= concurrent -> ensure_all_started(Names, Type).

%% Opened are those whose needs have been put before them.
start_all([], _, _, Started) -> {ok, lists:reverse(Started)};
start_all([Name | Rest], Type, Opened, Started) ->
    case not lists:member(Name, Opened) andalso ensure_loaded(Name) of
        ok -> start_all(needs(Name) ++ [Name | Rest], Type, [Name | Opened], Started);
        _ ->
            case start(Name, Type) of
                ok -> start_all(Rest, Type, Opened, [Name | Started]);
                {error, {already_started, Name}} -> start_all(Rest, Type, Opened, Started);
                {error, Reason} -> lists:foreach(fun stop/1, Started), {error, {Name, Reason}}
            end
    end.

%% For the compiler, which starts each package's application before `main`, after those that it needs.
xo_launch({application, Name, Keys}) ->
    install(Name, Keys),
    note_stopped(Name),
    case launch(Name, temporary, key(Name, mod)) of
        ok -> ok;
        {error, Reason} -> error({cannot_start_application, Name, Reason})
    end.

launch(Name, _, []) -> note_started(#running{name = Name});
launch(Name, Type, Callback) ->
    Caller = self(),
    {Master, Monitor} = spawn_monitor(fun() -> master(Name, Type, Callback, Caller) end),
    receive
        {Master, started} -> demonitor(Monitor, [flush]), ok;
        {'DOWN', Monitor, _, _, Reason} -> {error, Reason}
    end.

master(Name, Type, {Module, Arguments}, Caller) ->
    process_flag(trap_exit, true),
    put('$application', {ok, Name}),
    Call = {Module, start, [normal, Arguments]},
    {Supervisor, State} = case catch Module:start(normal, Arguments) of
        {ok, Pid} -> {Pid, []};
        {ok, Pid, Given} -> {Pid, Given};
        {error, Why} -> exit({Why, Call});
        Other -> exit({bad_return, {Call, Other}})
    end,
    link(Supervisor),
    [start_phase(Module, Phase) || Phases <- [key(Name, start_phases)], is_list(Phases), Phase <- Phases],
    note_started(#running{name = Name, master = self(), supervisor = Supervisor}),
    Caller ! {self(), started},
    receive
        {?MODULE, stop} ->
            Last = prepare_stop(Module, State),
            exit(Supervisor, shutdown),
            receive {'EXIT', Supervisor, _} -> finish(Name, Module, Last) end;
        {'EXIT', Supervisor, Reason} ->
            finish(Name, Module, prepare_stop(Module, State)),
            (Type =:= permanent orelse Type =:= transient andalso Reason =/= normal) andalso end_program(Name, Reason)
    end.

start_phase(Module, {Phase, Arguments}) ->
    case Module:start_phase(Phase, normal, Arguments) of
        ok -> ok;
        {error, Reason} -> exit({Reason, {Module, start_phase, [Phase, normal, Arguments]}})
    end.

prepare_stop(Module, State) ->
    case erlang:function_exported(Module, prep_stop, 1) of
        true -> try Module:prep_stop(State) catch _:_ -> State end;
        false -> State
    end.

finish(Name, Module, State) ->
    catch Module:stop(State),
    note_stopped(Name).

end_program(Name, Reason) ->
    Shown = gleam@string:inspect({application_terminated, Name, Reason}),
    xo@internal@term@processes:report(<<"error: ", Shown/binary>>),
    halt(1).

stop(Name) ->
    case lists:keyfind(Name, #running.name, running()) of
        false -> {error, {not_started, Name}};
        #running{master = none} -> note_stopped(Name);
        #running{master = Master} ->
            Monitor = monitor(process, Master),
            Master ! {?MODULE, stop},
            receive {'DOWN', Monitor, _, _, _} -> ok end
    end.
