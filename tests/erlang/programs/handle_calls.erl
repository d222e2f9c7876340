%% Files that stay open: file, and io on a file.
-module(handle_calls).
-export([main/0]).

-include_lib("kernel/include/file.hrl").

-define(NAME, "handle_calls.tmp").
-define(OTHER, "handle_calls.other").

main() ->
    [Test(Kind) || Kind <- [[raw], []], Test <- [fun opening/1, fun reading/1, fun writing/1, fun closing/1]],
    encodings(),
    options(),
    copying(),
    attributes(),
    consulting(),
    show(removed, [file:delete(?NAME), file:delete(?OTHER)]).

show(Label, Value) -> io:format("~w: ~w~n", [Label, Value]).

attempt(Action) ->
    try Action()
    catch Class:Reason -> {Class, Reason}
    end.

%% Shows what each action gives, and then what the file holds. In OTP, most errors close a file that is not raw.
session(Label, Content, Modes, Actions) ->
    ok = file:write_file(?NAME, Content),
    case file:open(?NAME, Modes) of
        {ok, File} ->
            Results = [attempt(fun() -> act(File, Action) end) || Action <- Actions],
            file:close(File),
            show({Label, Modes}, {Results, file:read_file(?NAME)});
        Error -> show({Label, Modes}, Error)
    end.

