%% Every function of `uri_string`.
-module(uri_string_calls).
-export([main/0]).
-import(check, [call/2, calls/4, int/2, pick/1, list/2]).

either(Text) -> pick([lists:flatten(Text), unicode:characters_to_binary(Text)]).

path() -> list(4, fun() -> pick(["/", "/", "/a", "b", "/.", "/..", "..", "%2e", "%7e%2f", ";x=1", "@"]) end).

address() -> ["[", list(5, fun() -> pick(["1", "aB:", "1:2:3:", ":", "::", "1.2.3.4", "0", "12345"]) end), "]"].

authority() ->
    ["//", pick(["", "", "u@", "U:%70@"]), pick(["h", "Ex%41.COM", "", "1.2.3.4", "[::A]", "[1:2:3:4:5:6:1.2.3.4]"]),
     pick(["", "", ":", ":80", ":443", ":21"]), pick(["", "/"])].

well_formed() ->
    [pick(["", "", "http:", "HTTPS:", "ftp:", "a+b:"]), pick([[], authority()]), path(), pick(["", "?", "?q=%2f%41"]),
     pick(["", "", "#", "#f?"])].

uri() ->
    either(case int(1, 6) of
        1 -> list(6, fun() -> pick(["//", "/", ":", "@", "?", "#", "[", "]", "a", "1", "%", " ", "é"]) end);
        2 -> ["//", address()];
        _ -> well_formed()
    end).

text() -> either(list(4, fun() -> pick(["a", " ", "+", "/", "%", "%41", "%c3%A9", "%ff", "%zz", "é", "€", "~*"]) end)).

parts() ->
    Optional = [{scheme, either(pick(["s", "s", "s", "a b"]))}, {query, text()}, {fragment, text()}],
    Authority = [{host, pick([text(), either("::1")])} | list(2, fun() -> pick([{port, 8}, {userinfo, text()}]) end)],
    maps:from_list([{path, text()} | [Part || Part <- Optional, int(0, 1) =:= 1]] ++ pick([[], Authority])).

query() -> either(list(6, fun() -> pick(["a", "=", "&", "+", "%41", "%zz", "é", "%26%23300%3B", "%c3%a9", "%ff"]) end)).

pairs() -> list(3, fun() -> {text(), pick([true, text(), text()])} end).

encoding() -> pick([utf8, utf8, latin1, utf16, utf32]).

main() ->
    call(allowed_characters, fun uri_string:allowed_characters/0),
    calls(parse, 600, fun uri_string:parse/1, fun() -> [uri()] end),
    calls(recompose, 200, fun uri_string:recompose/1, fun() -> [parts()] end),
    [call(recompose, fun() -> uri_string:recompose(Parts) end) || Parts <- [#{}, #{path => "", other => 1}]],
    calls(normalize, 200, fun uri_string:normalize/1, fun() -> [uri()] end),
    calls(normalize, 100, fun uri_string:normalize/2, fun() -> [uri(), [return_map]] end),
    call(normalize, fun() -> uri_string:normalize(#{scheme => "HTTP", host => <<"H">>, port => 80, path => ""}) end),
    calls(resolve, 300, fun uri_string:resolve/2, fun() -> [pick([uri(), either(path())]), either(well_formed())] end),
    calls(resolve, 100, fun uri_string:resolve/3, fun() -> [uri(), either(well_formed()), [return_map]] end),
    calls(quote, 40, fun uri_string:quote/1, fun() -> [text()] end),
    calls(quote, 40, fun uri_string:quote/2, fun() -> [text(), pick(["/", "+ %"])] end),
    calls(unquote, 80, fun uri_string:unquote/1, fun() -> [text()] end),
    calls(percent_decode, 80, fun uri_string:percent_decode/1,
          fun() -> [pick([text(), #{scheme => "%41", port => 1, pick([host, path, query]) => text()}])] end),
    calls(compose_query, 60, fun uri_string:compose_query/1, fun() -> [pairs()] end),
    calls(compose_query, 60, fun uri_string:compose_query/2, fun() -> [pairs(), [{encoding, encoding()}]] end),
    calls(dissect_query, 200, fun uri_string:dissect_query/1, fun() -> [query()] end),
    calls(transcode, 100, fun uri_string:transcode/2,
          fun() -> [either(["/" | list(3, fun() -> pick(["a", "/%41", "%C3%a9", "%ff", "%zz"]) end)]),
                    [{in_encoding, pick([utf8, latin1])}, {out_encoding, encoding()}]] end),
    call(transcode, fun() -> uri_string:transcode(<<"a%00%00%00%F6"/utf32>>, [{in_encoding, utf32}]) end).
