%% The process of a gen_statem.
-module(xo_machine).
-export([serving/5]).

-include("xo_server.hrl").

%% `queue` has the events that come before any message. `timers` has the reference and the content of each type of
%% time-out. One of no time has `now` for a reference, and `{due, Type}` in the queue.
-record(machine, {modules, by_state, enters, state, data, parent, debug, queue = [], postponed = [], timers = #{}}).

%% What a transition's actions ask for. The lists are backwards.
-record(plan, {postpones = false, events = [], timeouts = []}).

-define(IS_TIMEOUT(Type),
        (Type =:= timeout orelse Type =:= state_timeout
         orelse tuple_size(Type) =:= 2 andalso element(1, Type) =:= timeout)).
-define(IS_TIME(Time), (Time =:= infinity orelse is_integer(Time))).

%% Gives the rest of the process's life, as a function of its parent.
serving(Module, Options, State, Data, Actions) ->
    fun(Parent) ->
        Debug = sys:debug_options(proplists:get_value(debug, Options, [])),
        Machine = using([Module], #machine{state = State, data = Data, parent = Parent, debug = Debug}),
        {Plan, Ready} = act(listed(Actions), event, #plan{}, Machine),
        arrive(State, true, Plan#plan{postpones = false}, none, Ready)
    end.

using([Module | _] = Modules, Earlier) ->
    Machine = Earlier#machine{modules = Modules},
    Mode = callback(fun() -> Module:callback_mode() end, Machine),
    case lists:usort(listed(Mode)) -- [state_enter] of
        [Kind] when Kind =:= state_functions; Kind =:= handle_event_function ->
            Machine#machine{by_state = Kind =:= state_functions, enters = lists:member(state_enter, listed(Mode))};
        _ -> stop({bad_return_from_callback_mode, Mode}, failed, Machine)
    end.

listed(Items) when is_list(Items) -> Items;
listed(Item) -> [Item].

callback(Call, Machine) ->
    case xo_server:attempt(Call) of
        {ok, Result} -> Result;
        {failed, Reason} -> stop(Reason, exit, Machine)
    end.

%% Events

loop(#machine{queue = [{due, Type} | Rest]} = Machine) -> time_out(Type, Machine#machine{queue = Rest});
loop(#machine{queue = [Event | Rest]} = Machine) -> handle(Event, Machine#machine{queue = Rest});
loop(#machine{parent = Parent, timers = Timers} = Machine) ->
    receive
        {system, From, Request} -> system(From, Request, Machine);
        {'EXIT', Parent, Reason} -> stop(Reason, exit, Machine);
        {timeout, Timer, Type} when element(1, map_get(Type, Timers)) =:= Timer -> time_out(Type, Machine);
        {'$gen_call', From, Request} -> handle({{call, From}, Request}, Machine);
        {'$gen_cast', Message} -> handle({cast, Message}, Machine);
        Message -> handle({info, Message}, Machine)
    end.

time_out(Type, #machine{timers = Timers} = Machine) ->
    {{_, Content}, Others} = maps:take(Type, Timers),
    handle({Type, Content}, Machine#machine{timers = Others}).

handle({Type, Content} = Event, #machine{state = Old} = Earlier) ->
    {Repeats, Actions, Moved} = consult(Type, Content, cancel(timeout, Earlier)),
    {Plan, Machine} = act(Actions, event, #plan{}, Moved),
    arrive(Old, Repeats orelse Machine#machine.state =/= Old, Plan, Event, Machine).

consult(Type, Content, #machine{modules = [Module | _], state = State, data = Data} = Machine) ->
    Call = case Machine#machine.by_state of
        true -> fun() -> Module:State(Type, Content, Data) end;
        false -> fun() -> Module:handle_event(Type, Content, State, Data) end
    end,
    Result = callback(Call, Machine),
    With = fun(New) -> Machine#machine{data = New} end,
    case Result of
        _ when Type =:= enter, element(1, Result) =:= next_state, element(2, Result) =/= State ->
            stop({bad_state_enter_return_from_state_function, Result}, failed, Machine);
        {next_state, Next, New} -> {false, [], Machine#machine{state = Next, data = New}};
        {next_state, Next, New, Actions} -> {false, listed(Actions), Machine#machine{state = Next, data = New}};
        {keep_state, New} -> {false, [], With(New)};
        {keep_state, New, Actions} -> {false, listed(Actions), With(New)};
        keep_state_and_data -> {false, [], Machine};
        {keep_state_and_data, Actions} -> {false, listed(Actions), Machine};
        {repeat_state, New} -> {true, [], With(New)};
        {repeat_state, New, Actions} -> {true, listed(Actions), With(New)};
        repeat_state_and_data -> {true, [], Machine};
        {repeat_state_and_data, Actions} -> {true, listed(Actions), Machine};
        stop -> stop(normal, exit, Machine);
        {stop, Reason} -> stop(Reason, exit, Machine);
        {stop, Reason, New} -> stop(Reason, exit, With(New));
        {stop_and_reply, Reason, Replies} -> gen_statem:reply(Replies), stop(Reason, exit, Machine);
        {stop_and_reply, Reason, Replies, New} -> gen_statem:reply(Replies), stop(Reason, exit, With(New));
        _ -> stop({bad_return_from_state_function, Result}, failed, Machine)
    end.

%% Transitions

%% The occasion is `event` or `enter`.
act([], _, Plan, Machine) -> {Plan, Machine};
act([Action | Rest], Occasion, Plan, #machine{modules = Modules} = Machine) ->
    Planned = fun(New) -> act(Rest, Occasion, New, Machine) end,
    Timed = fun(Timeout) -> Planned(Plan#plan{timeouts = [Timeout | Plan#plan.timeouts]}) end,
    case Action of
        {reply, From, Reply} -> xo_behaviour:reply(From, Reply), Planned(Plan);
        hibernate -> Planned(Plan);
        {hibernate, Truth} when is_boolean(Truth) -> Planned(Plan);
        Time when ?IS_TIME(Time) -> Timed({timeout, Time, Time, []});
        {Type, cancel} when ?IS_TIMEOUT(Type) -> Timed({Type, infinity, cancel, []});
        {Type, Time, Content} when ?IS_TIMEOUT(Type), ?IS_TIME(Time) orelse Time =:= update ->
            Timed({Type, Time, Content, []});
        {Type, Time, Content, Options} when ?IS_TIMEOUT(Type), ?IS_TIME(Time) ->
            Timed({Type, Time, Content, listed(Options)});
        {postpone, false} -> Planned(Plan#plan{postpones = Occasion =:= enter andalso Plan#plan.postpones});
        _ when Occasion =:= enter -> stop({bad_state_enter_action_from_state_function, Action}, failed, Machine);
        _ when Action =:= postpone; Action =:= {postpone, true} -> Planned(Plan#plan{postpones = true});
        {next_event, Type, Content} -> Planned(Plan#plan{events = [{Type, Content} | Plan#plan.events]});
        {change_callback_module, Module} -> act(Rest, Occasion, Plan, using([Module | tl(Modules)], Machine));
        {push_callback_module, Module} -> act(Rest, Occasion, Plan, using([Module | Modules], Machine));
        pop_callback_module when tl(Modules) =/= [] -> act(Rest, Occasion, Plan, using(tl(Modules), Machine));
        _ -> stop({bad_action_from_state_function, Action}, failed, Machine)
    end.

arrive(Old, true, Plan, Event, #machine{enters = true} = Earlier) ->
    {Repeats, Actions, Entered} = consult(enter, Old, Earlier),
    {Longer, Machine} = act(Actions, enter, Plan, Entered),
    arrive(Old, Repeats, Longer, Event, Machine);
arrive(Old, _, #plan{postpones = Postpones, events = Events, timeouts = Timeouts}, Event, Machine) ->
    #machine{state = State, queue = Queue, postponed = Earlier} = Machine,
    Postponed = [Event || Postpones] ++ Earlier,
    Settled = case State =:= Old of
        true -> Machine#machine{postponed = Postponed};
        false -> cancel(state_timeout, Machine#machine{postponed = [], queue = lists:reverse(Postponed, Queue)})
    end,
    Queued = Settled#machine{queue = lists:reverse(Events, Settled#machine.queue)},
    %% The last of each type counts.
    loop(lists:foldr(fun set_timer/2, Queued, lists:uniq(fun(Timeout) -> element(1, Timeout) end, Timeouts))).

%% Time-outs

set_timer({Type, update, Content, _}, #machine{timers = Timers} = Machine) ->
    case Timers of
        #{Type := {Timer, _}} -> Machine#machine{timers = Timers#{Type := {Timer, Content}}};
        _ -> set_timer({Type, 0, Content, []}, Machine)
    end;
set_timer({Type, Time, Content, Options}, Earlier) ->
    #machine{timers = Timers, queue = Queue} = Machine = cancel(Type, Earlier),
    case {Time, proplists:get_bool(abs, Options)} of
        {infinity, _} -> Machine;
        {0, false} -> Machine#machine{timers = Timers#{Type => {now, Content}}, queue = Queue ++ [{due, Type}]};
        _ -> Machine#machine{timers = Timers#{Type => {erlang:start_timer(Time, self(), Type, Options), Content}}}
    end.

cancel(Type, #machine{timers = Timers, queue = Queue} = Machine) ->
    case maps:take(Type, Timers) of
        error -> Machine;
        {{now, _}, Others} -> Machine#machine{timers = Others, queue = lists:delete({due, Type}, Queue)};
        {{Timer, _}, Others} ->
            erlang:cancel_timer(Timer) =:= false andalso receive {timeout, Timer, _} -> true after 0 -> true end,
            Machine#machine{timers = Others}
    end.

%% The end, and the messages of `sys`

%% A failure of the machine's own is an error, whose reason has a stack trace.
stop(Reason, How, #machine{modules = [Module | _], state = State, data = Data}) ->
    Has = erlang:function_exported(Module, terminate, 3),
    case xo_server:attempt(fun() -> Has andalso Module:terminate(Reason, State, Data) end) of
        {ok, _} when How =:= exit -> exit(Reason);
        {ok, _} -> exit({Reason, []});
        {failed, Other} -> exit(Other)
    end.

system(From, Request, #machine{modules = [Module | _], parent = Parent, debug = Debug} = Machine) ->
    With = fun({State, Data}) -> Machine#machine{state = State, data = Data} end,
    Hooks = #hooks{
        module = gen_statem,
        continue = fun(_, NewDebug, Latest) -> loop((With(Latest))#machine{debug = NewDebug}) end,
        terminate = fun(Reason, _, _, Latest) -> stop(Reason, exit, With(Latest)) end,
        get_state = fun(Latest) -> {ok, Latest} end,
        replace_state = fun(Replace, Latest) -> {_, _} = New = Replace(Latest), {ok, New, New} end,
        code_change = fun({State, Data}, _, Version, Extra) ->
            maybe {ok, Next, New} ?= Module:code_change(Version, State, Data, Extra), {ok, {Next, New}} end
        end,
        status = fun(Mode, _, _, Latest) ->
            [{header, "Status for state machine"}, {data, [{"Status", Mode}, {"Parent", Parent}]},
             {data, [{"State", shown(Module, Latest)}]}]
        end},
    xo_system:handle(Request, From, Parent, Hooks, Debug, {Machine#machine.state, Machine#machine.data}).

shown(Module, {State, Data} = Plain) ->
    case erlang:function_exported(Module, format_status, 1) of
        true ->
            Status = Module:format_status(#{state => State, data => Data, postponed => [], timeouts => [], log => []}),
            {map_get(state, Status), map_get(data, Status)};
        false -> Plain
    end.
