%% The process of a gen_server or a supervisor. Its callbacks are funs, since a bundled module cannot be called by name.
-module(xo_server).
-export([start/4, enter/5, launch/6, attempt/1]).

-include("xo_server.hrl").

-record(server, {callbacks, parent, name, debug, timer = none}).

start(Tie, Name, #callbacks{initial_call = InitialCall, init = Init} = Callbacks, Options) ->
    Serving = fun({ok, State}) -> fun(Parent) -> enter(Parent, Name, Callbacks, Options, {State, infinity}) end;
                 ({ok, State, Action}) -> fun(Parent) -> enter(Parent, Name, Callbacks, Options, {State, Action}) end;
                 (Other) -> {bad_return_value, Other}
              end,
    launch(Tie, Name, InitialCall, Options, Init, Serving).

%% gen_statem starts so too. Serving takes what Init gives, and gives a function of the parent or a reason to stop.
launch(Tie, Name, InitialCall, Options, Init, Serving) ->
    case Name =/= none andalso xo_behaviour:whereis(Name) of
        Pid when is_pid(Pid) -> {error, {already_started, Pid}};
        _ ->
            Starter = self(),
            Body = fun() -> init(Starter, if Tie =:= link -> Starter; true -> self() end, Name, Init, Serving) end,
            started(Tie, xo_behaviour:start(Tie, InitialCall, Body, option(timeout, Options, infinity),
                                            option(spawn_opt, Options, [])))
    end.

started(monitor, {{ok, Pid}, Monitor}) -> {ok, {Pid, Monitor}};
started(monitor, {Failure, Monitor}) -> demonitor(Monitor, [flush]), Failure;
started(_, Result) -> Result.

option(Key, Options, Default) ->
    case lists:keyfind(Key, 1, Options) of
        {_, Value} -> Value;
        false -> Default
    end.

init(Starter, Parent, Name, Init, Serving) ->
    xo_behaviour:register(Name)
        orelse proc_lib:init_fail(Starter, {error, {already_started, xo_behaviour:whereis(Name)}}, {exit, normal}),
    Refuse = fun(Result, Reason) ->
        xo_behaviour:unregister(Name),
        proc_lib:init_fail(Starter, Result, {exit, Reason})
    end,
    case attempt(Init) of
        {ok, {stop, Reason}} -> Refuse({error, Reason}, Reason);
        {ok, {error, _} = Error} -> Refuse(Error, normal);
        {ok, ignore} -> Refuse(ignore, normal);
        {ok, Other} ->
            case Serving(Other) of
                Serve when is_function(Serve) -> proc_lib:init_ack(Starter, {ok, self()}), Serve(Parent);
                Reason -> Refuse({error, Reason}, Reason)
            end;
        {failed, Reason} -> Refuse({error, Reason}, Reason)
    end.

attempt(Callback) ->
    try {ok, Callback()}
    catch
        throw:Value -> {ok, Value};
        exit:Reason -> {failed, Reason};
        error:Reason -> {failed, {Reason, []}}
    end.

enter(Parent, Name, Callbacks, Options, {State, Action}) ->
    Server = #server{callbacks = Callbacks, parent = Parent, name = if Name =:= none -> self(); true -> Name end,
                     debug = sys:debug_options(option(debug, Options, []))},
    act(Action, Server, State).

act(Timeout, Server, State) when Timeout =:= infinity; is_integer(Timeout), Timeout >= 0 ->
    loop(Server, State, Timeout);
