%% Asks a socket's process, of any kind, to do something. These run in the caller.
-module(xo_socket).
-export([call/2, call/3, send/2, send_unframed/2, recv/3, shutdown/2, close/1, controlling_process/2]).
-export([setopts/2, getopts/2, endpoint/2, key/1, transport/1, lend/1, set_transport/3]).
-export([bytes_of/1, explain/1, reason/1, milliseconds/1]).

-include("xo_socket.hrl").

call(Port, Request) -> call(Port, Request, infinity).

%% When the time is up it is still the socket that answers, so that nothing is lost between the two.
call(Port, Request, Timeout) when is_port(Port) ->
    xo@internal@term@processes:with_new_mail(fun() ->
        Reference = xo@internal@term@monitors:monitor(Port),
        tell(Port, {xo_port, {self(), Reference}, Request}),
        await(Port, Reference, Timeout)
    end).

await(Port, Reference, Timeout) ->
    receive
        {Reference, Answer} ->
            demonitor(Reference, [flush]),
            Answer;
        {'DOWN', Reference, _, _, _} -> {error, closed}
    after Timeout ->
        tell(Port, {xo_cancel, Reference}),
        await(Port, Reference, infinity)
    end.

tell(Port, Message) -> xo@internal@term@processes:send(Port, Message).

send(Port, Data) ->
    maybe
        {ok, Bytes} ?= bytes_of(Data),
        offer(Port, {send, Bytes})
    end.

send_unframed(Port, Bytes) -> offer(Port, {send_unframed, Bytes}).

offer(Port, Request) ->
    maybe
        {busy, Timeout} ?= call(Port, Request),
        call(Port, await_room, Timeout)
    end.

bytes_of(Data) -> try {ok, iolist_to_binary(Data)} catch error:badarg -> {error, einval} end.

recv(Port, Length, Timeout) when is_integer(Length), Length >= 0 ->
    milliseconds(Timeout),
    call(Port, {recv, Length}, Timeout);
recv(_, _, _) -> {error, einval}.

shutdown(Port, How) when How =:= read; How =:= write; How =:= read_write -> call(Port, {shutdown, How}).

close(Port) ->
    case call(Port, close) of
        {ok, Name, Tag} -> receive {Tag, Name} -> ok after 0 -> ok end;
        {error, closed} -> receive {tcp_closed, Port} -> ok after 0 -> ok end
    end.

controlling_process(Port, Pid) when is_pid(Pid) ->
    case call(Port, {hold_for, Pid}) of
        {held, Name, Transport, Active} ->
            forward(Name, Transport, Pid),
            call(Port, {hand_over, Pid, Active});
        Answer -> Answer
    end.

forward(Name, #transport{data = Data, http = Http, closed = Closed, error = Error, passive = Passive} = Tags, Pid) ->
    receive
        Message when element(2, Message) =:= Name,
                     element(1, Message) =:= Data orelse element(1, Message) =:= Http orelse
                     element(1, Message) =:= Closed orelse element(1, Message) =:= Error orelse
                     element(1, Message) =:= Passive ->
            Pid ! Message,
            forward(Name, Tags, Pid)
    after 0 -> ok
    end.

%% A server does this for each request, and it cannot fail, so it needs no answer.
setopts(Port, [{active, once}]) when is_port(Port) ->
    tell(Port, xo_active_once),
    case xo@internal@term@processes:is_alive(Port) of
        true -> ok;
        false -> {error, einval}
    end;
setopts(Port, Options) ->
    maybe
        {ok, Changes} ?= xo_socket_options:read(Options),
        inquire(Port, {setopts, Changes})
    end.

getopts(Port, Names) when length(Names) >= 0 -> inquire(Port, {getopts, Names});
getopts(_, _) -> {error, einval}.

inquire(Port, Request) ->
    case call(Port, Request) of
        {error, closed} -> {error, einval};
        Answer -> Answer
    end.

endpoint(Port, Side) ->
    maybe
        {ok, Key} ?= inquire(Port, key),
        {ok, Endpoint} ?= explain(?SOCKETS:endpoint(Key, Side =:= peer)),
        {ok, xo_endpoint:to_term(Endpoint)}
    end.

key(Port) -> call(Port, key).

transport(Port) -> call(Port, transport).

%% Makes a stream passive, once its output has gone, and gives {ok, Key, Unread, Active}.
lend(Port) ->
    maybe
        ok ?= call(Port, await_empty),
        call(Port, lend)
    end.

set_transport(Port, Name, #transport{} = Transport) -> call(Port, {set_transport, Name, Transport}).

explain({ok, nil}) -> ok;
explain({error, Number}) -> {error, reason(Number)};
explain(Success) -> Success.

reason(Number) -> xo@internal@term@network:reason(Number).

milliseconds(infinity) -> -1;
milliseconds(Timeout) when is_integer(Timeout), Timeout >= 0 -> Timeout;
milliseconds(_) -> exit(badarg).
