%% Uniform resource identifiers, by RFC 3986. The work is done on binaries, and problems are thrown until the top.
-module(uri_string).
-xo_steady(true).
-export([allowed_characters/0, compose_query/1, compose_query/2, dissect_query/1, normalize/1, normalize/2, parse/1,
         percent_decode/1, quote/1, quote/2, recompose/1, resolve/2, resolve/3, transcode/2, unquote/1]).

%% What each part may hold besides letters and digits.
-define(SCHEME, <<"+-.">>).
-define(UNRESERVED, <<"-._~">>).
-define(NAME, <<"-._~!$&'()*+,;=%">>).
-define(USERINFO, <<"-._~!$&'()*+,;=%:">>).
-define(FIRST_SEGMENT, <<"-._~!$&'()*+,;=%@">>).
-define(PATH, <<"-._~!$&'()*+,;=%:@/">>).
-define(QUERY, <<"-._~!$&'()*+,;=%:@/?">>).

-define(IS_DIGIT(Char), (Char >= $0 andalso Char =< $9)).
-define(IS_HEX(Char), (?IS_DIGIT(Char) orelse Char bor 32 >= $a andalso Char bor 32 =< $f)).

allowed_characters() ->
    Allowed = fun(Marks) -> [Char || Char <- lists:seq(0, 127), consists_of(<<Char>>, Marks)] end,
    [{scheme, Allowed(?SCHEME)}, {userinfo, Allowed(?USERINFO)}, {host, Allowed(?USERINFO) -- "%"},
     {ipv4, ".0123456789"}, {ipv6, ".0123456789:ABCDEFabcdef"}, {regname, Allowed(?NAME)}, {path, Allowed(?PATH)},
     {query, Allowed(?QUERY)}, {fragment, Allowed(?QUERY)}, {reserved, "!#$&'()*+,/:;=?@[]"},
     {unreserved, Allowed(?UNRESERVED)}].

attempt(Work) -> try Work() catch throw:{error, _, _} = Problem -> Problem end.

fail(Kind, Culprit) -> throw({error, Kind, Culprit}).

span(Text, Marks) -> xo@internal@term@uri_text:span(Text, Marks).

consists_of(Text, Marks) -> element(2, span(Text, Marks)) =:= <<>>.

is_utf8(Bytes) -> xo@internal@text@utf8:is_valid(Bytes).

to_binary(Text) when is_binary(Text) -> Text;
to_binary(Text) -> converted(unicode:characters_to_binary(Text)).

converted({_, _, Rest}) -> fail(invalid_input, Rest);
converted(Text) -> Text.

%% Results are lists where the input was.
like(Model, Text) when is_binary(Model) -> Text;
like(_, Text) -> converted(unicode:characters_to_list(Text)).

%% Parsing

parse(Uri) -> attempt(fun() -> as_map(Uri) end).

as_map(Parts) when is_map(Parts) -> Parts;
as_map(Uri) when is_binary(Uri) -> parse_reference(Uri);
as_map(Uri) when is_list(Uri) ->
    #{Key => case Key of port -> Part; _ -> binary_to_list(Part) end || Key := Part <- parse_reference(to_binary(Uri))}.