act(hibernate, Server, State) -> loop(Server, State, infinity);
act({continue, Step}, #server{callbacks = #callbacks{continue = Continue}} = Server, State) ->
    proceed(attempt(fun() -> Continue(Step, State) end), none, Server, State);
act({Kind, Time, Message}, Server, State) -> act({Kind, Time, Message, []}, Server, State);
act({Kind, Time, Message, Options}, Server, State) when Kind =:= timeout; Kind =:= hibernate ->
    case {Time, lists:flatten([Options])} of
        {infinity, _} -> loop(Server, State, infinity);
        {0, Relative} when Relative =:= []; Relative =:= [{abs, false}] -> dispatch(Message, Server, State);
        {_, Listed} -> loop(Server#server{timer = erlang:start_timer(Time, self(), Message, Listed)}, State, infinity)
    end;
act(Other, Server, State) -> stop({bad_return_value, Other}, Server, State).

loop(#server{parent = Parent, timer = Timer} = Server, State, Timeout) ->
    receive
        {system, From, Request} -> system(From, Request, Server, State, Timeout);
        {'EXIT', Parent, Reason} -> stop(Reason, Server, State);
        {timeout, Timer, Message} when Timer =/= none -> dispatch(Message, Server#server{timer = none}, State);
        Message -> dispatch(Message, without_timer(Server), State)
    after Timeout -> dispatch(timeout, Server, State)
    end.

without_timer(#server{timer = none} = Server) -> Server;
without_timer(#server{timer = Timer} = Server) ->
    erlang:cancel_timer(Timer),
    receive {timeout, Timer, _} -> ok after 0 -> ok end,
    Server#server{timer = none}.

dispatch(Message, #server{callbacks = #callbacks{call = Call, cast = Cast, info = Info}} = Earlier, State) ->
    Server = noted({in, Message}, Earlier),
    case Message of
        {'$gen_call', From, Request} -> proceed(attempt(fun() -> Call(Request, From, State) end), From, Server, State);
        {'$gen_cast', Request} -> proceed(attempt(fun() -> Cast(Request, State) end), none, Server, State);
        _ -> proceed(attempt(fun() -> Info(Message, State) end), none, Server, State)
    end.

proceed({failed, Reason}, _, Server, State) -> stop(Reason, Server, State);
proceed({ok, Result}, From, Server, Old) ->
    case Result of
        {reply, Reply, State} when From =/= none -> act(infinity, answer(From, Reply, Server, State), State);
        {reply, Reply, State, Action} when From =/= none -> act(Action, answer(From, Reply, Server, State), State);
        {noreply, State} -> act(infinity, noted({noreply, State}, Server), State);
        {noreply, State, Action} -> act(Action, noted({noreply, State}, Server), State);
        {stop, Reason, State} -> stop(Reason, Server, State);
        {stop, Reason, Reply, State} when From =/= none ->
            try stop(Reason, Server, State) after xo_behaviour:reply(From, Reply) end;
        _ -> stop({bad_return_value, Result}, Server, Old)
    end.

answer(From, Reply, Server, State) ->
    xo_behaviour:reply(From, Reply),
    noted({out, Reply, From, State}, Server).

noted(_, #server{debug = []} = Server) -> Server;
noted(Event, #server{debug = Debug, name = Name} = Server) ->
    Server#server{debug = sys:handle_debug(Debug, fun print_event/3, Name, Event)}.

print_event(Device, Event, Name) ->
    io:put_chars(Device, [<<"*DBG* ">>, gleam@string:inspect(Name), $\s, gleam@string:inspect(Event), $\n]).

stop(Reason, #server{callbacks = #callbacks{terminate = Terminate}}, State) ->
    case attempt(fun() -> Terminate(Reason, State) end) of
        {ok, _} -> exit(Reason);
        {failed, Other} -> exit(Other)
    end.

system(From, Request, #server{callbacks = Callbacks, parent = Parent, debug = Debug} = Server, State, Timeout) ->
    #callbacks{code_change = CodeChange, status = Status} = Callbacks,
    Hooks = #hooks{
        module = gen_server,
        continue = fun(_, NewDebug, Latest) -> loop(Server#server{debug = NewDebug}, Latest, Timeout) end,
        terminate = fun(Reason, _, _, Latest) -> stop(Reason, Server, Latest) end,
        get_state = fun(Latest) -> {ok, Latest} end,
        replace_state = fun(Replace, Latest) -> New = Replace(Latest), {ok, New, New} end,
        code_change = fun(Latest, _, Version, Extra) -> CodeChange(Version, Latest, Extra) end,
        status = fun(Mode, _, _, Latest) ->
            [{header, "Status for generic server"}, {data, [{"Status", Mode}, {"Parent", Parent}]} | Status(Latest)]
        end},
    xo_system:handle(Request, From, Parent, Hooks, Debug, State).
