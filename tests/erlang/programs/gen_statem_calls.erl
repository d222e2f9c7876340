%% A state machine that does as its events say, and tells of each call. Random scripts drive it.
-module(gen_statem_calls).
-export([main/0, init/1, callback_mode/0, handle_event/4, terminate/3, format_status/1, a/3, b/3]).
-import(check, [call/2, show/2, int/2, pick/1, list/2]).

init({Mode, Owner, Result}) ->
    put(mode, Mode),
    put(owner, Owner),
    Result.

callback_mode() -> get(mode).

a(Type, Content, Data) -> handle_event(Type, Content, a, Data).

b(Type, Content, Data) -> handle_event(Type, Content, b, Data).

handle_event({call, From}, {give, Result}, _, _) -> gen_statem:reply(From, given), Result;
handle_event({call, From}, state, State, Data) -> {keep_state_and_data, {reply, From, {State, Data}}};
handle_event({call, From}, quit, _, _) -> {stop_and_reply, normal, [{reply, From, bye}], last};
handle_event({call, _}, silent, _, _) -> keep_state_and_data;
handle_event(Type, Content, State, Data) ->
    get(owner) ! {seen, Type, Content, State},
    case Content of
        {only_in, Other} when Other =/= State -> {keep_state_and_data, postpone};
        {go, Next} -> {next_state, Next, Data + 1};
        _ -> keep_state_and_data
    end.

terminate(Reason, State, Data) -> get(owner) ! {seen, terminate, Reason, {State, Data}}.

format_status(Status) -> Status#{data := hidden}.

seen() -> receive {seen, Type, Content, State} -> [{Type, Content, State} | seen()] after 0 -> [] end.

content() -> pick([{only_in, a}, {only_in, b}, {go, a}, {go, b}, int(1, 9)]).

action() ->
    Type = pick([timeout, state_timeout, {timeout, first}, {timeout, second}]),
    pick([{next_event, pick([internal, cast]), content()}, {next_event, info, content()}, {Type, 0, content()},
          {Type, 0, content()}, {Type, 60000, content()}, {Type, cancel}, {Type, update, content()}, hibernate]).

result() ->
    Actions = list(3, fun action/0),
    pick([{next_state, pick([a, b]), 0, Actions}, {keep_state_and_data, Actions}, {repeat_state, 5, Actions}]).

start(Mode, Result) -> gen_statem:start(?MODULE, {Mode, self(), Result}, []).

script(Mode) ->
    {ok, Pid} = start(Mode, {ok, a, 0, [{next_event, internal, first}]}),
    [begin
         Result = result(),
         given = gen_statem:call(Pid, {give, Result}),
         gen_statem:cast(Pid, content()),
         State = sys:get_state(Pid),
         show(Result, {State, seen()})
     end || _ <- lists:seq(1, 40)],
    show(stop, {gen_statem:stop(Pid), seen()}).

ending(Request) ->
    {ok, {Pid, Monitor}} = gen_statem:start_monitor(?MODULE, {handle_event_function, self(), {ok, a, 0}}, []),
    Reply = gen_statem:call(Pid, Request),
    receive
        {'DOWN', Monitor, _, _, {Reason, Trace}} when is_list(Trace) -> show(Request, {Reply, failed, Reason, seen()});
        {'DOWN', Monitor, _, _, Reason} -> show(Request, {Reply, Reason, seen()})
    end.

timers() ->
    {ok, Pid} = gen_statem:start({local, machine}, ?MODULE, {[state_functions], self(), {ok, a, 0}}, []),
    Await = fun() -> receive {seen, Type, Content, State} -> {Type, Content, State} end end,
    gen_statem:call(machine, {give, {keep_state_and_data, [{state_timeout, 1, soon}]}}),
    show(fires, Await()),
    gen_statem:call(machine, {give, {keep_state_and_data, [{state_timeout, 300, never}, {{timeout, n}, 400, {go, a}}]}}),
    Pid ! {go, b},
    show(outlasts, [Await(), Await()]),
    call(silent, fun() -> gen_statem:call(machine, silent, 10) end),
    show(replace, {sys:replace_state(machine, fun({_, _}) -> {b, 7} end), gen_statem:call(machine, state)}),
    {status, _, _, [_, _, _, _, Status]} = sys:get_status(machine),
    show(status, lists:last(Status)),
    show(request, gen_statem:wait_response(gen_statem:send_request(machine, state))),
    show(taken, gen_statem:start({local, machine}, ?MODULE, none, [])),
    show(stop, {gen_statem:stop(machine), seen()}),
    call(gone, fun() -> gen_statem:call(machine, state) end).

main() ->
    [script(Mode) || Mode <- [handle_event_function, state_functions, [state_enter, state_functions]]],
    [show(Result, start(handle_event_function, Result)) || Result <- [ignore, {stop, why}, {error, why}, nonsense]],
    [ending(Request) || Request <- [quit, {give, stop}, {give, {stop, why, 3}}, {give, nonsense},
                                    {give, {keep_state_and_data, [nonsense]}}]],
    timers().
