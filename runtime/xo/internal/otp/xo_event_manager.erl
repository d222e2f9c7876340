%% The process of a gen_event. Its state is its handlers, the newest first.
-module(xo_event_manager).
-export([start/3, ask/3]).

-include("xo_server.hrl").

start(Tie, Name, Options) ->
    Callbacks = #callbacks{
        initial_call = {gen_event, init_it, 6},
        init = fun() -> process_flag(trap_exit, true), {ok, []} end,
        call = fun(Request, _, Handlers) -> {Reply, Next} = answer(Request, Handlers), {reply, Reply, Next} end,
        cast = fun(Request, Handlers) -> {noreply, receive_info({'$gen_cast', Request}, Handlers)} end,
        info = fun(Message, Handlers) -> {noreply, receive_info(Message, Handlers)} end,
        terminate = fun(_, Handlers) -> [remove(Handler, stop, shutdown) || Handler <- Handlers] end,
        code_change = fun(Version, Handlers, Extra) -> {ok, [change_code(H, Version, Extra) || H <- Handlers]} end,
        status = fun(Handlers) -> [{items, {"Installed handlers", names(Handlers)}}] end},
    xo_server:start(Tie, Name, Callbacks, Options).

ask(Manager, Request, Timeout) ->
    xo_behaviour:call(Manager, fun(Pid, Id) -> Pid ! {'$gen_call', {self(), [alias | Id]}, Request} end, Timeout).

names(Handlers) -> [Name || #handler{name = Name} <- Handlers].

change_code(#handler{code_change = Change, state = State} = Handler, Version, Extra) ->
    {ok, New} = Change(Version, State, Extra),
    Handler#handler{state = New}.

answer({add, Handler, Owner}, Handlers) ->
    case install(Handler, Owner) of
        {ok, Installed} -> {ok, [Installed | Handlers]};
        {refused, Result} -> {Result, Handlers}
    end;
answer({delete, Name, Reason}, Handlers) ->
    case lists:keytake(Name, #handler.name, Handlers) of
        {value, Handler, Others} -> {remove(Handler, Reason, normal), Others};
        false -> {{error, module_not_found}, Handlers}
    end;
answer({swap, Name, Reason, Successor, Owner}, Handlers) ->
    {Outcome, Others} = case lists:keytake(Name, #handler.name, Handlers) of
        {value, Handler, Rest} -> {swap(Handler, Reason, Successor, Owner), Rest};
        false -> {install(Successor(error), Owner), Handlers}
    end,
    case Outcome of
        {ok, Installed} -> {ok, [Installed | Others]};
        {refused, Result} -> {{error, Result}, Others}
    end;
answer(which_handlers, Handlers) -> {names(Handlers), Handlers};
answer({sync_notify, Event}, Handlers) -> {ok, tell(#handler.event, Event, Handlers)};
answer({call, Name, Request}, Handlers) ->
    case lists:splitwith(fun(Handler) -> Handler#handler.name =/= Name end, Handlers) of
        {Before, [Handler | After]} ->
            {Reply, Left} = call(Handler, Request),
            {Reply, Before ++ Left ++ After};
        _ -> {{error, bad_module}, Handlers}
    end.

call(#handler{call = Call, state = State} = Handler, Request) ->
    case attempt(fun() -> Call(Request, State) end) of
        {ok, Reply, New} -> {Reply, go_on({ok, New}, Handler)};
        {ok, Reply, New, hibernate} -> {Reply, go_on({ok, New}, Handler)};
        {swap_handler, Reply, Reason, New, Name, Argument} ->
            {Reply, go_on({swap_handler, Reason, New, Name, Argument}, Handler)};
        {remove_handler, Reply} -> {Reply, go_on(remove_handler, Handler)};
        Other -> {{error, Other}, fail(Other, Handler)}
    end.

receive_info({notify, Event}, Handlers) -> tell(#handler.event, Event, Handlers);
receive_info({'EXIT', Pid, Reason} = Message, Handlers) ->
    {Orphans, Others} = lists:partition(fun(Handler) -> Handler#handler.owner =:= Pid end, Handlers),
    [remove(Orphan#handler{owner = none}, {stop, Reason}, shutdown) || Orphan <- Orphans],
    tell(#handler.info, Message, Others);
receive_info(Message, Handlers) -> tell(#handler.info, Message, Handlers).

tell(Callback, Message, Handlers) ->
    Tell = fun(Handler) -> attempt(fun() -> (element(Callback, Handler))(Message, Handler#handler.state) end) end,
    [Next || Handler <- Handlers, Next <- go_on(Tell(Handler), Handler)].

%% Gives what takes the handler's place, which may be nothing.
go_on({ok, State}, Handler) -> [Handler#handler{state = State}];
go_on({ok, State, hibernate}, Handler) -> [Handler#handler{state = State}];
go_on(remove_handler, Handler) -> remove(Handler, remove_handler, normal), [];
go_on({swap_handler, Reason, State, Name, Argument}, #handler{successor = Successor} = Handler) ->
    [New || {ok, New} <- [swap(Handler#handler{state = State}, Reason, Successor(Name, Argument), none)]];
go_on(Other, Handler) -> fail(Other, Handler).

fail(Result, #handler{name = Name} = Handler) ->
    Shown = gleam@string:inspect({Name, Result}),
    xo@internal@term@processes:report(<<"warning: an event handler failed, and is removed: ", Shown/binary>>),
    remove(Handler, {error, Result}, Result),
    [].

install(#handler{init = Init} = Handler, Owner) ->
    Owner =:= none orelse link(Owner),
    case attempt(Init) of
        {ok, State} -> {ok, Handler#handler{state = State, owner = Owner}};
        {ok, State, hibernate} -> {ok, Handler#handler{state = State, owner = Owner}};
        Other -> {refused, Other}
    end.

swap(#handler{owner = Earlier} = Old, Reason, Successor, Given) ->
    Owner = if Given =:= none -> Earlier; true -> Given end,
    #handler{name = Name} = Successor(none),
    install(Successor(remove(Old, Reason, {swapped, Name, Owner})), Owner).

remove(#handler{name = Name, terminate = Terminate, state = State, owner = Owner}, Reason, Notice) ->
    Result = attempt(fun() -> Terminate(Reason, State) end),
    is_pid(Owner) andalso (Owner ! {gen_event_EXIT, Name, Notice}),
    Result.

attempt(Callback) ->
    try Callback()
    catch
        throw:Value -> Value;
        exit:Reason -> {'EXIT', Reason};
        error:Reason -> {'EXIT', {Reason, []}}
    end.
