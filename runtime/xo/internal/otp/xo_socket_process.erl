%% What the processes of streams, listeners and datagram sockets have in common.
-module(xo_socket_process).
-export([start/5, answer/2, handle/3, wait/3, first_waiter/1, cancel/3, notify/2, count_message/1, release/1, stop/2]).

-include("xo_socket.hrl").

%% The port takes over the device. It is made by its owner, or by the listener on the owner's behalf.
start(Key, Owner, Transport, #{active := Active} = Options, Loop) ->
    Port = xo@internal@devices@ports:spawn(fun() ->
        xo@internal@term@processes:trap_exits(true),
        Socket = #socket{key = Key, owner = Owner, name = self(), transport = Transport, options = Options},
        xo@internal@term@processes:link(Owner) andalso Loop(set_active(Active, Socket#socket{active = false}))
    end),
    ?DEVICES:give(Key, Port) orelse ?DEVICES:close(Key),
    Port.

answer({Pid, Reference}, Answer) -> Pid ! {Reference, Answer};
answer({Pid, Reference, _}, Answer) -> Pid ! {Reference, Answer}.

%% Gives the answer and the new state.
handle(key, _, #socket{key = Key} = Socket) -> {{ok, Key}, Socket};
handle(transport, _, #socket{transport = Transport} = Socket) -> {{ok, Transport}, Socket};
handle({set_transport, Name, Transport}, _, Socket) ->
    {ok, Socket#socket{name = Name, transport = Transport, is_drained = false}};
handle({setopts, Changes}, _, Socket) -> set_options(Changes, Socket);
handle({getopts, Names}, _, #socket{key = Key, options = Options, active = Active} = Socket) ->
    {xo_socket_options:get(Key, Names, Options#{active := Active}), Socket};
handle({hold_for, Owner}, _, #socket{owner = Owner} = Socket) -> {ok, Socket};
handle({hold_for, _}, {Owner, _}, #socket{owner = Owner, name = Name, transport = Tags, active = Active} = Socket) ->
    {{held, Name, Tags, Active}, Socket#socket{active = false}};
handle({hold_for, _}, _, Socket) -> {{error, not_owner}, Socket};
handle({hand_over, Pid, Active}, _, Socket) ->
    case is_process_alive(Pid) of
        true ->
            release(Socket),
            adopt(Pid),
            {ok, Socket#socket{owner = Pid, active = Active}};
        false -> {{error, badarg}, Socket#socket{active = Active}}
    end;
handle({connect, Pid}, _, Socket) ->
    adopt(Pid),
    {ok, Socket#socket{owner = Pid}};
handle(info, _, #socket{owner = Owner, transport = #transport{data = Tag}, output = Output} = Socket) ->
    Name = case Tag of udp -> "udp_inet"; _ -> "tcp_inet" end,
    {[{name, Name}, {connected, Owner}, {input, 0}, {output, Socket#socket.sent}, {queue_size, byte_size(Output)}],
     Socket};
handle({command, _}, _, Socket) -> {badarg, Socket};
handle({accept, _}, _, Socket) -> {{error, einval}, Socket};
handle(_, _, Socket) -> {{error, enotconn}, Socket}.

adopt(Owner) -> xo@internal@term@processes:link(Owner) orelse (self() ! {'EXIT', Owner, noproc}).

set_options([], Socket) -> {ok, Socket};
set_options([{active, Count} | _], #socket{active = Old} = Socket) when Count + Old > 32767 ->
    {{error, einval}, Socket};
set_options([{active, Active} | Rest], Socket) -> set_options(Rest, set_active(Active, Socket));
set_options([{Name, Value} | Rest], #socket{key = Key, options = Options} = Socket) ->
    case xo_socket_options:set(Key, Name, Value) of
        ok when Name =:= packet ->
            set_options(Rest, Socket#socket{options = Options#{Name => Value}, is_in_headers = false});
        ok -> set_options(Rest, Socket#socket{options = Options#{Name => Value}});
        Failure -> {Failure, Socket}
    end.

set_active(Count, #socket{active = Old} = Socket) when is_integer(Count), is_integer(Old) ->
    set_count(Old + Count, Socket);
set_active(Count, Socket) when is_integer(Count) -> set_count(Count, Socket);
set_active(Active, Socket) -> Socket#socket{active = Active}.

set_count(Count, Socket) when Count > 0 -> Socket#socket{active = Count};
set_count(_, #socket{name = Name, transport = #transport{passive = Tag}} = Socket) ->
    notify({Tag, Name}, Socket),
    Socket#socket{active = false}.

notify(Message, #socket{owner = Owner}) -> Owner ! Message.

count_message(#socket{active = true} = Socket) -> Socket;
count_message(#socket{active = once} = Socket) -> Socket#socket{active = false};
count_message(#socket{active = Count} = Socket) -> set_count(Count - 1, Socket).

%% For recv. The device is asked afresh, because its news may not have been collected yet.
wait(From, _, #socket{active = Active} = Socket) when Active =/= false ->
    answer(From, {error, einval}),
    Socket;
wait({Pid, Reference} = From, Wish, Socket) ->
    case first_waiter(Socket#socket.waiters) of
        [] -> Socket#socket{waiters = [{Pid, Reference, Wish}], is_drained = false};
        _ ->
            answer(From, {error, ealready}),
            Socket
    end.

%% Drops those at the front that have ended, so that nothing is given to them.
first_waiter([{Pid, _, _} | Rest] = Waiters) ->
    case is_process_alive(Pid) of
        true -> Waiters;
        false -> first_waiter(Rest)
    end;
first_waiter([]) -> [].

cancel(Reference, Reason, #socket{waiters = Waiters} = Socket) ->
    [answer(Waiter, {error, Reason}) || {_, Found, _} = Waiter <- Waiters, Found =:= Reference],
    Socket#socket{waiters = [Waiter || {_, Found, _} = Waiter <- Waiters, Found =/= Reference]}.

%% The owner then hears nothing of the port's end.
release(#socket{owner = Owner}) -> unlink(Owner).

%% The device is closed before the answer, so that its address is free by then.
stop(From, #socket{key = Key, name = Name, transport = #transport{closed = Tag}} = Socket) ->
    ?DEVICES:close(Key),
    element(1, From) =:= Socket#socket.owner andalso release(Socket),
    answer(From, {ok, Name, Tag}).
