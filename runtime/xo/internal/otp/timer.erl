%% Sleeping, measuring time, and doing things later. A timer that does more than send once is a process.
-module(timer).
-export([start/0, sleep/1, tc/1, tc/2, tc/3, tc/4, now_diff/2, seconds/1, minutes/1, hours/1, hms/3, send_after/2,
         send_after/3, send_interval/2, send_interval/3, exit_after/2, exit_after/3, kill_after/1, kill_after/2,
         apply_after/2, apply_after/3, apply_after/4, apply_interval/2, apply_interval/3, apply_interval/4,
         apply_repeatedly/2, apply_repeatedly/3, apply_repeatedly/4, cancel/1]).

-define(IS_TIME(Time), (is_integer(Time) andalso Time >= 0)).

start() -> ok.

sleep(Time) when ?IS_TIME(Time) -> xo@internal@erlang@timer:sleep(Time), ok;
sleep(Time) -> receive after Time -> ok end.

tc(Fun) -> tc(Fun, microsecond).

tc(Fun, Unit) when not is_list(Unit) ->
    Start = erlang:monotonic_time(),
    Value = Fun(),
    {erlang:convert_time_unit(erlang:monotonic_time() - Start, native, Unit), Value};
tc(Fun, Arguments) -> tc(Fun, Arguments, microsecond).

tc(Fun, Arguments, Unit) when is_function(Fun) -> tc(fun() -> apply(Fun, Arguments) end, Unit);
tc(Module, Name, Arguments) -> tc(Module, Name, Arguments, microsecond).

tc(Module, Name, Arguments, Unit) -> tc(fun() -> apply(Module, Name, Arguments) end, Unit).

now_diff({Mega2, Seconds2, Micro2}, {Mega1, Seconds1, Micro1}) ->
    ((Mega2 - Mega1) * 1000000 + Seconds2 - Seconds1) * 1000000 + Micro2 - Micro1.

seconds(Count) -> 1000 * Count.

minutes(Count) -> 60000 * Count.

hours(Count) -> 3600000 * Count.

hms(Hours, Minutes, Seconds) -> hours(Hours) + minutes(Minutes) + seconds(Seconds).

%% Once

send_after(Time, Message) -> send_after(Time, self(), Message).

send_after(0, To, Message) when is_pid(To) -> To ! Message, {ok, {send_local, make_ref()}};
send_after(Time, To, Message) when ?IS_TIME(Time), is_pid(To) orelse is_atom(To) ->
    {ok, {send_local, erlang:send_after(Time, To, Message)}};
send_after(Time, {Name, Node}, Message) when Node =:= node() -> send_after(Time, Name, Message);
send_after(_, _, _) -> {error, badarg}.

exit_after(Time, Reason) -> exit_after(Time, self(), Reason).

exit_after(Time, Target, Reason) ->
    apply_after(Time, fun() ->
        Pid = if is_atom(Target) -> whereis(Target); true -> Target end,
        is_pid(Pid) andalso exit(Pid, Reason)
    end).

kill_after(Time) -> exit_after(Time, kill).

kill_after(Time, Target) -> exit_after(Time, Target, kill).

apply_after(Time, Fun) when ?IS_TIME(Time), is_function(Fun, 0) ->
    {ok, {once, spawn(fun() -> receive {?MODULE, cancel} -> ok after Time -> spawn(Fun) end end)}};
apply_after(_, _) -> {error, badarg}.

apply_after(Time, Fun, Arguments) -> apply_after(Time, call(Fun, Arguments)).

apply_after(Time, Module, Name, Arguments) -> apply_after(Time, call(Module, Name, Arguments)).

call(Fun, Arguments) when is_function(Fun, length(Arguments)) -> fun() -> apply(Fun, Arguments) end;
call(_, _) -> invalid.

call(Module, Name, Arguments) when is_atom(Module), is_atom(Name), is_list(Arguments) ->
    fun() -> apply(Module, Name, Arguments) end;
call(_, _, _) -> invalid.

%% Again and again

send_interval(Time, Message) -> send_interval(Time, self(), Message).

send_interval(Time, To, Message) when is_atom(To) -> send_interval(Time, {To, node()}, Message);
send_interval(Time, To, Message) when is_pid(To); tuple_size(To) =:= 2 ->
    repeat(Time, To, fun() -> To ! Message end, fun(Send) -> Send() end);
send_interval(_, _, _) -> {error, badarg}.

apply_interval(Time, Fun) -> repeat(Time, self(), Fun, fun erlang:spawn/1).

apply_interval(Time, Fun, Arguments) -> apply_interval(Time, call(Fun, Arguments)).

apply_interval(Time, Module, Name, Arguments) -> apply_interval(Time, call(Module, Name, Arguments)).

apply_repeatedly(Time, Fun) -> repeat(Time, self(), Fun, fun run_to_end/1).

apply_repeatedly(Time, Fun, Arguments) -> apply_repeatedly(Time, call(Fun, Arguments)).

apply_repeatedly(Time, Module, Name, Arguments) -> apply_repeatedly(Time, call(Module, Name, Arguments)).

run_to_end(Fun) ->
    {_, Monitor} = spawn_monitor(Fun),
    receive {'DOWN', Monitor, _, _, _} -> ok end.

%% It ends with its owner.
repeat(Time, Owner, Fun, Run) when ?IS_TIME(Time), is_function(Fun, 0) ->
    First = clock() + Time,
    {ok, {interval, spawn(fun() -> monitor(process, Owner), tick(First, Time, fun() -> Run(Fun) end) end)}};
repeat(_, _, _, _) -> {error, badarg}.

tick(Due, Period, Action) ->
    receive
        {?MODULE, cancel} -> ok;
        {'DOWN', _, _, _, _} -> ok
    after max(0, Due - clock()) ->
        Action(),
        tick(Due + Period, Period, Action)
    end.

clock() -> erlang:monotonic_time(millisecond).

cancel({send_local, Timer}) when is_reference(Timer) -> erlang:cancel_timer(Timer), {ok, cancel};
cancel({Kind, Pid}) when is_pid(Pid), Kind =:= once orelse Kind =:= interval -> Pid ! {?MODULE, cancel}, {ok, cancel};
cancel(_) -> {error, badarg}.
