%% The process of a connected stream, over any transport.
-module(xo_stream_socket).
-export([start/3]).

-include("xo_socket.hrl").

-define(COMMON, xo_socket_process).

%% How long the output of a closed socket may stall: until `close` returns, and until it is dropped.
-define(CLOSER_PATIENCE, 5000).
-define(LAST_PATIENCE, 180000).

-define(LONGEST_RECV, 67108864).

start(Key, Owner, Options) ->
    Transport = #transport{read = fun read_plain/1, write = fun write_plain/2, shutdown = fun shut_plain/2},
    ?COMMON:start(Key, Owner, Transport, Options, fun serve/1).

read_plain(Key) ->
    case ?SOCKETS:receive_or_subscribe(Key) of
        {done, _, <<>>} -> eof;
        {done, 1, Bytes} -> {drained, Bytes};
        {done, _, Bytes} -> {ok, Bytes};
        again -> again;
        {refused, Number, _} -> {error, xo_socket:reason(Number)}
    end.

write_plain(Key, Bytes) ->
    case ?SOCKETS:write_or_subscribe(Key, Bytes) of
        {done, Count, _} -> {ok, Count};
        again -> again;
        {refused, Number, _} -> {error, xo_socket:reason(Number)}
    end.

shut_plain(Key, How) -> xo_socket:explain(?SOCKETS:shutdown(Key, How)).

