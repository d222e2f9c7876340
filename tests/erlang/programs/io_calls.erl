-module(io_calls).
-export([main/0]).

main() ->
    output(),
    options(),
    server().

output() ->
    Results = [io:put_chars(["é", <<"ф"/utf8>> | <<"\n">>]), io:put_chars(standard_io, "a"),
               io:put_chars(user, <<"b">>), io:put_chars(standard_error, ""),
               io:nl(), io:write({"a", 'B'}), io:write(standard_io, 1.5), io:put_chars(group_leader(), "c"),
               io:nl(user), io:format("plain~n"),
               io:format("~s ~ts~n", [<<229>>, <<"å"/utf8>>]), io:format(standard_io, "~p~n", [lists:seq(100, 140)]),
               io:fwrite("a~n"), io:fwrite("~w~n", [b]), io:fwrite(user, "~w~n", [c])],
    check:show(results, Results),
    [check:show(refused, reason(Fun))
     || Fun <- [fun() -> io:put_chars([a]) end, fun() -> io:put_chars(<<255>>) end, fun() -> io:format("a~w") end,
                fun() -> io:put_chars(nobody, "a") end, fun() -> io:format(standard_error, "~s", [1]) end]].

reason(Fun) -> try Fun() catch error:Reason -> Reason end.

options() ->
    check:show(size, [io:columns(), io:rows(), io:columns(standard_io), io:rows(user)]),
    check:show(others, [io:printable_range(), io:get_line(standard_error, "")]),
    [check:show(Options, {io:setopts(Options), [lists:keyfind(Key, 1, io:getopts()) || Key <- [binary, encoding]]})
     || Options <- [[binary], [list, {encoding, utf8}], [unknown], [{binary, true}, unicode]]],
    check:show(standard_error, [io:setopts(standard_error, [unicode]), io:setopts(standard_error, [binary]),
                                lists:keyfind(encoding, 1, io:getopts(standard_error))]).

server() ->
    Server = spawn(fun() -> serve(<<>>) end),
    register(device, Server),
    check:show(written, [io:put_chars(Server, "é"), io:format(device, "~w", [1]), io:nl(Server), io:write(Server, a)]),
    check:show(asked, [io:get_line(Server, "> "), io:get_chars(Server, '', 2), io:fread(Server, "", "~d"),
                       io:setopts(Server, [binary]), io:columns(Server), io:rows(Server)]),
    check:show(text, io:getopts(Server)),
    check:show(ended, [reason(fun() -> io:put_chars(Server, "a") end), io:get_line(Server, "")]).

serve(Text) ->
    receive
        {io_request, From, Tag, Request} ->
            Reply = fun(Answer) -> From ! {io_reply, Tag, Answer} end,
            case Request of
                {put_chars, unicode, Chars} -> Reply(ok), serve(unicode:characters_to_binary([Text, Chars]));
                {put_chars, unicode, io_lib, format, [Format, Arguments]} ->
                    Reply(ok),
                    serve(unicode:characters_to_binary([Text, io_lib:format(Format, Arguments)]));
                {put_chars, unicode, io_lib, write, [Term]} ->
                    Reply(ok),
                    serve(unicode:characters_to_binary([Text, io_lib:write(Term)]));
                {get_geometry, columns} -> Reply(72), serve(Text);
                getopts -> Reply(Text);
                _ -> Reply(Request), serve(Text)
            end
    end.
