%% The arguments and options of the functions in erlang_processes.hrl.
-module(xo_processes).
-export([allow_only/2, here/1, body/1, call/3, spawn_with/2, monitor_with/3, set_timer/4, delay/2, tell_of_timer/4,
         set_hint/2, fact/2]).

-define(PROCESSES, xo@internal@term@processes).
-define(MONITORS, xo@internal@term@monitors).

allow_only(_, []) -> ok;
allow_only(_, [priority | _]) -> error({unsupported, priority});
allow_only(Allowed, [Option | Rest]) -> lists:member(Option, Allowed) orelse error(badarg), allow_only(Allowed, Rest);
allow_only(_, _) -> error(badarg).

here(Node) when Node =:= node() -> ok;
here(Node) when is_atom(Node) -> error({unsupported, Node});
here(_) -> error(badarg).

%% Spawning and monitors

body(Fun) when is_function(Fun) -> fun() -> ?PROCESSES:run(fun() -> Fun() end) end;
body(_) -> error(badarg).

call(Module, Name, Arguments) when is_atom(Module), is_atom(Name), length(Arguments) >= 0 ->
    fun() -> apply(Module, Name, Arguments) end;
call(_, _, _) -> error(badarg).

spawn_with(Body, Options) when length(Options) >= 0 ->
    case lists:foldl(fun spawn_option/2, {false, none}, Options) of
        {IsLinked, none} -> ?PROCESSES:spawn(Body, IsLinked);
        {IsLinked, []} -> ?MONITORS:spawn(Body, IsLinked);
        {IsLinked, MonitorOptions} ->
            {Tag, Alias} = monitor_options(MonitorOptions, 'DOWN', none),
            ?MONITORS:spawn_as(Body, IsLinked, Tag, Alias)
    end;
spawn_with(_, _) -> error(badarg).

spawn_option(link, {_, Monitor}) -> {true, Monitor};
spawn_option({link, Options}, {_, Monitor}) -> allow_only([], Options), {true, Monitor};
spawn_option(monitor, {IsLinked, _}) -> {IsLinked, []};
spawn_option({monitor, Options}, {IsLinked, _}) when is_list(Options) -> {IsLinked, Options};
spawn_option({Flag, Value}, Chosen) -> check_hint(Flag, Value), Chosen;
spawn_option(_, _) -> error(badarg).

monitor_with(Type, Item, Options) ->
    {Tag, Alias} = monitor_options(Options, 'DOWN', none),
    {Target, Shown} = monitored(Type, Item),
    ?MONITORS:monitor_as(Target, Type, Shown, Tag, Alias).

monitor_options([], Tag, Alias) -> {Tag, Alias};
monitor_options([{tag, Tag} | Rest], _, Alias) -> monitor_options(Rest, Tag, Alias);
monitor_options([{alias, Ending} | Rest], Tag, _) when Ending =/= reply -> monitor_options(Rest, Tag, {some, Ending});
monitor_options([priority | _], _, _) -> error({unsupported, priority});
monitor_options(_, _, _) -> error(badarg).

monitored(process, Pid) when is_pid(Pid) -> {{some, Pid}, Pid};
monitored(port, Port) when is_port(Port) -> {{some, Port}, Port};
monitored(Type, Name) when is_atom(Name) -> monitored(Type, {Name, node()});
monitored(Type, {Name, Node} = Item) when Node =:= node() ->
    case whereis(Name) of
        Found when is_pid(Found), Type =:= process; is_port(Found), Type =:= port -> {{some, Found}, Item};
        _ -> {none, Item}
    end;
monitored(_, _) -> error(badarg).

%% Timers

set_timer(Time, Destination, Message, IsWrapped) when Time >= 0, is_pid(Destination) orelse is_atom(Destination) ->
    xo@internal@term@process_timers:set(Time, Destination, Message, IsWrapped);
set_timer(_, _, _, _) -> error(badarg).

delay(Time, Options) ->
    allow_only([{abs, true}, {abs, false}], Options),
    case lists:last([{abs, false} | Options]) of
        {abs, true} when is_integer(Time) -> max(0, Time - erlang:monotonic_time(millisecond));
        _ -> Time
    end.

tell_of_timer(Tag, Timer, Left, Options) ->
    case #{Key => Value || {Key, Value} <- Options} of
        #{info := false} -> ok;
        #{async := true} -> self() ! {Tag, Timer, Left}, ok;
        _ -> Left
    end.

%% Hints on scheduling and memory change no result, so they are only remembered.

set_hint(Flag, Value) ->
    check_hint(Flag, Value),
    {ok, Hints} = xo@internal@term@process_facts:look(self(), hints),
    xo@internal@term@process_facts:set_hints(Hints#{Flag => Value}),
    hint(Flag, Hints).

hint(Flag, Hints) ->
    Defaults = #{priority => normal, message_queue_data => on_heap, min_heap_size => 233, min_bin_vheap_size => 46422,
                 fullsweep_after => 65535, sensitive => false, async_dist => false},
    case Hints of
        #{Flag := Value} -> Value;
        _ -> map_get(Flag, Defaults)
    end.

check_hint(priority, Level) -> allow_only([low, normal, high, max], [Level]);
check_hint(message_queue_data, Place) -> allow_only([on_heap, off_heap], [Place]);
check_hint(Flag, Truth) when Flag =:= sensitive; Flag =:= async_dist -> allow_only([true, false], [Truth]);
check_hint(Flag, Size) when Flag =:= min_heap_size; Flag =:= min_bin_vheap_size; Flag =:= fullsweep_after ->
    is_integer(Size) andalso Size >= 0 orelse error(badarg);
check_hint(Flag, _) when Flag =:= max_heap_size; Flag =:= error_handler; Flag =:= save_calls ->
    error({unsupported, Flag});
check_hint(_, _) -> error(badarg).

%% process_info

fact(Pid, Item) ->
    {Source, Read} = source(Item),
    case xo@internal@term@process_facts:look(Pid, Source) of
        {ok, Value} -> {Item, Read(Value)};
        {error, nil} -> undefined
    end.

source({dictionary, Key}) ->
    {dictionary, fun(Entries) -> hd([Value || {Found, Value} <- Entries, Found =:= Key] ++ [undefined]) end};
source(label) -> source({dictionary, '$process_label'});
source(group_leader) -> {group_leader, fun xo_leader:or_console/1};
source(current_stacktrace) -> {status, fun(_) -> [] end};
source(Flag) when Flag =:= priority; Flag =:= message_queue_data; Flag =:= min_heap_size; Flag =:= min_bin_vheap_size;
                  Flag =:= fullsweep_after; Flag =:= async_dist ->
    {hints, fun(Hints) -> hint(Flag, Hints) end};
source(Item) ->
    Known = [registered_name, status, message_queue_len, messages, links, monitors, monitored_by, dictionary,
             trap_exit],
    Lacking = [backtrace, binary, catchlevel, current_function, current_location, error_handler, garbage_collection,
               garbage_collection_info, heap_size, initial_call, last_calls, max_heap_size, memory, parent,
               priority_messages, reductions, sequential_trace_token, stack_size, suspending, total_heap_size, trace],
    lists:member(Item, Lacking) andalso error({unsupported, Item}),
    allow_only(Known, [Item]),
    {Item, fun(Value) -> Value end}.