loop(Socket, Patience) ->
    receive
        {xo_ready, _} -> serve(flush(Socket#socket{is_drained = false}));
        xo_active_once -> serve(Socket#socket{active = once});
        {xo_port, From, Request} -> handle(Request, From, Socket);
        {xo_cancel, Reference} -> cancel(Reference, Socket);
        {'EXIT', Pid, Reason} when Pid =:= Socket#socket.owner; Reason =/= normal -> finish(none, Socket);
        _ -> loop(Socket, Patience)
    after Patience -> serve(Socket)
    end.

handle({send, Bytes}, From, #socket{options = Options} = Socket) ->
    send(xo_socket_packets:frame(Bytes, Options), From, Socket);
handle({send_unframed, Bytes}, From, Socket) -> send(Bytes, From, Socket);
handle({recv, Length}, From, #socket{options = #{packet := Packet}} = Socket) when Length > 0, Packet =/= 0 ->
    serve(?COMMON:wait(From, 0, Socket));
handle({recv, Length}, From, Socket) when Length > ?LONGEST_RECV -> reply(From, {error, enomem}, Socket);
handle({recv, Length}, From, Socket) -> serve(?COMMON:wait(From, Length, Socket));
handle(await_room, From, #socket{options = #{low_watermark := Size}} = Socket) -> await_output(From, Size, Socket);
handle(await_empty, From, Socket) -> await_output(From, 0, Socket);
handle({shutdown, How}, From, #socket{output = Output} = Socket) when How =:= read; Output =:= <<>> ->
    reply(From, shut(How, Socket), Socket#socket{is_drained = false});
handle({shutdown, How}, From, Socket) -> reply(From, ok, Socket#socket{writing = {ending, How}});
handle(lend, From, #socket{key = Key, input = Input, active = Active} = Socket) ->
    reply(From, {ok, Key, Input, Active}, Socket#socket{input = <<>>, active = false});
handle({unrecv, Bytes}, From, Socket) -> reply(From, ok, Socket#socket{input = join(Bytes, Socket#socket.input)});
handle(close, From, Socket) -> finish(From, Socket);
handle(Request, From, Socket) ->
    {Answer, Next} = ?COMMON:handle(Request, From, Socket),
    reply(From, Answer, Next).

reply(From, Answer, Socket) ->
    ?COMMON:answer(From, Answer),
    serve(Socket).

cancel(Reference, #socket{senders = Senders, options = Options} = Socket) ->
    case lists:keytake(Reference, 2, Senders) of
        false -> serve(?COMMON:cancel(Reference, timeout, Socket));
        {value, Sender, _} when map_get(send_timeout_close, Options) ->
            ?COMMON:answer(Sender, {error, timeout}),
            hang_up(closed, Socket#socket{output = <<>>, senders = [], options = Options#{exit_on_close := true}});
        {value, Sender, Others} -> reply(Sender, {error, timeout}, Socket#socket{senders = Others})
    end.

%% Input

serve(#socket{active = false, waiters = []} = Socket) -> loop(Socket, infinity);
serve(#socket{input = <<>>} = Socket) -> read(Socket);
serve(#socket{waiters = [_ | _] = Waiters} = Socket) ->
    case ?COMMON:first_waiter(Waiters) of
        [{_, _, Length}] -> take(Length, Socket);
        [] -> serve(Socket#socket{waiters = []})
    end;
serve(Socket) -> take(0, Socket).

take(Length, #socket{input = Input, options = Options, is_in_headers = IsInHeaders} = Socket) ->
    case xo_socket_packets:take(Input, Length, IsInHeaders, Options) of
        {ok, Packet, Rest} -> deliver(Packet, Socket#socket{input = unshared(Rest)});
        {more, _} -> read(Socket);
        {error, _} -> hang_up(emsgsize, Socket#socket{input = <<>>})
    end.

%% An idle socket is not to keep the buffer that its last bytes were in.
unshared(<<>>) -> <<>>;
unshared(Bytes) -> Bytes.

deliver(Packet, #socket{name = Name, transport = Transport} = Socket) when is_binary(Packet); is_list(Packet) ->
    pass_on(Packet, {Transport#transport.data, Name, Packet}, Socket);
deliver(Packet, #socket{name = Name, transport = #transport{http = Tag}} = Socket) ->
    IsInHeaders = xo_socket_packets:is_in_headers(Packet, Socket#socket.is_in_headers),
    pass_on(Packet, {Tag, Name, Packet}, Socket#socket{is_in_headers = IsInHeaders}).

pass_on(Packet, _, #socket{waiters = [Waiter]} = Socket) -> reply(Waiter, {ok, Packet}, Socket#socket{waiters = []});
pass_on(_, Message, Socket) ->
    ?COMMON:notify(Message, Socket),
    case ?COMMON:count_message(Socket) of
        #socket{active = false} = Next -> loop(Next, infinity);
        %% Requests come first, so that a fast peer cannot keep them out.
        Next -> loop(Next, 0)
    end.

read(#socket{is_drained = true} = Socket) -> loop(Socket, infinity);
read(#socket{key = Key, input = Input, transport = #transport{read = Read}} = Socket) ->
    case Read(Key) of
        {drained, Bytes} -> serve(Socket#socket{input = join(Input, Bytes), is_drained = true});
        {ok, Bytes} -> serve(Socket#socket{input = join(Input, Bytes)});
        again -> loop(Socket#socket{is_drained = true}, infinity);
        eof -> hang_up(closed, Socket);
        {error, Reason} -> hang_up(shown(Reason, Socket), Socket)
    end.

join(<<>>, Bytes) -> Bytes;
join(Earlier, Bytes) -> <<Earlier/binary, Bytes/binary>>.

shown(econnreset, #socket{options = #{show_econnreset := false}}) -> closed;
shown(epipe, _) -> closed;
shown(Reason, _) -> Reason.

hang_up(Reason, #socket{waiters = [], active = Active, name = Name, transport = Tags} = Socket) when Active =/= false ->
    Reason =:= closed orelse ?COMMON:notify({Tags#transport.error, Name, Reason}, Socket),
    ?COMMON:notify({Tags#transport.closed, Name}, Socket),
    after_input(Socket#socket{active = false});
hang_up(Reason, #socket{waiters = Waiters} = Socket) ->
    [?COMMON:answer(Waiter, {error, Reason}) || Waiter <- Waiters],
    after_input(Socket#socket{waiters = []}).

after_input(#socket{options = #{exit_on_close := true}} = Socket) ->
    ?COMMON:release(Socket),
    finish(none, Socket);
after_input(Socket) -> loop(Socket, infinity).

%% Output

%% As in OTP, a sender waits only if earlier output is still there.
send(_, From, #socket{writing = {error, _} = Failure} = Socket) -> reply(From, Failure, Socket);
send(_, From, #socket{writing = {ending, _}} = Socket) -> reply(From, {error, closed}, Socket);
send(too_large, From, Socket) -> reply(From, {error, emsgsize}, Socket);
send(Bytes, From, #socket{output = <<>>, sent = Sent} = Socket) ->
    Next = flush(Socket#socket{output = Bytes, sent = Sent + byte_size(Bytes)}),
    reply(From, verdict(Next), Next);
send(Bytes, From, #socket{output = Output, sent = Sent, options = Options} = Socket) ->
    Next = Socket#socket{output = join(Output, Bytes), sent = Sent + byte_size(Bytes)},
    case byte_size(Next#socket.output) < map_get(high_watermark, Options) of
        true -> reply(From, ok, Next);
        false -> reply(From, {busy, map_get(send_timeout, Options)}, Next)
    end.

verdict(#socket{writing = {error, _} = Failure}) -> Failure;
verdict(_) -> ok.

await_output({Pid, Reference}, Size, #socket{senders = Senders} = Socket) ->
    serve(wake_senders(Socket#socket{senders = Senders ++ [{Pid, Reference, Size}]})).

flush(#socket{output = <<>>, writing = {ending, How}} = Socket) ->
    shut(How, Socket),
    wake_senders(Socket#socket{writing = {error, closed}, is_drained = false});
flush(#socket{output = <<>>} = Socket) -> wake_senders(Socket);
flush(#socket{key = Key, output = Output, transport = #transport{write = Write}} = Socket) ->
    case Write(Key, Output) of
        {ok, Count} when Count =:= byte_size(Output) -> flush(Socket#socket{output = <<>>});
        {ok, Count} -> flush(Socket#socket{output = binary_part(Output, Count, byte_size(Output) - Count)});
        again -> wake_senders(Socket);
        {error, Reason} ->
            wake_senders(Socket#socket{output = <<>>, writing = {error, shown(Reason, Socket)}, is_drained = false})
    end.

wake_senders(#socket{senders = []} = Socket) -> Socket;
wake_senders(#socket{senders = Senders, output = Output} = Socket) ->
    {Done, Waiting} = lists:partition(fun({_, _, Size}) -> byte_size(Output) =< Size end, Senders),
    [?COMMON:answer(Sender, verdict(Socket)) || Sender <- Done],
    Socket#socket{senders = Waiting}.

shut(How, #socket{key = Key, transport = #transport{shutdown = Shutdown}}) -> Shutdown(Key, How).

%% Closing

finish(Closer, #socket{waiters = Waiters, senders = Senders, options = #{linger := Linger}} = Socket) ->
    [?COMMON:answer(Waiter, {error, closed}) || Waiter <- Waiters ++ Senders],
    Closing = Socket#socket{waiters = [], senders = []},
    case Linger of
        {true, 0} -> linger(Closer, Closing#socket{output = <<>>}, 0);
        {true, Seconds} -> linger(Closer, Closing, Seconds * 1000);
        _ -> linger(Closer, Closing, ?CLOSER_PATIENCE)
    end.

linger(none, #socket{output = <<>>}, _) -> ok;
linger(Closer, #socket{output = <<>>} = Socket, _) -> ?COMMON:stop(Closer, Socket);
linger(Closer, #socket{name = Name, transport = #transport{closed = Tag}} = Socket, Patience) ->
    receive
        {xo_ready, _} -> linger(Closer, flush(Socket), Patience);
        {xo_port, From, _} ->
            ?COMMON:answer(From, {error, closed}),
            linger(Closer, Socket, Patience);
        _ -> linger(Closer, Socket, Patience)
    after case Closer of none -> ?LAST_PATIENCE; _ -> Patience end ->
        Closer =/= none andalso begin
            ?COMMON:release(Socket),
            ?COMMON:answer(Closer, {ok, Name, Tag}),
            linger(none, Socket, Patience)
        end
    end.
