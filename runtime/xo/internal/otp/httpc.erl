%% OTP's HTTP client, on xo/internal/devices/http.xo. A request is made by the process that calls.
-module(httpc).
-export([request/1, request/2, request/4, request/5, ssl_verify_host_options/1]).

-define(CLIENT, xo@internal@devices@http).

-record(how, {timeout = infinity, connect_timeout = default, autoredirect = true, ssl = [], body_format = string,
              full_result = true, stream = none, ipfamily = inet}).

request(Url) -> request(Url, default).

request(Url, Profile) -> request(get, {Url, []}, [], [], Profile).

request(Method, Request, HttpOptions, Options) -> request(Method, Request, HttpOptions, Options, default).

request(Method, Request, HttpOptions, Options, default) ->
    try
        How = lists:foldl(fun option/2, lists:foldl(fun http_option/2, #how{}, HttpOptions), Options),
        {Head, Body} = succeed(?CLIENT:open(prepare(Method, Request), client_options(How)), How),
        {ok, respond(Method, Head, Body, How)}
    catch
        throw:{?MODULE, Reason} -> {error, Reason}
    end;
request(_, _, _, _, Profile) -> exit({noproc, {?MODULE, Profile}}).

ssl_verify_host_options(Wildcards) ->
    Check = {customize_hostname_check, [{match_fun, public_key:pkix_verify_hostname_match_fun(https)}]},
    [{verify, verify_peer}, {cacerts, public_key:cacerts_get()} | [Check || Wildcards]].

refuse(Reason) -> throw({?MODULE, Reason}).

%% Options

-define(IS_TIME(Time), (Time =:= infinity orelse is_integer(Time) andalso Time >= 0)).

http_option({timeout, Time}, How) when ?IS_TIME(Time) -> How#how{timeout = Time};
http_option({connect_timeout, Time}, How) when ?IS_TIME(Time) -> How#how{connect_timeout = Time};
http_option({autoredirect, Follows}, How) when is_boolean(Follows) -> How#how{autoredirect = Follows};
http_option({ssl, Options}, How) when is_list(Options) -> How#how{ssl = Options};
http_option({version, "HTTP/1.1"}, How) -> How;
http_option({relaxed, _}, How) -> How;
http_option({autoretry, 0}, How) -> How;
http_option(Other, _) -> refuse({bad_option, Other}).

option({body_format, Format}, How) when Format =:= string; Format =:= binary -> How#how{body_format = Format};
option({full_result, IsFull}, How) when is_boolean(IsFull) -> How#how{full_result = IsFull};
option({stream, Path}, How) when Path =:= none; is_list(Path); is_binary(Path) -> How#how{stream = Path};
option({socket_opts, Options}, How) when is_list(Options) -> lists:foldl(fun socket_option/2, How, Options);
option({sync, true}, How) -> How;
option({headers_as_is, false}, How) -> How;
option({ipv6_host_with_brackets, true}, How) -> How;
option(Other, _) -> refuse({bad_option, Other}).

socket_option({ipfamily, Family}, How) when Family =:= inet; Family =:= inet6; Family =:= inet6fb4 ->
    How#how{ipfamily = Family};
socket_option({nodelay, _}, How) -> How;
socket_option(Other, _) -> refuse({bad_option, {socket_opts, [Other]}}).

client_options(#how{timeout = Time, connect_timeout = ConnectTime, ipfamily = Family} = How) ->
    {options, milliseconds(Time), milliseconds(ConnectTime), How#how.autoredirect,
     maps:get(Family, #{inet => 4, inet6 => 6, inet6fb4 => 0}), tls_settings(How#how.ssl)}.

milliseconds(Time) when is_integer(Time) -> Time;
milliseconds(_) -> -1.

tls_settings(Options) ->
    case xo_tls_options:parse(Options, client) of
        {ok, #{settings := Settings, name := default, protocols := []}, []} -> Settings;
        {ok, #{name := default, protocols := []}, [Other | _]} -> refuse({options, Other});
        {ok, #{name := default}, _} -> refuse({options, lists:keyfind(alpn_advertised_protocols, 1, Options)});
        {ok, _, _} -> refuse({options, lists:keyfind(server_name_indication, 1, Options)});
        {error, Reason} -> refuse(Reason)
    end.

%% The request

prepare(Method, Request) ->
    Name = method_name(Method),
    case Request of
        {Url, Headers} when Method =/= post, Method =/= patch -> {request, Name, url(Url), headers(Headers), <<>>};
        {Url, Headers, Type, Body} when Method =:= post; Method =:= put; Method =:= patch; Method =:= delete ->
            {request, Name, url(Url), with_type(headers(Headers), header({"content-type", Type})), body(Body)};
        _ -> refuse(invalid_request)
    end.

method_name(Method) ->
    Names = #{get => <<"GET">>, head => <<"HEAD">>, post => <<"POST">>, put => <<"PUT">>, patch => <<"PATCH">>,
              delete => <<"DELETE">>, options => <<"OPTIONS">>, trace => <<"TRACE">>},
    case Names of
        #{Method := Name} -> Name;
        _ -> refuse(invalid_method)
    end.

url(Url) ->
    Text = unicode:characters_to_binary(Url),
    is_binary(Text) orelse refuse(invalid_uri),
    case xo@internal@devices@http_url:parse(Text) of
        {ok, Parsed} -> Parsed;
        {error, Flaw} -> refuse(flaw(Flaw))
    end.

headers(Headers) when is_list(Headers) -> lists:map(fun header/1, Headers);
headers(_) -> refuse({headers_error, not_list}).

header({Name, Value}) when is_list(Name) ->
    {xo@internal@devices@http_url:lowercase(bytes(Name, invalid_field)), bytes(Value, invalid_value)};
header(_) -> refuse({headers_error, invalid_field}).

bytes(Text, Flaw) ->
    try iolist_to_binary(Text) catch error:badarg -> refuse({headers_error, Flaw}) end.

with_type(Headers, {_, <<>>}) -> Headers;
with_type(Headers, {Name, _} = Type) -> [Type | [Header || {Other, _} = Header <- Headers, Other =/= Name]].

body({chunkify, Give, State}) -> body({Give, State});
body({Give, State}) when is_function(Give, 1) -> iolist_to_binary(gather(Give, State));
body(Body) ->
    try iolist_to_binary(Body) catch error:badarg -> refuse({bad_body, Body}) end.

gather(Give, State) ->
    case Give(State) of
        {ok, Part, Next} -> [Part | gather(Give, Next)];
        eof -> []
    end.

%% The response

respond(_, {head, _, Status, _, _}, Body, #how{stream = Path} = How)
  when Path =/= none, Status =:= 200 orelse Status =:= 206 ->
    try
        written(file:write_file(Path, <<>>)),
        fold(fun(Part, _) -> written(file:write_file(Path, Part, [append])) end, ok, Body, How),
        saved_to_file
    after
        ?CLIENT:close(Body)
    end;
respond(Method, {head, Version, Status, Reason, Headers}, Body, How) ->
    Bytes = iolist_to_binary(fold(fun(Part, Earlier) -> [Earlier, Part] end, [], Body, How)),
    Content = case How#how.body_format of string -> binary_to_list(Bytes); binary -> Bytes end,
    case How#how.full_result of
        true ->
            Shown = [{binary_to_list(Name), binary_to_list(Value)} || {Name, Value} <- joined(Method, Headers, Bytes)],
            {{binary_to_list(Version), Status, binary_to_list(Reason)}, Shown, Content};
        false -> {Status, Content}
    end.

written(ok) -> ok;
written({error, Reason}) -> refuse({stream_to_file_failed, Reason}).

fold(Add, Total, Body, How) ->
    case succeed(?CLIENT:read(Body), How) of
        {<<>>, _} -> Total;
        {Part, Rest} -> fold(Add, Add(Part, Total), Rest, How)
    end.

%% A body that came in chunks shows as one that did not.
joined(head, Headers, _) -> Headers;
joined(_, Headers, Bytes) ->
    [case Header of
         {<<"transfer-encoding">>, <<"chunked">>} -> {<<"content-length">>, integer_to_binary(byte_size(Bytes))};
         _ -> Header
     end || Header <- Headers].

%% Failures

succeed({ok, Value}, _) -> Value;
succeed({error, Failure}, How) -> refuse(failure(Failure, How#how.ipfamily)).

failure({bad_url, Flaw}, _) -> flaw(Flaw);
failure({bad_header, Name}, _) -> {headers_error, {invalid_header, binary_to_list(Name)}};
failure({not_connected, {url, _, _, Host, Port, _}, Cause}, Family) ->
    Families = case Family of inet6fb4 -> [inet6, inet]; _ -> [Family] end,
    {failed_connect, [{to_address, {binary_to_list(Host), Port}} | [{Each, [Each], cause(Cause)} || Each <- Families]]};
failure(timeout, _) -> timeout;
failure(closed, _) -> socket_closed_remotely;
failure({malformed, Detail}, _) -> {could_not_parse_as_http, Detail}.

flaw(no_scheme) -> {no_scheme};
flaw({bad_scheme, Scheme}) -> {bad_scheme, binary_to_list(Scheme)};
flaw(invalid_uri) -> invalid_uri.

cause(unknown_host) -> nxdomain;
cause({system, <<"ETIMEDOUT">>}) -> timeout;
cause({system, Name}) -> binary_to_atom(xo@internal@devices@http_url:lowercase(Name));
cause({alert, Name, Detail}) -> xo_tls_options:alert(Name, Detail).
