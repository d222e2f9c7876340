%% Streams on the loopback address: their modes, packets, owners and ends.
-module(gen_tcp_calls).
-export([main/0]).

-define(HERE, {127, 0, 0, 1}).

main() ->
    Cases = [fun passive/0, fun active/0, fun counted/0, fun sized_packets/0, fun lines/0, fun http/0, fun owners/0,
             fun half_closed/0, fun closed/0, fun resets/0, fun acceptors/0, fun failures/0, fun options/0,
             fun back_pressure/0, fun send_timeouts/0, fun output_outlives_owner/0, fun ports/0,
             fun local/0, fun files/0],
    lists:foreach(fun run/1, Cases).

%% Each has its own mailbox, and its sockets close when it ends.
run(Case) ->
    {_, Monitor} = spawn_monitor(Case),
    receive {'DOWN', Monitor, _, _, Reason} -> check:show(ended, Reason =:= normal) end.

show(Label, Value) -> check:show(Label, plain(Value)).

plain(Port) when is_port(Port) -> socket;
plain(Tuple) when is_tuple(Tuple) -> list_to_tuple(plain(tuple_to_list(Tuple)));
plain([First | Rest]) -> [plain(First) | plain(Rest)];
plain(Other) -> Other.

listen(Options) ->
    {ok, Listener} = gen_tcp:listen(0, [{ip, ?HERE}, binary, {active, false} | Options]),
    {ok, Port} = inet:port(Listener),
    {Listener, Port}.

connect(Port) ->
    {ok, Client} = gen_tcp:connect(?HERE, Port, [binary, {active, false}]),
    Client.

%% The options are those of the second.
pair(Options) ->
    {Listener, Port} = listen([]),
    Client = connect(Port),
    {ok, Server} = gen_tcp:accept(Listener),
    ok = inet:setopts(Server, Options),
    ok = gen_tcp:close(Listener),
    {Client, Server}.

next() -> receive Message -> Message after 5000 -> nothing end.

quiet() -> receive Message -> Message after 20 -> quiet end.

recvs(Socket, Count) -> [gen_tcp:recv(Socket, 0, 5000) || _ <- lists:seq(1, Count)].

passive() ->
    {Client, Server} = pair([]),
    show(nothing_yet, [gen_tcp:recv(Server, 0, 0), gen_tcp:recv(Server, 0, 10)]),
    show(send, [gen_tcp:send(Client, ["ab", <<"cd">>, [$e | <<255>>]]), gen_tcp:send(Client, [])]),
    show(exact, [gen_tcp:recv(Server, 2), gen_tcp:recv(Server, 9, 10), gen_tcp:recv(Server, 4)]),
    show(not_iodata, gen_tcp:send(Client, [atom])),
    ok = gen_tcp:unrecv(Server, "xy"),
    ok = inet:setopts(Server, [list]),
    show(as_list, gen_tcp:recv(Server, 0)),
    show(names, [inet:sockname(Client) =:= inet:peername(Server), inet:peername(Client) =:= inet:sockname(Server)]),
    spawn(fun() -> gen_tcp:recv(Server, 0) end),
    quiet(),
    show(second_receiver, gen_tcp:recv(Server, 0, 10)).

active() ->
    {Client, Server} = pair([{packet, 1}, {active, once}]),
    ok = gen_tcp:send(Client, <<1, "a", 1, "b", 1, "c">>),
    show(once, [next(), quiet(), inet:getopts(Server, [active])]),
    ok = inet:setopts(Server, [{active, true}]),
    show(always, [next(), next(), gen_tcp:recv(Server, 0)]),
    ok = gen_tcp:send(Client, <<1, "d">>),
    ok = gen_tcp:close(Client),
    show(ending, [next(), next(), quiet()]).