parse_reference(Text) ->
    case span(Text, ?SCHEME) of
        {<<First, _/binary>> = Scheme, <<$:, Rest/binary>>} when First >= $A ->
            try parse_hierarchy(Rest, #{scheme => Scheme}) catch throw:_ -> fail(invalid_uri, ":") end;
        _ ->
            case span(Text, ?FIRST_SEGMENT) of
                {_, <<$:, _/binary>> = Rest} -> unexpected(Rest);
                _ -> parse_hierarchy(Text, #{})
            end
    end.

unexpected(<<Char/utf8, _/binary>>) -> fail(invalid_uri, [Char]);
unexpected(<<>>) -> fail(invalid_uri, <<>>).

parse_hierarchy(<<"//", Authority/binary>>, Parts) ->
    case span(Authority, ?USERINFO) of
        {User, <<$@, Rest/binary>>} ->
            %% What OTP blames is the first character that would be wrong if there were no user.
            try parse_host(Rest, Parts#{userinfo => User}) catch throw:_ -> parse_host(Authority, Parts) end;
        _ -> parse_host(Authority, Parts)
    end;
parse_hierarchy(Text, Parts) -> parse_path(Text, Parts).

parse_host(<<$[, Bracketed/binary>>, Parts) ->
    {Address, After} = split_binary(Bracketed, address_size(Bracketed, 0)),
    case After of
        <<$], Rest/binary>> ->
            is_ipv6(Address) orelse fail(invalid_uri, binary_to_list(Address)),
            parse_port(Rest, Parts#{host => Address});
        _ -> unexpected(After)
    end;
parse_host(Text, Parts) ->
    {Host, Rest} = span(Text, ?NAME),
    parse_port(Rest, Parts#{host => Host}).

address_size(<<Char, Rest/binary>>, Size) when ?IS_HEX(Char); Char =:= $:; Char =:= $. -> address_size(Rest, Size + 1);
address_size(_, Size) -> Size.

is_ipv6(Address) ->
    case [binary:split(Half, <<":">>, [global]) || Half <- binary:split(Address, <<"::">>)] of
        [Groups] -> count_groups(Groups, 0) =:= 8;
        [[<<>>], [<<>>]] -> true;
        [[<<>>], After] -> count_groups(After, 0) < 8;
        [Before, [<<>>]] -> count_groups(Before ++ [<<"0">>], 0) =< 8;
        [Before, After] -> count_groups(Before ++ After, 0) < 8
    end.

%% What is malformed counts as too many.
count_groups([], Count) -> Count;
count_groups([Group | Rest], Count) ->
    case byte_size(Group) =< 4 andalso Group =/= <<>> andalso << <<Char>> || <<Char>> <= Group, ?IS_HEX(Char) >> of
        Group -> count_groups(Rest, Count + 1);
        _ ->
            case Rest =:= [] andalso is_ipv4(Group) of
                true -> Count + 2;
                false -> 9
            end
    end.

is_ipv4(Address) ->
    Numbers = binary:split(Address, <<".">>, [global]),
    length(Numbers) =:= 4 andalso lists:all(fun is_octet/1, Numbers).

is_octet(Digits) ->
    case number(Digits, undefined) of
        {Value, <<>>} when Value =< 255 -> integer_to_binary(Value) =:= Digits;
        _ -> false
    end.

number(<<Digit, _/binary>> = Text, undefined) when ?IS_DIGIT(Digit) -> number(Text, 0);
number(<<Digit, Rest/binary>>, Value) when ?IS_DIGIT(Digit) -> number(Rest, Value * 10 + Digit - $0);
number(Rest, Value) -> {Value, Rest}.

parse_port(<<$:, Digits/binary>>, Parts) ->
    {Port, Rest} = number(Digits, undefined),
    after_authority(Rest, Parts#{port => Port});
parse_port(Rest, Parts) -> after_authority(Rest, Parts).

after_authority(<<Char, _/binary>> = Rest, _) when Char =/= $/, Char =/= $?, Char =/= $# -> unexpected(Rest);
after_authority(Rest, Parts) -> parse_path(Rest, Parts).

parse_path(Text, Parts) ->
    {Path, Rest} = span(Text, ?PATH),
    case parse_suffix($#, fragment, parse_suffix($?, query, {Rest, Parts#{path => Path}})) of
        {<<>>, All} -> All;
        {Stray, _} -> unexpected(Stray)
    end.

parse_suffix(Mark, Key, {<<Mark, Text/binary>>, Parts}) ->
    {Part, Rest} = span(Text, ?QUERY),
    {Rest, Parts#{Key => Part}};
parse_suffix(_, _, Unchanged) -> Unchanged.

%% Putting together

recompose(Parts) -> attempt(fun() -> compose(Parts) end).

compose(Parts) ->
    Keys = [scheme, userinfo, host, port, path, query, fragment],
    Present = [{Key, Part} || Key <- Keys, #{Key := Part} <- [Parts]],
    is_map_key(path, Parts) andalso length(Present) =:= map_size(Parts) orelse fail(invalid_map, Parts),
    Uri = iolist_to_binary([compose(Key, Part, Parts) || {Key, Part} <- Present]),
    case lists:any(fun({_, Part}) -> is_list(Part) end, Present) of
        true -> binary_to_list(Uri);
        false -> Uri
    end.

compose(scheme, Scheme, _) ->
    Text = to_binary(Scheme),
    Text =/= <<>> andalso consists_of(Text, ?SCHEME) orelse fail(invalid_scheme, Scheme),
    [Text, $:];
compose(userinfo, User, _) -> ["//", escape(User, ?USERINFO)];
compose(host, Host, #{userinfo := _}) -> [$@, compose_host(to_binary(Host))];
compose(host, Host, _) -> ["//", compose_host(to_binary(Host))];
compose(port, undefined, _) -> ":";
compose(port, Port, _) -> [$:, integer_to_binary(Port)];
compose(path, Path, Parts) ->
    case escape(Path, ?PATH) of
        <<First, _/binary>> = Text when First =/= $/, is_map_key(host, Parts) -> [$/, Text];
        Text -> Text
    end;
compose(query, Query, _) -> [$?, escape(Query, ?QUERY)];
compose(fragment, Fragment, _) -> [$#, escape(Fragment, ?QUERY)].

compose_host(Host) ->
    IsAddress = case binary:split(Host, <<"%">>) of
        [Address, Zone] -> Zone =/= <<>> andalso consists_of(Zone, ?UNRESERVED) andalso is_ipv6(Address);
        [Address] -> is_ipv6(Address)
    end,
    case IsAddress of
        true -> [$[, Host, $]];
        false -> escape(Host, ?NAME)
    end.

escape(Part, Marks) -> xo@internal@text@percent:encode(converted(unicode:characters_to_binary(Part)), Marks).

finish(Parts, []) -> compose(Parts);
finish(Parts, [return_map]) -> Parts.

%% Normalizing and resolving

normalize(Uri) -> normalize(Uri, []).

normalize(Uri, Options) ->
    attempt(fun() ->
        Parts = #{Key => normalize_part(Key, Part) || Key := Part <- as_map(Uri)},
        finish(without_dots(by_scheme(to_binary(maps:get(scheme, Parts, <<>>)), Parts)), Options)
    end).

normalize_part(port, Port) -> Port;
normalize_part(Key, Part) -> like(Part, normalize_text(Key, to_binary(Part))).

normalize_text(scheme, Scheme) -> lowercase(Scheme);
normalize_text(host, Host) -> normalize_escapes(lowercase(Host));
normalize_text(_, Text) -> normalize_escapes(Text).

lowercase(Text) -> << <<(if Char >= $A, Char =< $Z -> Char + 32; true -> Char end)>> || <<Char>> <= Text >>.

normalize_escapes(Text) -> map_escapes(Text, fun(Byte) -> xo@internal@text@percent:encode(Byte, ?UNRESERVED) end).

by_scheme(Scheme, Parts) ->
    Ports = #{<<"http">> => 80, <<"https">> => 443, <<"ftp">> => 21, <<"ssh">> => 22, <<"sftp">> => 22,
              <<"tftp">> => 69},
    case Parts of
        #{port := Port} when Port =:= map_get(Scheme, Ports); Port =:= undefined ->
            by_scheme(Scheme, maps:remove(port, Parts));
        #{path := Path} when Path =:= [] orelse Path =:= <<>>, Scheme =:= <<"http">> orelse Scheme =:= <<"https">> ->
            Parts#{path := like(Path, <<"/">>)};
        _ -> Parts
    end.

%% Section 5.2.4 of the RFC. Each segment that is kept has its slash before it.
remove_dots(<<"../", Rest/binary>>, Kept) -> remove_dots(Rest, Kept);
remove_dots(<<"./", Rest/binary>>, Kept) -> remove_dots(Rest, Kept);
remove_dots(Last, Kept) when Last =:= <<>>; Last =:= <<".">>; Last =:= <<"..">> ->
    iolist_to_binary(lists:reverse(Kept));
remove_dots(Path, Kept) ->
    Size = case binary:match(Path, <<"/">>, [{scope, {1, byte_size(Path) - 1}}]) of
        {Slash, _} -> Slash;
        nomatch -> byte_size(Path)
    end,
    case split_binary(Path, Size) of
        {<<"/.">>, Rest} -> remove_dots(at_least_slash(Rest), Kept);
        {<<"/..">>, Rest} -> remove_dots(at_least_slash(Rest), case Kept of [] -> []; [_ | Outer] -> Outer end);
        {Segment, Rest} -> remove_dots(Rest, [Segment | Kept])
    end.

at_least_slash(<<>>) -> <<"/">>;
at_least_slash(Path) -> Path.

resolve(Reference, Base) -> resolve(Reference, Base, []).

resolve(Reference, Base, Options) -> attempt(fun() -> finish(target(as_map(Reference), Base), Options) end).

target(#{scheme := _} = Reference, _) -> without_dots(Reference);
target(Reference, Base) ->
    case as_map(Base) of
        #{scheme := _} = Parts -> inherit(Reference, Parts);
        _ -> fail(invalid_scheme, "")
    end.

inherit(#{host := _} = Reference, #{scheme := Scheme}) -> without_dots(Reference#{scheme => Scheme});
inherit(#{path := Path} = Reference, Base) ->
    Merged = maps:merge(maps:with([scheme, userinfo, host, port], Base), Reference),
    case to_binary(Path) of
        <<>> -> maps:merge(maps:with([query], Base), Merged#{path := map_get(path, Base)});
        <<$/, _/binary>> -> without_dots(Merged);
        Relative -> without_dots(Merged#{path := like(Path, <<(directory(Base))/binary, Relative/binary>>)})
    end.

directory(#{path := Path} = Base) ->
    case to_binary(Path) of
        <<>> when is_map_key(host, Base) -> <<"/">>;
        Text -> binary_part(Text, 0, byte_size(Text) - byte_size(lists:last(binary:split(Text, <<"/">>, [global]))))
    end.

without_dots(#{path := Path} = Parts) -> Parts#{path := like(Path, remove_dots(to_binary(Path), []))}.

%% Percent-encoding

map_escapes(Text, Change) -> map_escapes(Text, Change, <<>>).

map_escapes(<<$%, High, Low, Rest/binary>>, Change, Done) when ?IS_HEX(High), ?IS_HEX(Low) ->
    map_escapes(Rest, Change, <<Done/binary, (Change(binary:decode_hex(<<High, Low>>)))/binary>>);
map_escapes(<<$%, High, Low, _/binary>>, _, _) -> fail(invalid_percent_encoding, <<$%, High, Low>>);
map_escapes(<<Byte, Rest/binary>>, Change, Done) -> map_escapes(Rest, Change, <<Done/binary, Byte>>);
map_escapes(<<>>, _, Done) -> Done.

unescape(Text) -> map_escapes(Text, fun(Byte) -> Byte end).

quote(Text) -> quote(Text, "").

quote(Text, Safe) -> attempt(fun() -> like(Text, escape(Text, <<?UNRESERVED/binary, (to_binary(Safe))/binary>>)) end).

%% For a binary, OTP throws the error.
unquote(Text) when is_binary(Text) ->
    Bytes = unescape(Text),
    is_utf8(Bytes) orelse fail(invalid_utf8, Bytes),
    Bytes;
unquote(Text) -> attempt(fun() -> like(Text, unquote(to_binary(Text))) end).

percent_decode(Parts) when is_map(Parts) ->
    try #{Key => decode_part(Key, Part) || Key := Part <- Parts} catch throw:Problem -> Problem end;
percent_decode(Text) -> unquote(Text).

decode_part(Key, Part) when Key =:= scheme; Key =:= port -> Part;
decode_part(Key, Part) ->
    case unquote(Part) of
        {error, Kind, Culprit} -> throw({error, {invalid, {Key, {Kind, Culprit}}}});
        Decoded -> Decoded
    end.

transcode(Uri, Options) ->
    #{in_encoding := From, out_encoding := To} =
        maps:from_list([{in_encoding, utf8}, {out_encoding, utf8} | lists:reverse(Options)]),
    attempt(fun() ->
        Chars = recode(converted(unicode:characters_to_list(Uri, From)), <<>>, From, To),
        case is_binary(Uri) of
            true -> converted(unicode:characters_to_binary(Chars, utf8, To));
            false -> Chars
        end
    end).

%% The bytes of escapes that follow each other are converted together.
recode([$%, High, Low | Rest], Bytes, From, To) when ?IS_HEX(High), ?IS_HEX(Low) ->
    recode(Rest, <<Bytes/binary, (binary:decode_hex(<<High, Low>>))/binary>>, From, To);
recode([$%, _, _ | _] = Malformed, _, _, _) -> fail(invalid_percent_encoding, Malformed);
recode([Char | Rest], <<>>, From, To) -> [Char | recode(Rest, <<>>, From, To)];
recode([], <<>>, _, _) -> [];
recode(Rest, Bytes, From, To) ->
    Digits = binary:encode_hex(converted(unicode:characters_to_binary(Bytes, From, To))),
    [Char || <<High, Low>> <= Digits, Char <- [$%, High, Low]] ++ recode(Rest, <<>>, From, To).

%% Forms

compose_query(Pairs) -> compose_query(Pairs, [{encoding, utf8}]).

compose_query([], _) -> [];
compose_query(Pairs, Options) ->
    attempt(fun() ->
        Query = iolist_to_binary(lists:join($&, lists:map(fun(Pair) -> compose_pair(Pair, Options) end, Pairs))),
        case lists:any(fun({Key, Value}) -> is_list(Key) orelse is_list(Value) end, Pairs) of
            true -> binary_to_list(Query);
            false -> Query
        end
    end).

compose_pair({Key, true}, Options) -> form_encode(Key, Options);
compose_pair({Key, Value}, Options) -> [form_encode(Key, Options), $=, form_encode(Value, Options)].

form_encode(Text, [{encoding, Encoding}]) when is_list(Text); is_binary(Text) ->
    Escaped = xo@internal@text@percent:encode(form_bytes(to_binary(Text), Encoding), <<"*-._ ">>),
    binary:replace(Escaped, <<" ">>, <<"+">>, [global]);
form_encode(Text, _) -> fail(invalid_input, Text).

form_bytes(Text, Encoding) when Encoding =:= utf8; Encoding =:= unicode -> Text;
form_bytes(Text, latin1) -> << <<(in_latin1(Char))/binary>> || Char <- converted(unicode:characters_to_list(Text)) >>;
form_bytes(_, Encoding) -> fail(invalid_encoding, Encoding).

in_latin1(Char) when Char =< 255 -> <<Char>>;
in_latin1(Char) -> <<"&#", (integer_to_binary(Char))/binary, ";">>.

dissect_query(Empty) when Empty =:= <<>>; Empty =:= [] -> [];
dissect_query(Query) ->
    attempt(fun() -> [dissect_pair(Pair, Query) || Pair <- binary:split(to_binary(Query), <<"&">>, [global])] end).

dissect_pair(Pair, Query) ->
    case [like(Query, expand_references(form_decode(Half, <<>>), <<>>)) || Half <- binary:split(Pair, <<"=">>)] of
        [Key] -> {Key, true};
        [Key, Value] -> {Key, Value}
    end.

form_decode(<<$+, Rest/binary>>, Done) -> form_decode(Rest, <<Done/binary, $\s>>);
form_decode(<<$%, High, Low, Rest/binary>>, Done) when ?IS_HEX(High), ?IS_HEX(Low) ->
    form_decode(Rest, <<Done/binary, (binary:decode_hex(<<High, Low>>))/binary>>);
form_decode(<<$%, _, _, _/binary>> = Malformed, _) -> fail(invalid_percent_encoding, like([], Malformed));
form_decode(<<Char/utf8, Rest/binary>>, Done) -> form_decode(Rest, <<Done/binary, Char/utf8>>);
form_decode(<<Byte, _/binary>>, _) -> fail(invalid_character, [Byte]);
form_decode(<<>>, Done) -> Done.

%% Browsers send `&#300;` for a character that the form's encoding lacks.
expand_references(<<"&#", Digits/binary>>, Done) ->
    case number(Digits, 0) of
        {Char, <<$;, Rest/binary>>} -> expand_references(Rest, <<Done/binary, Char/utf8>>);
        {_, <<Byte, _/binary>>} -> fail(invalid_input, [Byte])
    end;
expand_references(<<Char/utf8, Rest/binary>>, Done) -> expand_references(Rest, <<Done/binary, Char/utf8>>);
expand_references(<<Byte, _/binary>>, _) -> fail(invalid_input, [Byte]);
expand_references(<<>>, Done) -> Done.
