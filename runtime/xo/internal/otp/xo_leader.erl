%% Sends what is for `standard_io` to the group leader, and answers the requests that a leader passes to the console.
-module(xo_leader).
-export([ask/2, request/2, or_console/1, give/2]).

-define(LEADERS, xo@internal@term@leaders).

ask(Request, OfConsole) ->
    case ?LEADERS:router() of
        none -> OfConsole();
        {some, {Route, _}} -> Route(Request, OfConsole)
    end.

request(Server, Request) ->
    Monitor = monitor(process, Server),
    Server ! {io_request, self(), Monitor, Request},
    receive
        {io_reply, Monitor, Reply} ->
            demonitor(Monitor, [flush]),
            Reply;
        {'DOWN', Monitor, _, _, _} -> {error, terminated}
    end.

or_console({some, Leader}) -> Leader;
or_console(none) -> ?LEADERS:console(fun console/0).

%% Using shared terms is what keeps the program to one scheduler.
give(Leader, Pid) when is_pid(Leader), is_pid(Pid) ->
    xo@internal@term@shared:exclusively(fun() -> ?LEADERS:set_router({fun route/2, fun serve/0}) end),
    ?LEADERS:give(Leader, Pid) orelse error(badarg);
give(_, _) -> error(badarg).

route(Request, OfConsole) ->
    maybe
        {some, Leader} ?= ?LEADERS:own(),
        false ?= ?LEADERS:is_console(Leader),
        request(Leader, Request)
    else _ -> OfConsole()
    end.

%% Only a program that may send it requests carries what serves them.
console() ->
    xo@internal@term@processes:await_mail(),
    case ?LEADERS:router() of
        {some, {_, Serve}} -> Serve();
        none -> xo@internal@process@mailbox:flush()
    end,
    console().

serve() ->
    receive
        {io_request, From, Tag, Request} when is_pid(From) ->
            From ! {io_reply, Tag, try answer(Request) catch error:_ -> {error, request} end};
        _ -> ignored
    end.

write({put_chars, Encoding, Chars}) ->
    <<_/binary>> = Text = unicode:characters_to_binary(Chars, Encoding),
    xo_console:put_chars(standard_io, Text).

answer({put_chars, Encoding, io_lib, format, [Format, Arguments]}) ->
    write({put_chars, Encoding, io_lib:format(Format, Arguments)});
answer({get_line, unicode, Prompt}) -> xo_console:get_line(Prompt);
answer({get_chars, unicode, Prompt, Count}) -> xo_console:get_chars(Prompt, Count);
answer({get_until, unicode, Prompt, io_lib, fread, [Format]}) -> xo_console:fread(Prompt, Format);
answer({get_geometry, Name}) -> xo_console:geometry(Name);
answer(getopts) -> xo_console:getopts(standard_io);
answer({setopts, Options}) -> xo_console:setopts(standard_io, Options);
answer(Request) -> write(Request).