counted() ->
    {Client, Server} = pair([{packet, 1}, {active, 1}, {active, 1}]),
    ok = inet:setopts(Server, [{active, false}]),
    [ok = inet:setopts(Server, [{active, Count}]) || Count <- [3, -1]],
    show(count, inet:getopts(Server, [active])),
    ok = gen_tcp:send(Client, <<1, "a", 1, "b", 1, "c">>),
    show(counted, [next(), next(), next(), quiet(), gen_tcp:recv(Server, 0)]),
    show(zero, [inet:setopts(Server, [{active, 0}]), next()]),
    show(too_many, [inet:setopts(Server, [{active, Count}]) || Count <- [32767, 1, 40000]]).

sized_packets() ->
    [begin
         {Client, Server} = pair([{packet, Width}]),
         [ok = gen_tcp:send(Server, Data) || Data <- ["abc", ""]],
         {ok, Bytes} = gen_tcp:recv(Client, 2 * Width + 3),
         [ok = gen_tcp:send(Client, [Byte]) || <<Byte>> <= Bytes],
         show({packet, Width}, [Bytes | recvs(Server, 2)])
     end || Width <- [1, 2, 4]],
    {Sender, Limited} = pair([{packet, 4}, {packet_size, 3}, {active, true}]),
    ok = gen_tcp:send(Sender, <<3:32, "abc">>),
    show(largest, next()),
    ok = gen_tcp:send(Sender, <<4:32, "abcd">>),
    show(too_large, [next(), next()]).

lines() ->
    {Client, Server} = pair([{packet, line}]),
    ok = gen_tcp:send(Client, "one\r\n\ntwo;three\nrest"),
    show(lines, recvs(Server, 2)),
    ok = inet:setopts(Server, [{line_delimiter, $;}]),
    show(delimiter, recvs(Server, 1)),
    ok = inet:setopts(Server, [{packet, raw}]),
    show(raw_again, gen_tcp:recv(Server, 10)),
    {Writer, Reader} = pair([{packet, line}, {buffer, 8}]),
    ok = gen_tcp:send(Writer, "0123456789\nunfinished"),
    show(long_line, recvs(Reader, 3)),
    ok = gen_tcp:close(Writer),
    show(last_line, recvs(Reader, 1)).

http() ->
    Request = "GET /a?b HTTP/1.1\r\nHost: here\r\nX-Own: 1\r\n\r\n",
    {Client, Server} = pair([{packet, http_bin}]),
    ok = gen_tcp:send(Client, [Request, "nonsense\r\n", Request, "body"]),
    show(requests, recvs(Server, 9)),
    ok = inet:setopts(Server, [{packet, 0}]),
    show(body, gen_tcp:recv(Server, 4)),
    ok = inet:setopts(Client, [{packet, http}, {active, true}]),
    ok = gen_tcp:send(Server, "HTTP/1.1 200 OK\r\nDate: now\r\n\r\n"),
    show(response, [next(), next(), next()]),
    ok = inet:setopts(Server, [{packet, http_bin}, {packet_size, 20}]),
    ok = gen_tcp:send(Client, ["GET /", lists:duplicate(50, $a)]),
    show(long_request, recvs(Server, 1)).

owners() ->
    {Client, Server} = pair([{packet, 1}, {active, true}]),
    Self = self(),
    ok = gen_tcp:send(Client, <<1, "a">>),
    Self ! next(),
    Heir = spawn(fun() -> Self ! {heir, next(), next()} end),
    show(transfer, [gen_tcp:controlling_process(Server, Pid) || Pid <- [Self, Heir, Self]]),
    ok = gen_tcp:send(Client, <<1, "b">>),
    show(forwarded, next()),
    show(closed_with_owner, gen_tcp:recv(Client, 0, 5000)),
    {_, Other} = pair([]),
    show(to_the_dead, gen_tcp:controlling_process(Other, Heir)).

half_closed() ->
    {Client, Server} = pair([{exit_on_close, false}]),
    ok = gen_tcp:send(Client, "question"),
    show(shutdown, gen_tcp:shutdown(Client, write)),
    show(question, [gen_tcp:recv(Server, 8), gen_tcp:recv(Server, 0), gen_tcp:send(Server, "answer")]),
    show(answer, [gen_tcp:recv(Client, 6), gen_tcp:shutdown(Server, read_write), gen_tcp:recv(Client, 0)]).

