%% Inspecting, suspending and debugging OTP's processes.
%% Gleam's actors answer get_state, get_status, suspend and resume.
-module(sys).
-export([get_state/1, get_state/2, get_status/1, get_status/2, suspend/1, suspend/2, resume/1, resume/2,
         replace_state/2, replace_state/3, terminate/2, terminate/3, change_code/4, change_code/5, log/2, log/3,
         statistics/2, statistics/3, trace/2, trace/3, no_debug/1, no_debug/2, install/2, install/3, remove/2, remove/3,
         debug_options/1, handle_debug/4, get_debug/3, get_log/1, print_log/1, handle_system_msg/6]).

-include("xo_server.hrl").

-define(PATIENCE, 5000).

ask(Process, Request, Timeout, Call) ->
    Send = fun(Pid, Id) when is_atom(Request) -> xo@internal@term@processes:send_system(Pid, Request, Id);
              (Pid, Id) -> Pid ! {system, {self(), [alias | Id]}, Request}
           end,
    case xo_behaviour:call(Process, Send, Timeout) of
        {ok, Reply} -> Reply;
        {error, Reason} ->
            exit({Reason, {sys, element(1, Call), element(2, Call) ++ [Timeout || Timeout =/= ?PATIENCE]}})
    end.

get_state(Process) -> get_state(Process, ?PATIENCE).

get_state(Process, Timeout) -> state(ask(Process, get_state, Timeout, {get_state, [Process]})).

state({ok, State}) -> State;
state({error, Reason}) -> error(Reason).

get_status(Process) -> get_status(Process, ?PATIENCE).

get_status(Process, Timeout) ->
    case ask(Process, get_status, Timeout, {get_status, [Process]}) of
        {status, Pid, Mode, State} when is_atom(Mode) ->
            {status, Pid, {module, gleam@otp@actor}, [[], Mode, Pid, [], [{data, [{"State", State}]}]]};
        Status -> Status
    end.

suspend(Process) -> suspend(Process, ?PATIENCE).

suspend(Process, Timeout) -> ask(Process, suspend, Timeout, {suspend, [Process]}), ok.

resume(Process) -> resume(Process, ?PATIENCE).

resume(Process, Timeout) -> ask(Process, resume, Timeout, {resume, [Process]}), ok.

replace_state(Process, Fun) -> replace_state(Process, Fun, ?PATIENCE).

replace_state(Process, Fun, Timeout) ->
    state(ask(Process, {replace_state, Fun}, Timeout, {replace_state, [Process, Fun]})).

terminate(Process, Reason) -> terminate(Process, Reason, ?PATIENCE).

terminate(Process, Reason, Timeout) -> ask(Process, {terminate, Reason}, Timeout, {terminate, [Process, Reason]}).

change_code(Process, Module, Version, Extra) -> change_code(Process, Module, Version, Extra, ?PATIENCE).

change_code(Process, Module, Version, Extra, Timeout) ->
    ask(Process, {change_code, Module, Version, Extra}, Timeout, {change_code, [Process, Module, Version, Extra]}).

handle_system_msg(Request, From, Parent, Module, Debug, Data) ->
    Has = fun(Name, Arity) -> erlang:function_exported(Module, Name, Arity) end,
    Hooks = #hooks{
        module = Module,
        continue = fun(Owner, Options, Latest) -> Module:system_continue(Owner, Options, Latest) end,
        terminate = fun(Reason, Owner, Options, Latest) -> Module:system_terminate(Reason, Owner, Options, Latest) end,
        get_state = fun(Latest) ->
            case Has(system_get_state, 1) of true -> Module:system_get_state(Latest); false -> {ok, Latest} end
        end,
        replace_state = fun(Replace, Latest) ->
            case Has(system_replace_state, 2) of
                true -> Module:system_replace_state(Replace, Latest);
                false -> New = Replace(Latest), {ok, New, New}
            end
        end,
        code_change = fun(Latest, Changed, Version, Extra) ->
            Module:system_code_change(Latest, Changed, Version, Extra)
        end,
        status = fun(Mode, Owner, Options, Latest) ->
            case Has(format_status, 2) of
                true -> Module:format_status(normal, [get(), Mode, Owner, Options, Latest]);
                false -> Latest
            end
        end},
    xo_system:handle(Request, From, Parent, Hooks, Debug, Data).

%% Debugging. A process's options are a list of {Key, Value}, and a request to change them is a fun.

log(Process, Flag) -> log(Process, Flag, ?PATIENCE).

log(Process, Flag, Timeout) -> debug(Process, log, Flag, Timeout).

