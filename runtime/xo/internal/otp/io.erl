%% Reading from and writing to devices: the console, a file, or a process that speaks the I/O protocol.
-module(io).
-export([put_chars/1, put_chars/2, nl/0, nl/1, write/1, write/2, format/1, format/2, format/3, fwrite/1, fwrite/2,
         fwrite/3]).
-export([get_line/1, get_line/2, get_chars/2, get_chars/3, fread/2, fread/3, get_password/0]).
-export([columns/0, columns/1, rows/0, rows/1, getopts/0, getopts/1, setopts/1, setopts/2, printable_range/0]).

%% The functions without a device do not call those with one, so that a program carries no processes for them.

put_chars(Chars) ->
    Text = utf8(Chars),
    written(xo_leader:ask({put_chars, unicode, Text}, fun() -> xo_console:put_chars(standard_io, Text) end)).

put_chars(Device, Chars) ->
    Text = utf8(Chars),
    written(ask(Device, {put_chars, unicode, Text}, fun(Console) -> xo_console:put_chars(Console, Text) end)).

written({error, terminated}) -> error(terminated);
written({error, {no_translation, _, _}}) -> error(no_translation);
written({error, _}) -> error(badarg);
written(Reply) -> Reply.

utf8(Chars) ->
    case unicode:characters_to_binary(Chars) of
        Text when is_binary(Text) -> Text;
        _ -> error(badarg)
    end.

nl() -> put_chars(<<"\n">>).

nl(Device) -> put_chars(Device, <<"\n">>).

write(Term) -> put_chars(io_lib:write(Term)).

write(Device, Term) -> put_chars(Device, io_lib:write(Term)).

format(Format) -> format(Format, []).

format(Format, Arguments) -> put_chars(io_lib:format(Format, Arguments)).

format(Device, Format, Arguments) -> put_chars(Device, io_lib:format(Format, Arguments)).

fwrite(Format) -> format(Format).

fwrite(Format, Arguments) -> format(Format, Arguments).

fwrite(Device, Format, Arguments) -> format(Device, Format, Arguments).

get_line(Prompt) -> xo_leader:ask({get_line, unicode, Prompt}, fun() -> xo_console:get_line(Prompt) end).

get_line(Device, Prompt) -> read(Device, {get_line, unicode, Prompt}, fun() -> xo_console:get_line(Prompt) end).

get_chars(Prompt, Count) ->
    xo_leader:ask({get_chars, unicode, Prompt, Count}, fun() -> xo_console:get_chars(Prompt, Count) end).

get_chars(Device, Prompt, Count) when is_integer(Count), Count >= 0 ->
    read(Device, {get_chars, unicode, Prompt, Count}, fun() -> xo_console:get_chars(Prompt, Count) end).

fread(Prompt, Format) ->
    xo_leader:ask({get_until, unicode, Prompt, io_lib, fread, [Format]}, fun() -> xo_console:fread(Prompt, Format) end).

fread({file_descriptor, Serve, File}, _, Format) ->
    Serve(File, {scan, fun(Continuation, Chars) -> io_lib:fread(Continuation, Chars, Format) end});
fread(Device, Prompt, Format) ->
    read(Device, {get_until, unicode, Prompt, io_lib, fread, [Format]}, fun() -> xo_console:fread(Prompt, Format) end).

%% It needs the terminal in raw mode.
get_password() -> {error, enotsup}.

columns() -> geometry(columns).

columns(Device) -> geometry(Device, columns).

rows() -> geometry(rows).

rows(Device) -> geometry(Device, rows).

geometry(Name) -> dimension(xo_leader:ask({get_geometry, Name}, fun() -> xo_console:geometry(Name) end)).

geometry(Device, Name) -> dimension(ask(Device, {get_geometry, Name}, fun(_) -> xo_console:geometry(Name) end)).

dimension(Size) when is_integer(Size), Size > 0 -> {ok, Size};
dimension(_) -> {error, enotsup}.

getopts() -> xo_leader:ask(getopts, fun() -> xo_console:getopts(standard_io) end).

getopts(Device) -> ask(Device, getopts, fun xo_console:getopts/1).

setopts(Options) -> xo_leader:ask({setopts, Options}, fun() -> xo_console:setopts(standard_io, Options) end).

setopts(Device, Options) -> ask(Device, {setopts, Options}, fun(Console) -> xo_console:setopts(Console, Options) end).

printable_range() -> latin1.

read(standard_error, Request, _) -> {error, {request, Request}};
read(Device, Request, FromConsole) -> ask(Device, Request, fun(_) -> FromConsole() end).

ask(standard_io, Request, OfConsole) -> xo_leader:ask(Request, fun() -> OfConsole(standard_io) end);
ask(Device, _, OfConsole) when Device =:= user; Device =:= standard_error -> OfConsole(Device);
ask({file_descriptor, Serve, File}, Request, _) -> Serve(File, Request);
ask(Name, Request, _) when is_atom(Name) ->
    case whereis(Name) of
        undefined -> {error, arguments};
        Server -> xo_leader:request(Server, Request)
    end;
ask(Server, Request, OfConsole) when is_pid(Server) ->
    case xo@internal@term@leaders:is_console(Server) of
        true -> OfConsole(standard_io);
        false -> xo_leader:request(Server, Request)
    end.
