%% The process of a port from open_port/2. It has a reader and a writer, which do all the waiting.
-module(xo_stream_port).
-export([start/3, exit_status/1]).

-define(COMMANDS, xo@internal@devices@commands).
-define(DEVICES, xo@internal@devices).
-define(PROCESSES, xo@internal@term@processes).
-define(INPUT, xo@internal@system@input).

%% While so many bytes are unwritten, the next command waits.
-define(BUSY, 8192).

-record(port, {settings, owner, writer, unframed = <<>>, input = 0, output = 0, unwritten = 0}).

%% Source is none, {console, 0}, {pipe, Key, Ending} or {ended, Status}.
%% Sink is none, {console, Descriptor}, {pipe, Key} or nowhere.
start(Settings, Source, Sink) ->
    Owner = self(),
    Port = xo@internal@devices@ports:spawn(fun() -> begin_port(Settings, Owner, Source, Sink) end),
    xo_port:call(Port, open),
    Port.

%% The port owns the devices before it answers, so they do not close with a caller that has given it away.
begin_port(#{exit_status := WantsStatus} = Settings, Owner, Source, Sink) ->
    process_flag(trap_exit, true),
    link(Owner),
    Port = self(),
    Writer = spawn(fun() -> begin_writing(Port, Sink, fun() -> read_each(Port, Source, WantsStatus) end) end),
    [?DEVICES:give(Key, Port) || {pipe, Pipe, Ending} <- [Source], Key <- [Pipe, Ending]],
    [?DEVICES:give(Key, Writer) || {pipe, Key} <- [Sink]],
    serve(#port{settings = Settings, owner = Owner, writer = Writer}).

serve(#port{owner = Owner} = State) ->
    receive
        {xo_port, From, Request} -> serve(answer(Request, From, State));
        {written, Size} -> serve(State#port{unwritten = State#port.unwritten - Size});
        {Owner, {command, Data}} -> serve(signalled_command(Data, State));
        {Owner, {connect, Pid}} when is_pid(Pid) -> tell(connected, State), serve(State#port{owner = Pid});
        {Owner, close} -> tell(closed, State);
        {'EXIT', Other, normal} when Other =/= Owner -> serve(State);
        {'EXIT', _, Reason} -> ?PROCESSES:leave(Reason);
        _ -> serve(refuse(State))
    end.

signalled_command(Data, State) ->
    try iolist_to_binary(Data) of
        Bytes -> command(Bytes, none, State)
    catch error:badarg -> refuse(State)
    end.

refuse(State) -> exit(State#port.owner, badsig), State.

answer(close, _, _) -> ?PROCESSES:leave(normal);
answer({command, Bytes}, From, State) -> command(Bytes, From, State);
answer(info, From, #port{settings = #{name := Name, os_pid := Id}, unwritten = Unwritten} = State) ->
    xo_port:reply(From, [{name, Name}, {connected, State#port.owner}, {input, State#port.input}, {os_pid, Id},
                         {output, State#port.output}, {queue_size, Unwritten}, {busy, Unwritten >= ?BUSY}]),
    State;
answer(Request, From, State) ->
    Next = act(Request, State),
    xo_port:reply(From, ok),
    Next.

act(open, State) -> State;
act({connect, Pid}, State) -> link(Pid), State#port{owner = Pid};
act({read, Bytes}, #port{settings = #{framing := Framing}, unframed = Earlier} = State) ->
    {Frames, Rest} = frames(Framing, <<Earlier/binary, Bytes/binary>>, byte_size(Earlier), []),
    lists:foldl(fun deliver/2, State#port{unframed = Rest}, Frames);
act({ended, Status}, #port{settings = Settings, unframed = Rest} = State) ->
    Status =:= none orelse tell({exit_status, Status}, State),
    Next = case Settings of
        #{framing := {line, _}} when Rest =/= <<>> -> deliver({noeol, Rest}, State);
        _ -> State
    end,
    map_get(eof, Settings) orelse ?PROCESSES:leave(normal),
    tell(eof, Next),
    Next#port{unframed = <<>>}.

tell(News, #port{owner = Owner}) -> Owner ! {self(), News}.

deliver({Ending, Bytes}, State) -> tell({data, {Ending, data(Bytes, State)}}, State), count_input(Bytes, State);
deliver(Bytes, State) -> tell({data, data(Bytes, State)}, State), count_input(Bytes, State).

data(Bytes, #port{settings = #{form := binary}}) -> Bytes;
data(Bytes, _) -> binary_to_list(Bytes).

count_input(Bytes, State) -> State#port{input = State#port.input + byte_size(Bytes)}.

%% The first Searched bytes have no line feed.
frames(stream, Bytes, _, _) -> {[Bytes], <<>>};
frames(Framing, Bytes, Searched, Found) ->
    case frame(Framing, Bytes, Searched) of
        {Frame, Rest} -> frames(Framing, Rest, 0, [Frame | Found]);
        more -> {lists:reverse(Found), Bytes}
    end.

frame({packet, Width}, Bytes, _) ->
    case Bytes of
        <<Size:Width/unit:8, Body:Size/binary, Rest/binary>> -> {Body, Rest};
        _ -> more
    end;
frame({line, Limit}, Bytes, Searched) ->
    Scope = {Searched, min(byte_size(Bytes), Limit + 2) - Searched},
    case {binary:match(Bytes, <<"\n">>, [{scope, Scope}]), Bytes} of
        {{At, _}, _} when At > 0, binary_part(Bytes, At - 1, 1) =:= <<"\r">> -> line(Bytes, At - 1, 2);
        {{At, _}, _} when At =< Limit -> line(Bytes, At, 1);
        {_, <<_:Limit/binary, "\r">>} -> more;
        {_, <<Part:Limit/binary, Rest/binary>>} when Rest =/= <<>> -> {{noeol, Part}, Rest};
        _ -> more
    end.

line(Bytes, Size, EndingSize) ->
    <<Line:Size/binary, _:EndingSize/binary, Rest/binary>> = Bytes,
    {{eol, Line}, Rest}.

%% The writer gets its turn before the caller, which may be about to end the program. If it is busy, it replies.
command(Bytes, From, #port{settings = #{framing := Framing}, unwritten = Unwritten} = State) ->
    Frame = framed(Framing, Bytes),
    Frame =:= too_long andalso begin accept(From), ?PROCESSES:leave(einval) end,
    case Unwritten >= ?BUSY of
        true -> State#port.writer ! {write, Frame, From};
        false -> State#port.writer ! {write, Frame, none}, accept(From)
    end,
    State#port{output = State#port.output + byte_size(Bytes), unwritten = Unwritten + byte_size(Frame)}.

framed({packet, Width}, Bytes) when byte_size(Bytes) bsr (Width * 8) > 0 -> too_long;
framed({packet, Width}, Bytes) -> <<(byte_size(Bytes)):Width/unit:8, Bytes/binary>>;
framed(_, Bytes) -> Bytes.

accept(none) -> ok;
accept(From) -> xo_port:reply(From, ok).

%% The writer outlives the port until it has written all, and then ends the reader too.

begin_writing(Port, Sink, Reader) ->
    monitor(port, Port),
    spawn_link(Reader),
    write_each(Port, Sink).

write_each(Port, Sink) ->
    receive
        {write, Bytes, From} ->
            accept(From),
            case write(Sink, Bytes) of
                ok -> Port ! {written, byte_size(Bytes)}, write_each(Port, Sink);
                {error, Reason} -> exit(Port, Reason), exit(shutdown)
            end;
        {'DOWN', _, _, _, _} -> exit(shutdown)
    end.

write({pipe, Key}, Bytes) ->
    case ?COMMANDS:write(Key, Bytes) of
        {ok, nil} -> ok;
        {error, Number} -> {error, xo_command:reason(Number)}
    end;
write({console, Descriptor}, Bytes) -> ?COMMANDS:print(Descriptor, Bytes), ok;
write(nowhere, _) -> {error, epipe};
write(none, _) -> {error, ebadf}.

%% The reader

read_each(_, none, _) -> ok;
read_each(Port, Source, WantsStatus) ->
    case read(Source) of
        {ok, <<_, _/binary>> = Bytes} ->
            xo_port:call(Port, {read, Bytes}) =:= ok andalso read_each(Port, Source, WantsStatus);
        _ -> xo_port:call(Port, {ended, if WantsStatus -> status(Source); true -> none end})
    end.

read({pipe, Key, _}) -> ?COMMANDS:read(Key);
read({console, _}) -> ?INPUT:some();
read({ended, _}) -> {ok, <<>>}.

status({pipe, _, Ending}) ->
    case ?COMMANDS:await(Ending, -1) of
        {ok, Status} -> exit_status(Status);
        {error, _} -> none
    end;
status({console, _}) -> none;
status({ended, Status}) -> Status.

exit_status(Signal) when Signal < 0 -> 128 - Signal;
exit_status(Status) -> Status.