closed() ->
    process_flag(trap_exit, true),
    {Client, Server} = pair([]),
    ok = gen_tcp:send(Client, "abc"),
    show(close, [gen_tcp:close(Client), gen_tcp:close(Client), quiet()]),
    show(after_close, [gen_tcp:send(Client, "a"), gen_tcp:recv(Client, 0), inet:peername(Client),
                       inet:setopts(Client, [{active, once}]), inet:getopts(Client, [active]),
                       gen_tcp:shutdown(Client, write), gen_tcp:controlling_process(Client, self())]),
    show(short, [gen_tcp:recv(Server, 4), gen_tcp:send(Server, "a"), quiet()]),
    {Leaver, _} = pair([{active, true}]),
    ok = gen_tcp:close(Leaver),
    show(active_end, [next(), quiet()]),
    {_, Awaited} = pair([]),
    Self = self(),
    spawn(fun() -> Self ! gen_tcp:recv(Awaited, 0) end),
    quiet(),
    show(closed_under_receiver, [gen_tcp:close(Awaited), next()]).

resets() ->
    [begin
         {Client, Server} = pair([{show_econnreset, Shows}]),
         ok = inet:setopts(Client, [{linger, {true, 0}}]),
         ok = gen_tcp:close(Client),
         show(reset, gen_tcp:recv(Server, 0, 5000))
     end || Shows <- [false, true]].

acceptors() ->
    {Listener, Port} = listen([{packet, 2}]),
    show(nobody, [gen_tcp:accept(Listener, 0), gen_tcp:accept(Listener, 10)]),
    Self = self(),
    Accept = fun(Name) ->
        Pid = spawn(fun() ->
            case gen_tcp:accept(Listener) of
                {ok, Socket} -> gen_tcp:send(Socket, Name);
                Failure -> Self ! Failure
            end
        end),
        quiet(),
        Pid
    end,
    [Killed | _] = [Accept(Name) || Name <- ["killed", "1", "2", "3"]],
    exit(Killed, kill),
    quiet(),
    show(in_turn, [gen_tcp:recv(connect(Port), 3, 5000) || _ <- [1, 2]]),
    show(misuse, [gen_tcp:recv(Listener, 0, 0), gen_tcp:send(Listener, "a"), inet:peername(Listener)]),
    show(closing, [gen_tcp:close(Listener), next(), gen_tcp:accept(Listener)]).

failures() ->
    {Listener, Port} = listen([]),
    show(in_use, gen_tcp:listen(Port, [{ip, ?HERE}])),
    show(by_name, [element(1, gen_tcp:connect(Host, Port, [], 5000)) || Host <- ["localhost", localhost, "127.0.0.1"]]),
    [check:call(bad_option, fun() -> gen_tcp:connect(?HERE, Port, [Option]) end) || Option <- [odd, {packet, 3}]],
    [check:call(bad_host, fun() -> gen_tcp:connect(Host, Port, []) end) || Host <- [{1, 2}]],
    check:call(bad_listener, fun() -> gen_tcp:listen(0, [{ip, ?HERE}, {active, often}]) end),
    ok = gen_tcp:close(Listener),
    show(refused, gen_tcp:connect(?HERE, Port, [])).

options() ->
    {Listener, Port} = listen([{nodelay, true}, {keepalive, true}, {send_timeout, 70}, {packet, line}]),
    Names = [active, mode, packet, packet_size, nodelay, keepalive, send_timeout, send_timeout_close, exit_on_close],
    Client = connect(Port),
    {ok, Server} = gen_tcp:accept(Listener),
    [show(options, inet:getopts(Socket, Names)) || Socket <- [Client, Server]],
    show(set, [inet:setopts(Server, [{nodelay, false}, list]), inet:getopts(Server, [nodelay, mode])]),
    show(bad, [inet:setopts(Server, [odd]), inet:setopts(Server, [{nodelay, 1}]), inet:getopts(Server, [odd])]),
    {ok, [{recbuf, Size}]} = inet:getopts(Server, [recbuf]),
    show(recbuf, Size > 0).

megabyte() -> binary:copy(<<"0123456789abcdef">>, 65536).