act(File, {read, Count}) -> file:read(File, Count);
act(File, line) -> file:read_line(File);
act(File, {write, Data}) -> file:write(File, Data);
act(File, {go, Place}) -> file:position(File, Place);
act(File, where) -> file:position(File, cur);
act(File, {pread, Place, Count}) -> file:pread(File, Place, Count);
act(File, {pread, Parts}) -> file:pread(File, Parts);
act(File, {pwrite, Place, Data}) -> file:pwrite(File, Place, Data);
act(File, {pwrite, Parts}) -> file:pwrite(File, Parts);
act(File, truncate) -> file:truncate(File);
act(File, sync) -> {file:sync(File), file:datasync(File)};
act(File, {advise, Advice}) -> file:advise(File, 0, 4, Advice);
act(File, {allocate, Offset, Size}) -> file:allocate(File, Offset, Size);
act(File, size) ->
    case file:read_file_info(File, [{time, posix}]) of
        {ok, Info} -> {Info#file_info.size, {ok, Info} =:= file:read_file_info(?NAME, [{time, posix}])};
        Error -> Error
    end;
act(File, close) -> file:close(File);
act(File, get_line) -> io:get_line(File, "> ");
act(File, {get, Count}) -> io:get_chars(File, "> ", Count);
act(File, {put, Chars}) -> io:put_chars(File, Chars);
act(File, {format, Format, Arguments}) -> io:format(File, Format, Arguments);
act(File, {fread, Format}) -> io:fread(File, "", Format);
act(File, {set, Options}) -> io:setopts(File, Options);
act(File, options) -> io:getopts(File);
act(File, columns) -> io:columns(File).

opening(Kind) ->
    Modes = [[], [read], [write], [read, write], [append], [append, read], [write, append], [exclusive], [write, sync],
             [read, exclusive], [read, write, binary, read_ahead, delayed_write], [read, {read_ahead, 2}],
             [write, {delayed_write, 100, 1000}], [unheard_of], [{encoding, unheard_of}], [{encoding, utf8}]],
    [session(open, "abcdef", Kind ++ Each, Actions)
     || Each <- Modes, Actions <- [[where, {read, 2}], [{write, "X"}], [where, {write, "X"}, where]],
        Kind =:= [raw] orelse length(Actions) < 3],
    Refused = [{"handle_calls.absent", [read]}, {".", [read]}, {".", [write]}, {?NAME ++ "/a", [write]}, {"", [read]},
               {"absent/", [write]}, {[0], [read]}, {42, [read]}],
    show(refused, [file:open(Name, Kind ++ Each) || {Name, Each} <- Refused]),
    file:delete(?OTHER),
    {ok, File} = file:open(?OTHER, [exclusive | Kind]),
    show(exclusive, [file:write(File, "new"), file:close(File), file:write_file(?OTHER, "x", [exclusive])]).

reading(Kind) ->
    [begin
         session(read, "abcdef", Modes, [{read, 0}, {read, 4}, {read, 4}, {read, 4}, {read, 0}, {read, -1}, {read, a}]),
         session(line, "a\r\n\nb\rc\nlast\r", Modes, [line, where, line, {read, 1}, line, line, line]),
         session(go, "abcdef", Modes, [{go, 2}, {read, 1}, {go, {cur, -2}}, {read, 1}, {go, eof}, {go, {eof, 3}},
                                       {read, 1}, {go, {bof, -1}}, {go, {cur, -20}}, where, {go, bof}, {go, up},
                                       {go, 5 bsl 32}, {read, 1}]),
         session(pread, "abcdef", Modes, [{pread, 1, 2}, {pread, 4, 9}, {pread, 6, 1}, {pread, -1, 1},
                                          {pread, {eof, -2}, 1}, {pread, [{0, 1}, {9, 1}, {5, 2}]}, {pread, []}])
     end || Modes <- [Kind, [binary, read_ahead | Kind]]],
    Long = binary:copy(<<"0123456789">>, 20000),
    ok = file:write_file(?NAME, [Long, "\n", Long]),
    {ok, File} = file:open(?NAME, [binary | Kind]),
    show(long, [file:read_line(File) =:= {ok, <<Long/binary, "\n">>}, file:read(File, 1 bsl 20) =:= {ok, Long}]),
    file:close(File).

writing(Kind) ->
    Both = [read, write, binary | Kind],
    session(write, "", Both, [{write, [<<"a">>, $b, ["c"]]}, {write, <<>>}, {write, [300]}, {write, <<1:3>>},
                              {write, a}, {go, 5}, {write, "z"}, sync, size]),
    session(mixed, "one\ntwo\nthree\n", Both, [line, {write, "TW"}, line, {pwrite, 8, "T"}, {go, 8}, line]),
    session(pwrite, "abcdef", Both, [{pwrite, 1, "X"}, {pwrite, [{0, "1"}, {7, "2"}]}, {pwrite, [{0, "3"}, {-1, "4"}]},
                                     {pwrite, -1, "X"}, {pwrite, {eof, 0}, "!"}]),
    session(truncate, "one\ntwo\n", Both, [line, {go, 4}, truncate, line, {go, 6}, truncate, size]),
    session(truncate, "abc", Kind, [sync, truncate]),
    session(append, "abc", [append | Both], [{go, 0}, {write, "d"}, where, {go, 1}, {read, 9}]),
    session(advise, "abc", Both, [{allocate, 0, 2}, {advise, sequential}, {advise, dont_need}, {advise, unheard_of}]).

closing(Kind) ->
    session(closed, "abc", [read, write | Kind], [close, {read, 1}, line, {write, "x"}, where, {pread, 0, 1},
                                                  {pwrite, 0, "x"}, truncate, sync, size, close]),
    {ok, Stale} = file:open(?NAME, [write | Kind]),
    ok = file:close(Stale),
    {ok, Fresh} = file:open(?OTHER, [write | Kind]),
    show(stale, [file:write(Stale, "x"), file:close(Stale), file:write(Fresh, "y"), file:close(Fresh),
                 file:read_file(?OTHER)]),
    show(no_file, [file:close(42), file:read(42, 1), file:write(42, "a"), file:position(42, 0), file:sync(42)]).

encodings() ->
    Text = [$a, 16#E9, $\r, $\n, 16#10A, 16#1F991, $\n, $z],
    Wide = [unicode, utf16, {utf16, little}, utf32, {utf32, little}],
    [begin
         Bytes = unicode:characters_to_binary(Text, unicode, Encoding),
         Modes = [{encoding, Encoding} | Form],
         session(lines, Bytes, Modes, [options, get_line, where, get_line, get_line, get_line]),
         session(chars, Bytes, Modes, [{get, 0}, {get, 2}, where, {get, 4}, {get, 9}, {get, 1}]),
         session(bytes, Bytes, Modes, [{read, 1}, {read, 1}, {read, 3}]),
         session(put, "", [write | Modes], [{put, Text}, {write, <<16#E9>>}, {format, "~w~ts", [1, [16#3B1]]}])
     end || Encoding <- Wide, Form <- [[], [binary]]],
    [begin
         session(latin1, <<"a", 16#E9, "\r\n", 16#FF, "b">>, Form, [get_line, {get, 1}, {read, 1}, {get, 1}]),
         session(latin1, "", [write | Form], [{put, [16#E9]}, {put, <<16#E9/utf8>>}, {put, [16#3B1]}]),
         [session(invalid, Bytes, [{encoding, Encoding} | Form], [Action])
          || {Encoding, Bytes} <- [{utf8, <<16#C3, 16#28>>}, {utf8, <<16#C3>>}, {utf32, <<-1:32>>}],
             Action <- [get_line, {get, 1}, {read, 1}, line]]
     end || Form <- [[], [binary]]].

options() ->
    session(options, "ab\ncd\n", [read, write], [options, {set, [binary]}, get_line, {set, [list, {encoding, utf8}]},
                                                options, get_line, {put, [16#3B1]}, {set, [unheard_of]}, columns,
                                                {set, [{encoding, {utf16, little}}, {binary, true}]}, options,
                                                {set, [latin1]}, options]),
    session(fread, "12 ab\n 3.5 rest\nx", [], [{fread, "~d ~s"}, {fread, "~f"}, get_line, {fread, "~d"}]),
    session(fread, "", [], [{fread, "~d"}]),
    session(wrong_way, "abc", [read], [{put, "a"}]),
    session(closed, "abc", [read, write], [close, {put, "a"}, get_line, {get, 1}, options, {set, [binary]}]),
    Main = self(),
    {Owner, Monitor} = spawn_monitor(fun() -> Main ! file:open(?NAME, [write]), receive stop -> ok end end),
    File = receive {ok, Opened} -> Opened end,
    show(shared, [file:write(File, "a"), io:put_chars(File, "b"), file:read_file(?NAME)]),
    Owner ! stop,
    receive {'DOWN', Monitor, _, _, _} -> timer:sleep(50) end,
    show(orphan, file:write(File, "c")).

copying() ->
    ok = file:write_file(?NAME, "abcdef"),
    {ok, From} = file:open(?NAME, [read, raw]),
    {ok, To} = file:open(?OTHER, [write]),
    show(copy, [file:copy(From, To, 2), file:copy(From, To), file:copy(From, To), file:copy(?NAME, To, 1),
                file:copy(From, To, -1), file:close(To), file:read_file(?OTHER), file:position(From, 3),
                file:copy(From, {?OTHER, [append]}), file:read_file(?OTHER), file:copy("handle_calls.absent", To),
                file:close(From)]).

attributes() ->
    Times = fun() ->
        {ok, #file_info{atime = Accessed, mtime = Modified, mode = Mode}} = file:read_file_info(?NAME, [{time, posix}]),
        {Accessed, Modified, Mode band 8#777}
    end,
    Set = fun(Info, Form) -> {file:write_file_info(?NAME, Info, [{time, Form}]), Times()} end,
    show(posix, Set(#file_info{atime = 1000, mtime = 2000, mode = 8#640}, posix)),
    show(universal, Set(#file_info{atime = {{2001, 2, 3}, {4, 5, 6}}, mtime = {{2040, 1, 1}, {0, 0, 0}}}, universal)),
    show(only_accessed, Set(#file_info{atime = 3000}, posix)),
    show(bad_time, Set(#file_info{atime = soon, mtime = 1}, posix)),
    Noon = {{2020, 1, 1}, {12, 0, 0}},
    ok = file:change_time(?NAME, {{2019, 1, 1}, {12, 0, 0}}, Noon),
    {ok, Info} = file:read_file_info(?NAME),
    show(local, [Info#file_info.atime, Info#file_info.mtime, file:write_file_info(?NAME, Info)]),
    show(change_time, [file:change_time(?NAME, Noon), filelib:last_modified(?NAME), file:change_time("absent", Noon)]),
    show(owner, [file:change_owner(?NAME, Info#file_info.uid), file:change_group(?NAME, Info#file_info.gid),
                 file:change_owner("absent", 0, 0)]).

consulting() ->
    Texts = ["", "% nothing\n", "a. 'B c'.\n{1, -2, +3.5e2, 16#fF, 1_000, $a, $\\n, 2#101}.",
             "[a, b | c]. []. {}. #{}. #{a => [1], {b} => \"x\" \"y\"}.% end",
             "\"\\x41\\x{3B1}\\101\\^a\\s\\\"\". <<>>. <<\"ab\", 1, 2:16, \"\\x{3B1}\"/utf8>>. node@host. (1).",
             <<"\"", 16#3B1/utf8, "\". ", 16#E9/utf8, "a.">>, <<"%% coding: latin-1\n\"", 16#E9, "\".">>,
             "a", "a.\n{b,\n]. ", "X.", "\n\"open", "1 + 2.", "<<1.5/float, 1:16/little, -1:4, 0:4>>. ~\"a\"."],
    [begin
         ok = file:write_file(?NAME, Text),
         show(consult, case file:consult(?NAME) of {error, {Line, _, _}} -> {error, Line}; Outcome -> Outcome end)
     end || Text <- Texts],
    show(consult, file:consult("handle_calls.absent")).
