%% Checks the arguments of hackney:request/5, and works out the head that is sent.
-module(xo_hackney_request).
-export([new/5, redirected/3, head/1, values/2]).

-include("xo_hackney.hrl").

-define(DEFAULTS, #{with_body => false, max_body => infinity, follow_redirect => false, force_redirect => false,
                    max_redirect => 5, connect_timeout => 8000, recv_timeout => 5000, insecure => false,
                    ssl_options => [], connect_options => []}).

%% The release whose interface this is.
-define(AGENT, <<"hackney/1.25.0">>).

new(Method, Url, Headers, Body, Options) ->
    Given = proplists:unfold(Options),
    #request{method = token(string:uppercase(text(Method)), invalid_method), url = url(Url), body = Body,
             headers = lists:map(fun header/1, Headers ++ lists:flatmap(fun header_for/1, Given)),
             options = lists:foldr(fun option/2, ?DEFAULTS, Given)}.

option({Name, Value}, Options) when is_map_key(Name, Options) -> Options#{Name := Value};
option({Name, _}, Options) when Name =:= basic_auth; Name =:= cookie; Name =:= pool; Name =:= checkout_timeout ->
    Options;
option({insecure_basic_auth, true}, Options) -> Options;
option({async, false}, Options) -> Options;
option(Other, _) -> ?FAIL({unsupported, Other}).

header_for({basic_auth, {User, Password}}) -> [authorization([text(User), $:, text(Password)])];
header_for({cookie, Cookie}) when is_binary(Cookie) -> [{<<"Cookie">>, Cookie}];
header_for({cookie, {Name, Value}}) -> [{<<"Cookie">>, [Name, $=, Value]}];
header_for({cookie, Cookies}) when is_list(Cookies) -> lists:append([header_for({cookie, Each}) || Each <- Cookies]);
header_for({Name, _} = Option) when Name =:= basic_auth; Name =:= cookie -> ?FAIL({unsupported, Option});
header_for(_) -> [].

authorization(Secret) -> {<<"Authorization">>, <<"Basic ", (base64:encode(iolist_to_binary(Secret)))/binary>>}.

text(Value) when is_atom(Value) -> atom_to_binary(Value);
text(Value) when is_integer(Value) -> integer_to_binary(Value);
text(Value) -> iolist_to_binary(Value).

token(Text, Flaw) ->
    Strays = [Byte || <<Byte>> <= Text, Byte =< $\s orelse Byte > $~ orelse Byte =:= $:],
    Text =/= <<>> andalso Strays =:= [] orelse ?FAIL({Flaw, Text}),
    Text.

header({Name, Value}) ->
    Text = text(Value),
    binary:match(Text, [<<"\r">>, <<"\n">>, <<0>>]) =:= nomatch orelse ?FAIL({invalid_header, text(Name)}),
    {token(text(Name), invalid_header), Text};
header(Other) -> ?FAIL({invalid_header, Other}).

%% The name is in lower case.
values(Name, Headers) -> [Value || {Other, Value} <- Headers, ?URL:lowercase(Other) =:= Name].

without(Names, Headers) -> [Header || {Name, _} = Header <- Headers, not lists:member(?URL:lowercase(Name), Names)].

url(Url) ->
    Text = escaped(unicode:characters_to_binary(Url)),
    parsed(?URL:parse(case ?URL:cut(Text, <<":/?">>) of
                          {_, <<"://", _/binary>>} -> Text;
                          _ -> <<"http://", Text/binary>>
                      end)).

escaped(Text) -> << <<(escaped_byte(Byte))/binary>> || <<Byte>> <= Text >>.

escaped_byte(Byte) when Byte =:= $\s; Byte > 127 -> <<$%, (integer_to_binary(Byte, 16))/binary>>;
escaped_byte(Byte) -> <<Byte>>.

parsed({ok, Url}) -> Url;
parsed({error, Flaw}) -> ?FAIL(Flaw).

%% Secrets do not go to another origin.
redirected(#request{url = From, headers = Headers} = Request, Status, Location) ->
    To = parsed(?URL:resolve(From, escaped(Location))),
    Private = [Name || ?URL:origin(To) =/= ?URL:origin(From),
                       Name <- [<<"authorization">>, <<"proxy-authorization">>, <<"cookie">>, <<"host">>]],
    Moved = Request#request{url = To, headers = without(Private, Headers)},
    case Status =:= 303 andalso Request#request.method =/= <<"HEAD">> of
        true ->
            OfBody = [<<"content-type">>, <<"content-length">>, <<"transfer-encoding">>],
            Moved#request{method = <<"GET">>, body = <<>>, headers = without(OfBody, Moved#request.headers)};
        false -> Moved
    end.

%% Gives the head, whether the body goes plain or chunked, and the body.
head(#request{method = Method, url = #url{user = User, target = Target} = Url, headers = Given} = Request) ->
    {OfBody, Body} = content(Request),
    Usual = [{<<"Host">>, ?URL:authority(Url)}, {<<"User-Agent">>, ?AGENT}]
            ++ [authorization(uri_string:unquote(User)) || User =/= <<>>] ++ OfBody,
    {Sending, Headers} = framed(without([?URL:lowercase(Name) || {Name, _} <- Given], Usual) ++ Given),
    Lines = [[Name, ": ", Value, "\r\n"] || {Name, Value} <- Headers],
    {[Method, $\s, Target, " HTTP/1.1\r\n", Lines, "\r\n"], Sending, Body}.

framed(Headers) ->
    case [?URL:lowercase(Value) || Value <- values(<<"transfer-encoding">>, Headers)] of
        [<<"chunked">>] -> {chunked, without([<<"content-length">>], Headers)};
        _ -> {plain, Headers}
    end.

content(#request{body = Body, headers = Headers})
  when Body =:= stream; is_function(Body); is_function(element(1, Body)) ->
    {[{<<"Transfer-Encoding">>, <<"chunked">>} || values(<<"content-length">>, Headers) =:= []], Body};
content(#request{body = {form, Fields}}) ->
    Query = uri_string:compose_query([{text(Name), text(Value)} || {Name, Value} <- Fields]),
    sized(<<"application/x-www-form-urlencoded; charset=utf-8">>, Query);
content(#request{body = {file, Path}} = Request) ->
    case file:read_file(Path) of
        {ok, Bytes} -> content(Request#request{body = Bytes});
        {error, Reason} -> ?FAIL(Reason)
    end;
content(#request{body = Body, method = Method}) when is_binary(Body); is_list(Body) ->
    case iolist_size(Body) > 0 orelse lists:member(Method, [<<"POST">>, <<"PUT">>, <<"PATCH">>]) of
        true -> sized(<<"application/octet-stream">>, Body);
        false -> {[], <<>>}
    end;
content(#request{body = Other}) -> ?FAIL({unsupported, Other}).

sized(Type, Body) -> {[{<<"Content-Type">>, Type}, {<<"Content-Length">>, text(iolist_size(Body))}], Body}.
