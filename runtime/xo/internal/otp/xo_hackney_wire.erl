%% One exchange of HTTP/1.1 on a socket, for hackney. Whatever fails closes the socket.
-module(xo_hackney_wire).
-export([open/1, send_body/2, finish_body/1, read_head/1, read_part/1, close/1]).

-include("xo_hackney.hrl").

-define(LONGEST_LINE, 65536).
-define(MOST_LINES, 1000).

%% Sends the head, and the body unless that is `stream`.
open(#request{url = Url, options = Options} = Request) ->
    {Head, Sending, Body} = xo_hackney_request:head(Request),
    Exchange = #exchange{request = Request, socket = connect(Url, Options), sending = Sending},
    case send(Exchange, Head) of
        ok when Body =:= stream -> Exchange;
        ok -> pour(Exchange, Body), Exchange;
        {error, Reason} -> fail(Exchange, Reason)
    end.

connect(#url{scheme = Scheme, host = Host, port = Port}, #{connect_timeout := Time} = Options) ->
    Address = address(Host),
    Plain = [binary, {active, false}] ++ [inet6 || tuple_size(Address) =:= 8] ++ map_get(connect_options, Options),
    {Transport, Outcome} = case Scheme of
        <<"http">> -> {tcp, gen_tcp:connect(Address, Port, Plain, Time)};
        <<"https">> -> {tls, ssl:connect(Address, Port, Plain ++ tls_options(Options), Time)}
    end,
    case Outcome of
        {ok, Socket} -> {Transport, Socket};
        {error, timeout} -> ?FAIL(connect_timeout);
        {error, Reason} -> ?FAIL(Reason)
    end.

address(Host) ->
    Name = [Byte || <<Byte>> <= Host, Byte =/= $[, Byte =/= $]],
    case inet:parse_strict_address(Name) of
        {ok, Address} -> Address;
        {error, _} -> Name
    end.

tls_options(#{insecure := true, ssl_options := Given}) -> lists:keystore(verify, 1, Given, {verify, verify_none});
tls_options(#{ssl_options := Given}) -> Given.

send(#exchange{socket = {tcp, Socket}}, Data) -> gen_tcp:send(Socket, Data);
send(#exchange{socket = {tls, Socket}}, Data) -> ssl:send(Socket, Data).

recv(#exchange{socket = {tcp, Socket}}, Time) -> gen_tcp:recv(Socket, 0, Time);
recv(#exchange{socket = {tls, Socket}}, Time) -> ssl:recv(Socket, 0, Time).

close(#exchange{socket = {tcp, Socket}}) -> gen_tcp:close(Socket);
close(#exchange{socket = {tls, Socket}}) -> ssl:close(Socket), ok.

fail(Exchange, Reason) ->
    close(Exchange),
    ?FAIL(Reason).

%% Sending

send_body(#exchange{sending = done} = Exchange, _) -> fail(Exchange, body_finished);
send_body(Exchange, Body) ->
    case pour(Exchange, Body) of
        ok -> Exchange;
        {error, Reason} -> fail(Exchange, Reason)
    end.

%% A server may answer and close before it has the whole body, so a failure to send is only returned.
pour(Exchange, Give) when is_function(Give, 0) -> pour_given(Exchange, Give(), fun(_) -> Give end);
pour(Exchange, {Give, State}) when is_function(Give, 1) ->
    pour_given(Exchange, Give(State), fun({ok, _, Next}) -> {Give, Next} end);
pour(Exchange, Other) when not is_binary(Other), not is_list(Other) -> fail(Exchange, {unsupported, Other});
pour(#exchange{sending = Sending} = Exchange, Data) ->
    case iolist_size(Data) of
        0 -> ok;
        Size when Sending =:= chunked -> send(Exchange, [integer_to_binary(Size, 16), "\r\n", Data, "\r\n"]);
        _ -> send(Exchange, Data)
    end.

pour_given(_, eof, _) -> ok;
pour_given(Exchange, {error, Reason}, _) -> fail(Exchange, Reason);
pour_given(Exchange, Given, Rest) -> maybe ok ?= pour(Exchange, element(2, Given)), pour(Exchange, Rest(Given)) end.

finish_body(#exchange{sending = Sending} = Exchange) ->
    Sending =:= chunked andalso send(Exchange, <<"0\r\n\r\n">>),
    Exchange#exchange{sending = done}.

%% Receiving

read_head(#exchange{unread = no_response} = Exchange) -> read_head(finish_body(Exchange), ?MOST_LINES);
read_head(Exchange) -> fail(Exchange, response_started).

read_head(Exchange, Allowed) ->
    case packet(http_bin, Exchange) of
        {{http_response, _, Status, _}, Started} ->
            case read_headers(Started, Allowed - 1, []) of
                {_, Left, Rest} when Status < 200, Status =/= 101 -> read_head(Rest, Left);
                {Headers, _, Rest} -> {Status, Headers, Rest#exchange{unread = framing(Status, Headers, Rest)}}
            end;
        _ -> fail(Exchange, bad_response)
    end.

read_headers(Exchange, Allowed, _) when Allowed =< 0 -> fail(Exchange, too_many_headers);
read_headers(Exchange, Allowed, Headers) ->
    case packet(httph_bin, Exchange) of
        {{http_header, _, _, Name, Value}, Rest} -> read_headers(Rest, Allowed - 1, [{Name, trimmed(Value)} | Headers]);
        {http_eoh, Rest} -> {lists:reverse(Headers), Allowed, Rest};
        _ -> fail(Exchange, bad_response)
    end.

trimmed(Value) ->
    case Value of
        <<Front:(byte_size(Value) - 1)/binary, Last>> when Last =< $\s -> trimmed(Front);
        _ -> Value
    end.

framing(Status, _, #exchange{request = #request{method = Method}})
  when Status =:= 101; Status =:= 204; Status =:= 304; Method =:= <<"HEAD">> ->
    {bytes, 0, done};
framing(_, Headers, Exchange) ->
    Codings = [?URL:lowercase(Value) || Value <- xo_hackney_request:values(<<"transfer-encoding">>, Headers)],
    case {Codings, lists:usort(xo_hackney_request:values(<<"content-length">>, Headers))} of
        {[<<"chunked">>], _} -> chunk;
        {[], [Length]} -> {bytes, count(Length, 10, Exchange), done};
        {[], []} -> until_closed;
        _ -> fail(Exchange, bad_response)
    end.

count(<<First, _/binary>> = Digits, Base, Exchange) when First >= $0, byte_size(Digits) < 20 ->
    try binary_to_integer(Digits, Base) catch error:badarg -> fail(Exchange, bad_response) end;
count(_, _, Exchange) -> fail(Exchange, bad_response).

%% Gives some of the body and the exchange, or `done` once it has closed the socket.
read_part(#exchange{unread = no_response} = Exchange) -> fail(Exchange, response_not_started);
read_part(#exchange{unread = done} = Exchange) -> close(Exchange), done;
read_part(#exchange{unread = {bytes, 0, Next}} = Exchange) -> read_part(Exchange#exchange{unread = Next});
read_part(#exchange{unread = chunk} = Exchange) ->
    {Line, Rest} = packet(line, Exchange),
    case count(trimmed(hd(binary:split(Line, <<";">>))), 16, Exchange) of
        0 -> read_part(Rest#exchange{unread = done});
        Size -> read_part(Rest#exchange{unread = {bytes, Size, chunk_end}})
    end;
read_part(#exchange{unread = chunk_end} = Exchange) ->
    {Line, Rest} = packet(line, Exchange),
    trimmed(Line) =:= <<>> orelse fail(Exchange, bad_response),
    read_part(Rest#exchange{unread = chunk});
read_part(#exchange{buffer = <<>>} = Exchange) -> read_part(fill(Exchange));
read_part(#exchange{unread = until_closed, buffer = Buffer} = Exchange) -> {Buffer, Exchange#exchange{buffer = <<>>}};
read_part(#exchange{unread = {bytes, Count, Next}, buffer = Buffer} = Exchange) ->
    {Part, Rest} = split_binary(Buffer, min(Count, byte_size(Buffer))),
    {Part, Exchange#exchange{unread = {bytes, Count - byte_size(Part), Next}, buffer = Rest}}.

packet(Type, #exchange{buffer = Buffer} = Exchange) ->
    case erlang:decode_packet(Type, Buffer, []) of
        {ok, Packet, Rest} -> {Packet, Exchange#exchange{buffer = Rest}};
        {more, _} when byte_size(Buffer) < ?LONGEST_LINE -> packet(Type, fill(Exchange));
        _ -> fail(Exchange, bad_response)
    end.

fill(#exchange{request = #request{options = #{recv_timeout := Time}}, buffer = Buffer} = Exchange) ->
    case recv(Exchange, Time) of
        {ok, Bytes} -> Exchange#exchange{buffer = <<Buffer/binary, Bytes/binary>>};
        {error, closed} when Exchange#exchange.unread =:= until_closed -> Exchange#exchange{unread = done};
        {error, Reason} -> fail(Exchange, Reason)
    end.
