%% The hashes and checksums of `erlang`, its external term format and its packets.
-module(erlang_encoding_calls).
-export([main/0]).
-import(check, [call/2, calls/4, show/2, int/2, pick/1, list/2]).

main() -> hashes(), checksums(), external(), packets().

edges() ->
    Numbers = [Sign * (1 bsl Bits) + Step || Bits <- [0, 8, 27, 31, 32, 63, 64, 130], Sign <- [1, -1], Step <- [-1, 0]],
    Numbers ++ [0.0, -0.0, 1.0e300, '', 'é', 'λ', a_rather_long_name_of_an_atom, nil, false, "abcd", "abcde", [1 | 2],
                [1, 2, 300, 4, a], [[]], #{}, #{1 => a, 1.0 => b, <<"k">> => #{}}, <<1:1>>, <<-1:107>>].

bytes() -> list_to_binary(list(40, fun() -> int(0, 255) end)).

value() -> list_to_tuple(list(3, fun() -> pick([check:term(), bytes(), pick(edges())]) end)).

large() ->
    [1 bsl 2100, erlang:make_tuple(300, a), lists:duplicate(65535, 1), lists:duplicate(65536, 1),
     list_to_atom(lists:duplicate(200, $λ))].

hashes() ->
    [show({phash2, Term}, {erlang:phash2(Term), erlang:phash2([x, Term], 1 bsl 32)}) || Term <- edges()],
    calls(phash2, 200, fun erlang:phash2/2, fun() -> [value(), pick([0, 1, 1000, 1 bsl 32, 1 bsl 32, 1 bsl 33])] end),
    show(phash2, erlang:phash2(#{Key => -Key || Key <- lists:seq(1, 100)})),
    show(identities, [erlang:phash2(Term) =:= erlang:phash2(Term) || Term <- [self(), make_ref(), fun main/0]]).

checksums() ->
    Word = fun() -> int(0, 65520) * 65536 + int(0, 65520) end,
    [calls(Label, 10, Fun, fun() -> [pick([bytes(), [1, bytes()], a])] end)
     || {Label, Fun} <- [{crc32, fun erlang:crc32/1}, {adler32, fun erlang:adler32/1}, {md5, fun erlang:md5/1}]],
    [calls(continued, 10, Fun, fun() -> [pick([Word(), Word(), -1]), bytes()] end)
     || Fun <- [fun erlang:crc32/2, fun erlang:adler32/2]],
    [calls(combine, 10, Fun, fun() -> [Word(), Word(), pick([1, 9, Word()])] end)
     || Fun <- [fun erlang:crc32_combine/3, fun erlang:adler32_combine/3]],
    show(md5, erlang:md5_final(erlang:md5_update(erlang:md5_update(erlang:md5_init(), "a"), [<<"bc">>]))).

external() ->
    Trip = fun(Term) -> binary_to_term(term_to_binary(Term)) =:= Term end,
    [show(Term, {term_to_binary(Term, [deterministic]), Trip(Term)}) || Term <- edges() ++ list(200, fun value/0)],
    show(large, [{erlang:crc32(term_to_binary(Term)), Trip(Term)} || Term <- large()]),
    show(identities, Trip({self(), make_ref()})),
    show(others, [iolist_to_binary(erlang:term_to_iovec(a)), iolist_to_binary(erlang:term_to_iovec(a, [])),
                  erlang:external_size(a) >= 4, erlang:external_size(a, []) >= 4]),
    call(option, fun() -> term_to_binary(a, [other]) end),
    Inputs = [<<>>, <<131>>, <<131, 100, 1:16, 233>>, <<131, 115, 1, $a, 0>>, <<131, 119, 1, 255>>, <<131, 110, 0, 0>>,
              <<131, 99, "1.50000000000000000000e+00", 0:40>>, <<131, 116, 2:32, 97, 1, 106, 97, 1, 106>>,
              <<131, 108, -1:32, 106>>, <<131, 108, 0:32, 97, 1>>, <<131, 77, 1:32, 8, 1>>, <<131, 77, 1:32, 9, 1>>,
              <<131, 77, 1:32, 0, 1>>, <<131, 70, -1:64>>, <<130, 106>>, a],
    [call({Input, Options}, fun() -> binary_to_term(Input, Options) end)
     || Input <- Inputs, Options <- [[], [used], [other]]],
    show(safe, binary_to_term(term_to_binary({ok, 1}), [safe])),
    calls(truncated, 40, fun binary_to_term/1, fun() ->
        Whole = term_to_binary(check:term()),
        [binary_part(Whole, 0, int(0, byte_size(Whole)))]
    end).

packets() ->
    calls(packet, 300, fun erlang:decode_packet/3, fun() ->
        [pick([raw, 0, 1, 2, 4, 3, line, line]), list_to_binary(list(8, fun() -> pick([0, 0, 2, $\n]) end)),
         list(1, fun() -> pick([{packet_size, 3}, {line_length, 3}, other]) end)]
    end),
    show(delimiter, erlang:decode_packet(line, <<"a\nb;c">>, [{line_delimiter, $;}])),
    Starts = ["GET / HTTP/1.1", "PATCH  /a?b=c  HTTP/1.0", "OPTIONS * HTTP/1.1", "GET http://a:80/b HTTP/1.1", "GET /",
              "GET HTTPS://a HTTP/1.1", "GET http://[::1]:8/ HTTP/1.1", "GET http://a:x/ HTTP/1.1", "get a HTTP/1.1",
              "CONNECT a:443 HTTP/1.1", "GET", "GET / FTP/1.1", "GET / HTTP/1", "", " GET /", "HTTP/1.1 200 All good",
              "HTTP/1.1 204", "HTTP/1.1 x", "HTTP/1.1"],
    [show(Line, erlang:decode_packet(Type, list_to_binary([Line, End]), []))
     || Line <- Starts, {Type, End} <- [{http, "\r\nx"}, {http_bin, "\n"}, {http, ""}]],
    Headers = ["Host: a", "content-LENGTH:  12 ", "x-my_own-1a:", "A: b\r\n c", "A : b", ": b", "A", "", "a/b: c",
               "proxy-connection: a", "ETag: a", "cookie:a", "user-agent: a", "WWW-Authenticate: a"],
    [show(Line, erlang:decode_packet(Type, list_to_binary([Line, End]), []))
     || Line <- Headers, {Type, End} <- [{httph, "\r\nx"}, {httph_bin, "\n\n"}, {httph, "\r\n"}]].
