%% Event managers. This module is the handler too, and tells the main process of each of its calls.
-module(gen_event_calls).
-export([main/0, init/1, handle_event/2, handle_call/2, handle_info/2, terminate/2]).

-define(HANDLER(Id), {?MODULE, Id}).

init(refuse) -> {error, refused};
init(crash) -> exit(crashed);
init(State) -> tell({init, State}), {ok, State}.

handle_event({State, Result}, State) -> act(Result);
handle_event(Event, State) -> tell({event, Event, State}), {ok, State}.

handle_call(state, State) -> {ok, State, State};
handle_call(Result, _) -> act(Result).

handle_info(Message, State) -> tell({info, Message, State}), {ok, State}.

terminate(Reason, State) -> tell({terminate, Reason, State}), {left, State}.

act({exit, Reason}) -> exit(Reason);
act({throw, Value}) -> throw(Value);
act(Result) -> Result.

tell(News) -> observer ! News.

step(Label, Fun) ->
    check:call(Label, Fun),
    check:call(handlers, fun() -> gen_event:which_handlers(events) end),
    check:show(told, told()).

told() -> receive News -> [News | told()] after 0 -> [] end.

add(Id) -> step({add, Id}, fun() -> gen_event:add_handler(events, ?HANDLER(Id), Id) end).

supervise(Id) -> step({supervise, Id}, fun() -> gen_event:add_sup_handler(events, ?HANDLER(Id), Id) end).

main() ->
    logger:set_primary_config(level, none),
    register(observer, self()),
    step(start, fun() -> gen_event:start({local, events}) end),
    step(start_again, fun() -> gen_event:start({local, events}) end),
    [add(Id) || Id <- [a, b, refuse, crash]],
    step(notify, fun() -> gen_event:notify(events, one) end),
    step(sync_notify, fun() -> gen_event:sync_notify(events, two) end),
    step(info, fun() -> events ! three end),
    [step({call, Id}, fun() -> gen_event:call(events, ?HANDLER(Id), state) end) || Id <- [a, none]],
    [step(request, fun() -> gen_event:wait_response(gen_event:send_request(events, ?HANDLER(Id), state), 5000) end)
     || Id <- [a, none]],
    [step({delete, Id}, fun() -> gen_event:delete_handler(events, ?HANDLER(Id), bye) end) || Id <- [a, none]],
    swaps(),
    results(),
    orphan(),
    supervise(last),
    step(stop, fun() -> gen_event:stop(events) end),
    step(notify_nobody, fun() -> gen_event:notify(events, one) end),
    step(call_nobody, fun() -> gen_event:call(events, ?MODULE, state) end),
    signals().

swaps() ->
    Swap = fun(Old, New) -> gen_event:swap_handler(events, {?HANDLER(Old), swapping}, {?HANDLER(New), New}) end,
    step(swap, fun() -> Swap(b, c) end),
    step(swap_missing, fun() -> Swap(none, d) end),
    step(swap_sup, fun() -> gen_event:swap_sup_handler(events, {?HANDLER(d), swapping}, {?HANDLER(e), e}) end),
    step(swap_supervised, fun() -> Swap(e, f) end),
    [step({delete, Id}, fun() -> gen_event:delete_handler(events, ?HANDLER(Id), bye) end) || Id <- [c, f]].

results() ->
    Try = fun(Result, Send) ->
        supervise(x),
        step(Result, Send),
        [gen_event:delete_handler(events, Name, bye) || Name <- gen_event:which_handlers(events)],
        check:show(left, told())
    end,
    Shared = [nonsense, {exit, broken}],
    [Try(Result, fun() -> gen_event:sync_notify(events, {x, Result}) end)
     || Result <- [{ok, new}, {ok, new, hibernate}, {throw, {ok, new}}, remove_handler,
                   {swap_handler, why, new, ?HANDLER(y), y} | Shared]],
    [Try(Result, fun() -> gen_event:call(events, ?HANDLER(x), Result) end)
     || Result <- [{ok, reply, new}, {remove_handler, reply},
                   {swap_handler, reply, why, new, ?HANDLER(y), y} | Shared]].

orphan() ->
    add(witness),
    spawn(fun() -> gen_event:add_sup_handler(events, ?HANDLER(orphan), orphan), exit(gone) end),
    receive {info, _, witness} = News -> step(orphan, fun() -> News end) end.

signals() ->
    check:show(usual, lists:member(erl_signal_handler, gen_event:which_handlers(erl_signal_server))),
    [check:call({Signal, Action}, fun() -> os:set_signal(Signal, Action) end)
     || Signal <- [sighup, sigwinch, sigint, sigkill], Action <- [handle, handle, ignore, default, other]],
    [check:call(Mode, fun() -> shell:start_interactive({noshell, Mode}) end) || Mode <- [raw, cooked]].