count_to_end(Socket, Total) ->
    case gen_tcp:recv(Socket, 0, 5000) of
        {ok, Bytes} -> count_to_end(Socket, Total + byte_size(Bytes));
        Failure -> {Total, Failure}
    end.

back_pressure() ->
    {Client, Server} = pair([]),
    {Self, Chunk} = {self(), megabyte()},
    spawn(fun() ->
        Outcomes = [gen_tcp:send(Server, Chunk) || _ <- lists:seq(1, 40)],
        Self ! {lists:usort(Outcomes), gen_tcp:close(Server)}
    end),
    show(held_back, receive _ -> false after 100 -> true end),
    show(all_arrives, [gen_tcp:recv(Client, byte_size(Chunk)) =:= {ok, Chunk}, count_to_end(Client, 0), next()]).

send_until_failure(Socket, Chunk) -> maybe ok ?= gen_tcp:send(Socket, Chunk), send_until_failure(Socket, Chunk) end.

send_timeouts() ->
    {_, Server} = pair([{send_timeout, 30}, {send_timeout_close, true}]),
    show(stalled, [send_until_failure(Server, megabyte()), element(1, gen_tcp:send(Server, "a"))]),
    {Client, Patient} = pair([{send_timeout, 30}]),
    show(still_open, [send_until_failure(Patient, megabyte()), gen_tcp:send(Client, "a"), gen_tcp:recv(Patient, 1)]),
    ok = inet:setopts(Patient, [{send_timeout, infinity}]),
    ok = gen_tcp:close(Client),
    show(peer_gone, element(1, send_until_failure(Patient, megabyte()))).

output_outlives_owner() ->
    [begin
         {Listener, Port} = listen([]),
         spawn(fun() ->
             Client = connect(Port),
             ok = gen_tcp:send(Client, binary:copy(megabyte(), 12)),
             Finish(Client)
         end),
         {ok, Server} = gen_tcp:accept(Listener),
         quiet(),
         show(outlives, count_to_end(Server, 0))
     end || Finish <- [fun(_) -> ok end, fun(Client) -> gen_tcp:shutdown(Client, write), gen_tcp:recv(Client, 0) end]].

ports() ->
    {Client, Server} = pair([]),
    ok = gen_tcp:send(Client, "abc"),
    show(info, [is_port(Client) | [erlang:port_info(Client, Item) || Item <- [name, connected, queue_size]]]),
    Monitor = monitor(port, Client),
    show(port_close, [port_close(Client), next() =:= {'DOWN', Monitor, port, Client, normal}, recvs(Server, 2)]).

local() ->
    Address = {local, <<"gen_tcp_calls.socket">>},
    file:delete(element(2, Address)),
    {ok, Listener} = gen_tcp:listen(0, [{ifaddr, Address}, binary, {active, false}]),
    {ok, Client} = gen_tcp:connect(Address, 0, [binary]),
    {ok, Server} = gen_tcp:accept(Listener),
    show(local_names, [inet:sockname(Listener), inet:peername(Client), inet:peername(Server)]),
    show(local, [gen_tcp:send(Server, "near"), next(), gen_tcp:close(Server), next()]),
    ok = file:delete(element(2, Address)),
    show(no_listener, gen_tcp:connect(Address, 0, [])).

files() ->
    {Name, Content} = {"gen_tcp_calls.data", megabyte()},
    ok = file:write_file(Name, Content),
    {Client, Server} = pair([]),
    show(whole_file, [file:sendfile(Name, Server), gen_tcp:recv(Client, byte_size(Content)) =:= {ok, Content}]),
    {ok, File} = file:open(Name, [read, raw]),
    Parts = [{3, 5}, {byte_size(Content) - 2, 0}, {byte_size(Content) - 1, 9}],
    show(parts, [file:sendfile(File, Server, Offset, Count, []) || {Offset, Count} <- Parts]),
    show(received, gen_tcp:recv(Client, 8)),
    ok = file:close(File),
    ok = file:delete(Name),
    show(no_file, file:sendfile(Name, Server)).
