%% How a process answers the messages that `sys` sends.
-module(xo_system).
-export([handle/6]).

-include("xo_server.hrl").

-record(session, {mode = running, parent, hooks, debug, data}).

handle(Request, From, Parent, Hooks, Debug, Data) ->
    serve(Request, From, #session{parent = Parent, hooks = Hooks, debug = Debug, data = Data}).

serve({terminate, Reason}, From, Session) ->
    xo_behaviour:reply(From, ok),
    terminate(Reason, Session);
serve(Request, From, Session) ->
    {Reply, Next} = answer(Request, Session),
    xo_behaviour:reply(From, Reply),
    go_on(Next).

go_on(#session{mode = running, parent = Parent, hooks = #hooks{continue = Continue}, debug = Debug, data = Data}) ->
    Continue(Parent, Debug, Data);
go_on(#session{parent = Parent} = Session) ->
    receive
        {system, From, Request} -> serve(Request, From, Session);
        {'EXIT', Parent, Reason} -> terminate(Reason, Session)
    end.

terminate(Reason, #session{parent = Parent, hooks = #hooks{terminate = Terminate}, debug = Debug, data = Data}) ->
    Terminate(Reason, Parent, Debug, Data).

answer(suspend, Session) -> {ok, Session#session{mode = suspended}};
answer(resume, Session) -> {ok, Session#session{mode = running}};
answer(get_state, #session{hooks = #hooks{module = Module, get_state = Get}, data = Data} = Session) ->
    try {ok, State} = Get(Data), {{ok, State}, Session}
    catch Class:Reason -> {failure({Module, system_get_state}, Class, Reason), Session}
    end;
answer({replace_state, Fun},
       #session{hooks = #hooks{module = Module, replace_state = Replace}, data = Data} = Session) ->
    try {ok, State, New} = Replace(Fun, Data), {{ok, State}, Session#session{data = New}}
    catch Class:Reason -> {failure({Module, system_replace_state}, Class, Reason), Session}
    end;
answer(get_status, #session{mode = Mode, parent = Parent, hooks = Hooks, debug = Debug, data = Data} = Session) ->
    #hooks{module = Module, status = Status} = Hooks,
    {{status, self(), {module, Module}, [get(), Mode, Parent, Debug, Status(Mode, Parent, Debug, Data)]}, Session};
answer({change_code, Module, Version, Extra}, #session{mode = suspended, hooks = Hooks, data = Data} = Session) ->
    case catch (Hooks#hooks.code_change)(Data, Module, Version, Extra) of
        {ok, New} -> {ok, Session#session{data = New}};
        Other -> {{error, Other}, Session}
    end;
answer({debug, Change}, #session{debug = Debug} = Session) when is_function(Change, 1) ->
    {Reply, New} = Change(Debug),
    {Reply, Session#session{debug = New}};
answer(Request, Session) -> {{error, {unknown_system_msg, Request}}, Session}.

failure(Callback, Class, Reason) -> {error, {callback_failed, Callback, {Class, Reason}}}.
