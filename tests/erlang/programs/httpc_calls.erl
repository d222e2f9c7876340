%% httpc against servers of this program, on the loopback address.
-module(httpc_calls).
-export([main/0]).

-import(check, [show/2]).

-define(LISTEN, [binary, {active, false}, {packet, http_bin}, {ip, {127, 0, 0, 1}}]).

main() ->
    show(start, [inets:start(), inets:start(), ssl:start()]),
    Url = serve(),
    requests(Url),
    responses(Url),
    redirects(Url),
    failures(Url),
    secure().

serve() ->
    {ok, Listener} = gen_tcp:listen(0, ?LISTEN),
    accept(fun() -> gen_tcp:accept(Listener) end, gen_tcp, fun inet:setopts/2),
    "http://127.0.0.1:" ++ integer_to_list(element(2, inet:port(Listener))).

serve_securely(Name) ->
    {ok, Listener} = ssl:listen(0, ?LISTEN ++ authority:identity(Name)),
    Accept = fun() -> maybe {ok, Socket} ?= ssl:transport_accept(Listener), ssl:handshake(Socket) end end,
    accept(Accept, ssl, fun ssl:setopts/2),
    {ok, {_, Port}} = ssl:sockname(Listener),
    "https://127.0.0.1:" ++ integer_to_list(Port).

accept(Accept, Module, Set) ->
    spawn(fun() ->
        Outcome = Accept(),
        accept(Accept, Module, Set),
        maybe
            {ok, Socket} ?= Outcome,
            {ok, {http_request, Method, {abs_path, Path}, _}} ?= Module:recv(Socket, 0),
            Headers = read_headers(Module, Socket),
            Set(Socket, [{packet, raw}]),
            {ok, Body} ?= read_body(Module, Socket, proplists:get_value(<<"content-length">>, Headers, <<"0">>)),
            Module:send(Socket, answer(Path, {Method, Path, lists:sort(Headers), Body})),
            Module:close(Socket)
        end
    end).

read_headers(Module, Socket) ->
    case Module:recv(Socket, 0) of
        {ok, {http_header, _, _, Name, Value}} -> [{string:lowercase(Name), Value} | read_headers(Module, Socket)];
        _ -> []
    end.

read_body(_, _, <<"0">>) -> {ok, <<>>};
read_body(Module, Socket, Size) -> Module:recv(Socket, binary_to_integer(Size)).

answer(<<"/close">>, _) -> "";
answer(<<"/slow">>, _) -> timer:sleep(1000), "";
answer(<<"/missing">>, _) -> reply("404 Not Found", "X-Twice: 1\r\nX-Twice: 2\r\n", "gone");
answer(<<"/packed">>, _) -> reply("200 OK", "content-encoding: gzip\r\n", <<31, 139, 0, 255>>);
answer(<<"/large">>, _) -> reply("200 OK", "", binary:copy(<<"0123456789">>, 100000));
answer(<<"/chunks">>, _) ->
    "HTTP/1.1 200 OK\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n";
answer(<<"/go/", Status:3/binary, "?", Location/binary>>, _) ->
    reply([Status, " Go"], ["location: ", Location, "\r\n"], "");
answer(_, {'HEAD', _, _, _}) -> "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 5\r\n\r\n";
answer(_, {Method, Path, Headers, Body}) ->
    Shown = [Header || {Name, _} = Header <- Headers, Name =/= <<"host">>, Header =/= {<<"content-length">>, <<"0">>}],
    reply("200 OK", "", check:text({Method, Path, Shown, byte_size(Body), erlang:crc32(Body)})).

reply(Status, Headers, Body) ->
    Size = integer_to_list(iolist_size(Body)),
    ["HTTP/1.1 ", Status, "\r\nconnection: close\r\ncontent-length: ", Size, "\r\n", Headers, "\r\n", Body].

brief(Method, Request, Options) ->
    httpc:request(Method, Request, Options, [{body_format, binary}, {full_result, false}]).

requests(Url) ->
    [show(Method, brief(Method, {Url ++ "/a/b?c=%20#d", [{"X-One", "1"}, {"x-empty", ""}]}, []))
     || Method <- [get, head, delete, options]],
    [show(Method, brief(Method, {Url, [], "text/plain", Body}, []))
     || Method <- [post, put, patch, delete], Body <- ["", <<0, 255>>, binary:copy(<<"x">>, 2000000)]],
    show(user, brief(get, {"http://me:p%41@" ++ lists:nthtail(7, Url), []}, [])).

responses(Url) ->
    [begin
         {ok, {Line, Headers, Body}} = httpc:request(Url ++ Path),
         show(response, {Line, lists:sort(Headers), Body})
     end || Path <- ["/missing", "/packed", "/chunks"]],
    show(saved, httpc:request(get, {Url ++ "/large", []}, [], [{stream, "saved"}])),
    show(file, {erlang:crc32(element(2, file:read_file("saved"))), file:delete("saved")}).

redirects(Url) ->
    [show(Method, brief(Method, {Url ++ "/go/" ++ Status ++ "?/there", [], "text/plain", "body"}, []))
     || Method <- [post, put], Status <- ["301", "302", "303", "307", "308"]],
    show(relative, [brief(get, {Url ++ "/go/302?" ++ To, []}, []) || To <- ["a/", "b?c"]]),
    show(unfollowed, brief(get, {Url ++ "/go/302?/there", []}, [{autoredirect, false}])).

failures(Url) ->
    show(urls, [httpc:request(Bad) || Bad <- ["ftp://127.0.0.1/", "/a", Url ++ "/a b"]]),
    show(requests, [brief(post, {Url, []}, []), brief(fetch, {Url, []}, []), brief(get, {Url, [{a, b}]}, [])]),
    show(closed, httpc:request(Url ++ "/close")),
    show(slow, brief(get, {Url ++ "/slow", []}, [{timeout, 100}])),
    {ok, Listener} = gen_tcp:listen(0, ?LISTEN),
    {ok, Port} = inet:port(Listener),
    gen_tcp:close(Listener),
    {error, {failed_connect, [{to_address, {_, Port}} | Causes]}} =
        httpc:request("http://127.0.0.1:" ++ integer_to_list(Port)),
    show(refused, Causes).

secure() ->
    authority:make(),
    Trust = [{verify, verify_peer}, {cacertfile, "ca.pem"}],
    [begin
         Url = serve_securely(Name),
         show(list_to_atom(Name), [verdict(brief(get, {Url, []}, [{ssl, Options}]))
                                   || Options <- [[{verify, verify_none}], Trust]])
     end || Name <- ["good", "named", "stranger", "expired"]].

verdict({error, {failed_connect, [_, {inet, _, {tls_alert, {Name, _}}}]}}) -> Name;
verdict(Other) -> Other.
