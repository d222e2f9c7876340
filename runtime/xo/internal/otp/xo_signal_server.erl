%% erl_signal_server, which starts when it is first named, and the processes that tell it of signals.
-module(xo_signal_server).
-export([whereis/0, set_signal/2]).

-include("xo_server.hrl").

-define(SIGNALS, xo@internal@devices@signals).

whereis() ->
    case erlang:whereis(erl_signal_server) of
        undefined -> start();
        Server -> Server
    end.

start() ->
    case xo_event_manager:start(plain, {local, erl_signal_server}, []) of
        {ok, Server} ->
            xo_event_manager:ask(Server, {add, usual_handler(), none}, infinity),
            [set_signal(Signal, handle) || Signal <- [sigterm, sigquit, sigusr1]],
            Server;
        {error, {already_started, Server}} -> Server
    end.

usual_handler() ->
    #handler{name = erl_signal_handler,
             init = fun() -> {ok, []} end,
             event = fun(Signal, State) -> react(Signal), {ok, State} end,
             call = fun(_, State) -> {ok, ok, State} end,
             info = fun(_, State) -> {ok, State} end,
             terminate = fun(_, _) -> ok end,
             code_change = fun(_, State, _) -> {ok, State} end}.

react(sigterm) -> init:stop();
react(sigquit) -> halt(0);
react(sigusr1) -> halt(1);
react(_) -> ok.

set_signal(Signal, Action) when Action =:= handle; Action =:= ignore; Action =:= default ->
    Number = number(Signal),
    xo_signal_server:whereis(),
    case Action of
        handle -> start_relay(Signal, Number);
        ignore -> ?SIGNALS:ignore(Number), stop_relay(Signal);
        default -> ?SIGNALS:restore_default(Number), stop_relay(Signal)
    end;
set_signal(_, _) -> error(badarg).

number(Signal) ->
    case #{sighup => 1, sigquit => 3, sigabrt => 6, sigusr1 => 10, sigusr2 => 12, sigalrm => 14, sigterm => 15,
           sigchld => 17, sigcont => 18, sigtstp => 20, sigwinch => 28} of
        #{Signal := Number} -> Number;
        _ -> error(badarg)
    end.

%% A signal that is trapped already has a relay, or belongs to xo/signal.
start_relay(Signal, Number) ->
    case ?SIGNALS:trap(Number) of
        {done, Key, _} ->
            xo@internal@term@shared:put({?MODULE, Signal}, Key),
            xo@internal@devices:disown(Key),
            spawn(fun() -> relay(Signal, Key) end),
            ok;
        _ -> ok
    end.

stop_relay(Signal) ->
    xo@internal@devices:close(xo@internal@term@shared:get({?MODULE, Signal}, 0)),
    ok.

relay(Signal, Key) ->
    case ?SIGNALS:take_or_subscribe(Key) of
        {done, _, _} -> erl_signal_server ! {notify, Signal}, relay(Signal, Key);
        again -> receive {xo_ready, Key} -> relay(Signal, Key) end;
        _ -> ok
    end.