statistics(Process, Flag) -> statistics(Process, Flag, ?PATIENCE).

statistics(Process, Flag, Timeout) -> debug(Process, statistics, Flag, Timeout).

trace(Process, Flag) -> trace(Process, Flag, ?PATIENCE).

trace(Process, Flag, Timeout) -> debug(Process, trace, Flag, Timeout).

no_debug(Process) -> no_debug(Process, ?PATIENCE).

no_debug(Process, Timeout) -> ask(Process, {debug, fun(_) -> {ok, []} end}, Timeout, {no_debug, [Process]}).

install(Process, Function) -> install(Process, Function, ?PATIENCE).

install(Process, Function, Timeout) -> debug(Process, install, Function, Timeout).

remove(Process, Id) -> remove(Process, Id, ?PATIENCE).

remove(Process, Id, Timeout) -> debug(Process, remove, Id, Timeout).

debug(Process, Kind, Argument, Timeout) ->
    ask(Process, {debug, fun(Debug) -> command(Kind, Argument, Debug) end}, Timeout, {Kind, [Process, Argument]}).

command(log, get, Debug) -> {{ok, get_log(Debug)}, Debug};
command(log, print, Debug) -> {print_log(Debug), Debug};
command(statistics, get, Debug) ->
    case get_debug(statistics, Debug, none) of
        none -> {{ok, no_statistics}, Debug};
        {Start, In, Out} ->
            {{ok, [{start_time, Start}, {current_time, erlang:localtime()}, {messages_in, In}, {messages_out, Out}]},
             Debug}
    end;
command(remove, Id, Debug) -> {ok, lists:keydelete({function, Id}, 1, Debug)};
command(install, Function, Debug) -> {ok, enable({install, Function}, Debug)};
command(Kind, false, Debug) -> {ok, lists:keydelete(Kind, 1, Debug)};
command(Kind, true, Debug) -> {ok, enable(Kind, Debug)};
command(log, {true, Count}, Debug) -> {ok, enable({log, Count}, Debug)};
command(_, _, Debug) -> {unknown_debug, Debug}.

debug_options(Options) -> lists:foldl(fun enable/2, [], Options).

enable(trace, Debug) -> add(trace, true, Debug);
enable(log, Debug) -> enable({log, 10}, Debug);
enable({log, Count}, Debug) ->
    {_, Events} = get_debug(log, Debug, {Count, []}),
    lists:keystore(log, 1, Debug, {log, {Count, lists:sublist(Events, Count)}});
enable(statistics, Debug) -> add(statistics, {erlang:localtime(), 0, 0}, Debug);
enable({install, {Fun, State}}, Debug) -> enable({install, {Fun, Fun, State}}, Debug);
enable({install, {Id, Fun, State}}, Debug) -> add({function, Id}, {Fun, State}, Debug);
enable({log_to_file, _} = Option, _) -> error({unsupported, Option});
enable(_, Debug) -> Debug.

add(Key, Value, Debug) -> [{Key, Value} || not lists:keymember(Key, 1, Debug)] ++ Debug.

get_debug(Key, Debug, Default) ->
    case lists:keyfind(Key, 1, Debug) of
        {_, Value} -> Value;
        false -> Default
    end.

handle_debug(Debug, Print, Extra, Event) -> lists:flatmap(fun(Option) -> note(Option, Print, Extra, Event) end, Debug).

note({trace, _} = Option, Print, Extra, Event) -> Print(standard_io, Event, Extra), [Option];
note({log, {Count, Events}}, Print, Extra, Event) ->
    [{log, {Count, lists:sublist([{Event, Extra, Print} | Events], Count)}}];
note({statistics, {Start, In, Out}}, _, _, Event) when element(1, Event) =:= in -> [{statistics, {Start, In + 1, Out}}];
note({statistics, {Start, In, Out}}, _, _, Event) when element(1, Event) =:= out ->
    [{statistics, {Start, In, Out + 1}}];
note({{function, _} = Key, {Fun, State}}, _, Extra, Event) ->
    [{Key, {Fun, Next}} || Next <- [try Fun(State, Event, Extra) catch _:_ -> done end], Next =/= done];
note(Option, _, _, _) -> [Option].

logged(Debug) -> lists:reverse(element(2, get_debug(log, Debug, {0, []}))).

get_log(Debug) -> [Event || {Event, _, _} <- logged(Debug)].

print_log(Debug) -> lists:foreach(fun({Event, Extra, Print}) -> Print(standard_io, Event, Extra) end, logged(Debug)).
