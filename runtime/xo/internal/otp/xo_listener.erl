%% The process of a listening socket. It gives each connection to the acceptor that has waited longest.
-module(xo_listener).
-export([start/2]).

-include("xo_socket.hrl").

-define(COMMON, xo_socket_process).

%% There is no news of a descriptor becoming free.
-define(RETRY_AFTER, 50).

start(Key, #{active := Active} = Options) ->
    %% `active` is only for the connections, so a count of 0 is not to be announced here.
    Loop = fun(Socket) -> loop(Socket#socket{active = Active}, timeout) end,
    ?COMMON:start(Key, self(), #transport{}, Options#{active := false}, Loop).

%% The obstacle is what an acceptor is told when its time is up.
loop(Socket, Obstacle) ->
    receive
        {xo_ready, _} -> serve(Socket#socket{is_drained = false});
        xo_active_once -> loop(Socket#socket{active = once}, Obstacle);
        {xo_port, {Pid, Reference}, {accept, Timeout}} ->
            IsDrained = Socket#socket.is_drained andalso Timeout =/= 0,
            serve(Socket#socket{waiters = Socket#socket.waiters ++ [{Pid, Reference, accept}], is_drained = IsDrained});
        {xo_port, From, close} -> ?COMMON:stop(From, Socket);
        {xo_port, From, Request} ->
            {Answer, Next} = ?COMMON:handle(Request, From, Socket),
            ?COMMON:answer(From, Answer),
            loop(Next, Obstacle);
        {xo_cancel, Reference} -> serve(?COMMON:cancel(Reference, Obstacle, Socket));
        {'EXIT', Pid, Reason} when Pid =:= Socket#socket.owner; Reason =/= normal -> ok;
        _ -> loop(Socket, Obstacle)
    after case Obstacle of timeout -> infinity; _ -> ?RETRY_AFTER end -> serve(Socket)
    end.

serve(#socket{is_drained = true} = Socket) -> loop(Socket, timeout);
serve(#socket{waiters = Waiters} = Socket) -> accept(Socket#socket{waiters = ?COMMON:first_waiter(Waiters)}).

accept(#socket{waiters = []} = Socket) -> loop(Socket, timeout);
accept(#socket{key = Key, waiters = [{Pid, _, _} = Waiter | Rest], options = Options, active = Active} = Socket) ->
    case xo_socket:explain(?SOCKETS:accept_or_subscribe(Key)) of
        {ok, Connection} ->
            Port = xo_stream_socket:start(Connection, Pid, inherited(Active, Options)),
            ?COMMON:answer(Waiter, {ok, Port}),
            serve(Socket#socket{waiters = Rest});
        {error, timeout} -> loop(Socket#socket{is_drained = true}, timeout);
        %% A server that was told at once would fail, or spin, for a shortage that passes.
        {error, Reason} when Reason =:= emfile; Reason =:= enfile; Reason =:= enobufs; Reason =:= enomem ->
            loop(Socket, Reason);
        Failure ->
            ?COMMON:answer(Waiter, Failure),
            serve(Socket#socket{waiters = Rest})
    end.

%% Passive connections all share one map.
inherited(false, Options) -> Options;
inherited(Active, Options) -> Options#{active := Active}.
