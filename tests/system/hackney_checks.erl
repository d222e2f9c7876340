%% xo's hackney against the servers of hackney_test.ts.
-module(hackney_checks).
-export([main/0]).

main() ->
    [Plain, Secure] = string:split(os:getenv("URLS"), " "),
    bodies(Plain),
    streams(Plain),
    redirects(Plain, Secure),
    failures(Plain),
    {error, {tls_alert, _}} = hackney:get(Secure),
    {ok, 200, _, _} = hackney:get(Secure, [], <<>>, [with_body, insecure]),
    {ok, 200, _, _} = hackney:get(Secure, [], <<>>, [with_body, {ssl_options, [{cacertfile, "ca.pem"}]}]),
    [] = get(),
    nil.

echo(Method, Url, Headers, Body, Options) ->
    {ok, 200, _, Text} = hackney:request(Method, Url, Headers, Body, [with_body | Options]),
    Text.

bodies(Url) ->
    <<"GET /a%20b?c host,user-agent ">> = echo(get, Url ++ "/a b?c", [], <<>>, []),
    <<"POST / content-length,content-type,host,user-agent,x ab">> = echo(post, Url, [{x, 1}], [$a, <<"b">>], []),
    <<"PUT / content-length,content-type,host,user-agent a=1&b=x+y">> =
        echo(put, Url, [], {form, [{a, 1}, {b, "x y"}]}, []),
    Count = fun(3) -> eof; (Number) -> {ok, integer_to_list(Number), Number + 1} end,
    <<"POST / host,transfer-encoding,user-agent 012">> = echo(<<"post">>, Url, [], {Count, 0}, []),
    {ok, 200, _} = hackney:head(Url),
    {ok, 200, [{<<"X-Name">>, <<"b">>}], <<"rest">>} = hackney:get(Url ++ "/unframed", [], <<>>, [with_body]),
    true = byte_size(echo(get, Url ++ "/endless", [], <<>>, [{max_body, 100000}])) > 100000.

streams(Url) ->
    {ok, Upload} = hackney:request(post, Url, [], stream),
    [ok, ok, ok] = [hackney:send_body(Upload, Part) || Part <- ["a", "", "b"]],
    {ok, 200, _, Upload} = hackney:start_response(Upload),
    {ok, <<"POST / host,transfer-encoding,user-agent ab">>} = hackney:body(Upload),
    {error, req_not_found} = hackney:body(Upload),
    {ok, 200, _, Download} = hackney:get(Url ++ "/endless"),
    {ok, <<"x", _/binary>>} = hackney:stream_body(Download),
    ok = hackney:close(Download).

redirects(Url, Other) ->
    Follow = [{follow_redirect, true}, {basic_auth, {"a", "b"}}, insecure],
    {ok, 302, _, _} = hackney:get(Url ++ "/302?/b", [], <<>>, [with_body]),
    <<"GET /b authorization,host,user-agent ">> = echo(get, Url ++ "/302?/b", [], <<>>, Follow),
    <<"GET / host,user-agent ">> = echo(post, Url ++ "/303?" ++ Other, [], "a", Follow),
    <<"POST /b ", _/binary>> = echo(post, Url ++ "/307?/b", [], "a", [force_redirect | Follow]),
    {ok, {maybe_redirect, 307, _, Held}} = hackney:post(Url ++ "/307?/b", [], "a", Follow),
    ok = hackney:skip_body(Held),
    {error, {max_redirect_overflow, 5}} = hackney:get(Url ++ "/302?", [], <<>>, Follow).

failures(Url) ->
    {error, timeout} = hackney:get(Url ++ "/silent", [], <<>>, [{recv_timeout, 30}]),
    {error, {closed, <<"half">>}} = hackney:get(Url ++ "/short", [], <<>>, [with_body]),
    {error, bad_response} = hackney:get(Url ++ "/nonsense"),
    {error, {invalid_header, <<"x">>}} = hackney:get(Url, [{"x", "a\r\nb: c"}]),
    {error, {unsupported, {async, true}}} = hackney:get(Url, [], <<>>, [async]).
