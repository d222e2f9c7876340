%% The lines of HTTP/1, for erlang:decode_packet/3. Form turns a binary into the kind of text that is wanted.
-module(xo_http_packet).
-xo_steady(true).
-export([first_line/2, header/2]).

-define(BYTES, xo@internal@term@packet_bytes).

-define(METHODS, ['OPTIONS', 'GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'TRACE']).

%% A header's number is its position here.
-define(HEADERS,
        ['Cache-Control', 'Connection', 'Date', 'Pragma', 'Transfer-Encoding', 'Upgrade', 'Via', 'Accept',
         'Accept-Charset', 'Accept-Encoding', 'Accept-Language', 'Authorization', 'From', 'Host', 'If-Modified-Since',
         'If-Match', 'If-None-Match', 'If-Range', 'If-Unmodified-Since', 'Max-Forwards', 'Proxy-Authorization',
         'Range', 'Referer', 'User-Agent', 'Age', 'Location', 'Proxy-Authenticate', 'Public', 'Retry-After', 'Server',
         'Vary', 'Warning', 'Www-Authenticate', 'Allow', 'Content-Base', 'Content-Encoding', 'Content-Language',
         'Content-Length', 'Content-Location', 'Content-Md5', 'Content-Range', 'Content-Type', 'Etag', 'Expires',
         'Last-Modified', 'Accept-Ranges', 'Set-Cookie', 'Set-Cookie2', 'X-Forwarded-For', 'Cookie', 'Keep-Alive',
         'Proxy-Connection']).

first_line(Line, Form) -> or_error(start(without_ending(Line), Form), Line, Form).

header(Line, Form) -> or_error(field(without_ending(Line), Form), Line, Form).

or_error({ok, Packet}, _, _) -> Packet;
or_error(_, Line, Form) -> {http_error, Form(Line)}.

without_ending(Line) ->
    case Line of
        <<Text:(byte_size(Line) - 2)/binary, "\r\n">> -> Text;
        <<Text:(byte_size(Line) - 1)/binary, "\n">> -> Text;
        _ -> Line
    end.

start(<<"HTTP/", _/binary>> = Text, Form) ->
    maybe
        {Version, <<Blank, AfterVersion/binary>>} ?= version(Text),
        true ?= is_blank(Blank),
        {Status, Phrase} ?= number(skip_blanks(AfterVersion)),
        {ok, {http_response, Version, Status, Form(skip_blanks(Phrase))}}
    end;
start(Text, Form) ->
    maybe
        {<<_, _/binary>> = Method, <<Blank, AfterMethod/binary>>} ?= token(Text),
        true ?= is_blank(Blank),
        FromTarget = skip_blanks(AfterMethod),
        {<<_, _/binary>> = Target, Rest} ?= split_binary(FromTarget, ?BYTES:word_size(FromTarget)),
        {Version, _} ?= if Rest =:= <<>> -> {{0, 9}, <<>>}; true -> version(skip_blanks(Rest)) end,
        {ok, {http_request, element(2, known(Method, ?METHODS, 1, Form)), target(Target, Form), Version}}
    end.

version(Text) ->
    maybe
        <<"HTTP/", Numbers/binary>> ?= Text,
        {Major, <<".", AfterDot/binary>>} ?= number(Numbers),
        {Minor, Rest} ?= number(AfterDot),
        {{Major, Minor}, Rest}
    else _ -> error
    end.

number(Text) ->
    case split_binary(Text, ?BYTES:digits_size(Text)) of
        {<<>>, _} -> error;
        {Digits, Rest} -> {binary_to_integer(Digits), Rest}
    end.

target(<<"*">>, _) -> '*';
target(<<"/", _/binary>> = Path, Form) -> {abs_path, Form(Path)};
target(Text, Form) ->
    case until(Text, $:) of
        {_, <<>>} -> {abs_path, Form(Text)};
        {Scheme, <<":", Rest/binary>>} ->
            case {?BYTES:capitalised(Scheme), Rest} of
                {<<"Http">>, <<"//", Place/binary>>} -> absolute(http, Place, Form);
                {<<"Https">>, <<"//", Place/binary>>} -> absolute(https, Place, Form);
                _ -> {scheme, Form(Scheme), Form(Rest)}
            end
    end.

absolute(Scheme, Text, Form) ->
    {Authority, Path} = until(Text, $/),
    {Host, AfterHost} = host(Authority),
    {absoluteURI, Scheme, Form(Host), port(AfterHost), Form(if Path =:= <<>> -> <<"/">>; true -> Path end)}.

host(<<"[", _/binary>> = Authority) ->
    case until(Authority, $]) of
        {Address, <<"]", Rest/binary>>} -> {<<Address/binary, "]">>, Rest};
        _ -> until(Authority, $:)
    end;
host(Authority) -> until(Authority, $:).

port(Text) ->
    maybe
        <<":", Digits/binary>> ?= Text,
        {Port, <<>>} ?= number(Digits),
        true ?= Port > 0,
        Port
    else _ -> undefined
    end.

field(<<>>, _) -> {ok, http_eoh};
field(Text, Form) ->
    maybe
        {Name, <<":", Value/binary>>} ?= token(Text),
        {Number, Field} = known(?BYTES:capitalised(Name), ?HEADERS, 1, Form),
        {ok, {http_header, Number, Field, Form(Name), Form(skip_blanks(Value))}}
    end.

known(Name, [], _, Form) -> {0, Form(Name)};
known(Name, [Atom | Rest], Number, Form) ->
    case atom_to_binary(Atom) of
        Name -> {Number, Atom};
        _ -> known(Name, Rest, Number + 1, Form)
    end.

is_blank(Byte) -> Byte =:= $\s orelse Byte =:= $\t.

skip_blanks(Text) -> element(2, split_binary(Text, ?BYTES:blanks_size(Text))).

token(Text) -> split_binary(Text, ?BYTES:token_size(Text)).

until(Text, End) -> split_binary(Text, ?BYTES:size_until(Text, End)).
