%% Ports of commands, and os:cmd.
-module(port_calls).
-export([main/0]).

main() ->
    process_flag(trap_exit, true),
    programs(),
    refusals(),
    framing(),
    talking(),
    endings(),
    ownership(),
    identity(),
    shell_commands().

shell(Script, Options) -> open_port({spawn_executable, "/bin/sh"}, [{args, ["-c", Script]} | Options]).

cat(Options) -> open_port({spawn, "cat"}, Options).

%% All that a port says until it ends. A stream may come in any pieces.
news(Port) ->
    receive
        {Port, eof} -> port_close(Port), [eof | news(Port)];
        {Port, News} -> [News | news(Port)];
        {'EXIT', Port, Reason} -> [{exit, Reason}]
    end.

joined([{data, First}, {data, Second} | Rest]) -> joined([{data, iolist_to_binary([First, Second])} | Rest]);
joined([{data, Data} | Rest]) -> [iolist_to_binary(Data) | joined(Rest)];
joined(Rest) -> Rest.

next(Port) -> receive {Port, News} -> News end.

stream(Label, Port) -> check:show(Label, joined(news(Port))).

reason(Label, Fun) -> check:show(Label, try Fun() catch error:Reason -> {error, Reason} end).

programs() ->
    stream(spawn, open_port({spawn, "echo a  'b  c'"}, [])),
    stream(status, shell("echo a; exit 3", [exit_status, eof, hide, in])),
    stream(signal, shell("kill -9 $$", [exit_status])),
    stream(arguments, open_port({spawn_executable, <<"/bin/echo">>}, [{args, ["$HOME;", <<"*">>, "é", ""]}])),
    stream(name, shell("echo $0", [{arg0, "other"}])),
    stream(directory, shell("pwd", [{cd, "/usr"}])),
    stream(errors, shell("echo a; echo b >&2; echo c", [stderr_to_stdout])),
    stream(unknown, open_port({spawn, "xo_no_such_command 2>/dev/null"}, [exit_status])),
    os:putenv("XO_KEPT", "kept"),
    os:putenv("XO_GONE", "gone"),
    Changes = [{"XO_GONE", false}, {"XO_EMPTY", ""}, {"XO_NEW", "1"}, {"XO_NEW", "ü"}],
    stream(environment, shell("echo $XO_KEPT ${XO_GONE-no} ${XO_EMPTY-no} $XO_NEW", [{env, Changes}])),
    Beside = shell("read line <&3; echo $line$line >&4", [nouse_stdio]),
    port_command(Beside, "ab\n"),
    stream(beside, Beside).

refusals() ->
    reason(missing, fun() -> open_port({spawn_executable, "/xo/missing"}, []) end),
    reason(not_executable, fun() -> open_port({spawn_executable, "/etc/passwd"}, []) end),
    stream(no_directory, shell("true", [{cd, "/xo/missing"}, exit_status])),
    [reason(Options, fun() -> cat(Options) end)
     || Options <- [[odd], [{packet, 3}], [{line, 0}], [{args, []}], [{env, [{"A=", "b"}]}], [{env, [{<<"A">>, "b"}]}],
                    [{cd, 1}], odd]],
    reason(zero, fun() -> shell([$a, 0], []) end).

framing() ->
    Lines = "printf 'a\\nbcdefg\\nabc\\n\\nx\\r\\nabc\\r\\nabcd\\nab\\rc\\nz'",
    check:show(lines, news(shell(Lines, [{line, 3}, exit_status, eof]))),
    check:show(binary_lines, news(shell("printf 'a\\nb'; sleep 0.02; printf 'c\\nddd'", [{line, 3}, binary]))),
    check:show(packets, news(shell("printf '\\0\\2ab\\0\\0\\0'; sleep 0.02; printf '\\1c\\0\\5x'", [{packet, 2}]))).

talking() ->
    Port = cat([{packet, 4}, binary]),
    port_command(Port, ["a", <<"b">>, $c]),
    check:show(echoed, next(Port)),
    check:show(facts, [erlang:port_info(Port, Item) || Item <- [name, input, output, registered_name, monitors]]),
    check:show(items, [Item || {Item, _} <- erlang:port_info(Port)]),
    Port ! {self(), {command, "d"}},
    check:show(signalled, next(Port)),
    Large = binary:copy(<<"0123456789">>, 100000),
    [port_command(Port, Large) || _ <- [1, 2, 3]],
    check:show(large, [next(Port) =:= {data, Large} || _ <- [1, 2, 3]]),
    reason(not_data, fun() -> port_command(Port, [atom]) end),
    reason(not_busy, fun() -> port_command(Port, "", [nosuspend]) end),
    check:show(empty, next(Port)),
    check:show(closed, {port_close(Port), erlang:port_info(Port), erlang:port_info(Port, name), news(Port)}),
    reason(closed_again, fun() -> port_close(Port) end),
    reason(too_late, fun() -> port_command(Port, "a") end).

ending(Label, Port, End) ->
    Monitor = monitor(port, Port),
    End(Port),
    Reason = receive {'DOWN', Monitor, port, Port, Why} -> Why end,
    receive {'EXIT', Port, Reason} -> check:show(Label, Reason) end.

endings() ->
    ending(asked, cat([]), fun(Port) -> Port ! {self(), close}, closed = next(Port) end),
    ending(odd_message, cat([]), fun(Port) -> Port ! hello, [{exit, badsig}] = news(Port), port_close(Port) end),
    ending(killed, cat([]), fun(Port) -> exit(Port, kill) end),
    ending(exit, cat([]), fun(Port) -> exit(Port, why) end),
    ending(too_long, cat([{packet, 1}]), fun(Port) -> port_command(Port, <<0:2048>>) end),
    ending(broken, shell("exec <&-; echo; sleep 1", []), fun(Port) -> next(Port), port_command(Port, "a") end).

ownership() ->
    Main = self(),
    spawn(fun() ->
        Given = cat([]),
        port_connect(Given, Main),
        unlink(Given),
        Main ! {ports, Given, cat([])}
    end),
    {Port, Orphan} = receive {ports, First, Second} -> {First, Second} end,
    Monitor = monitor(port, Orphan),
    receive {'DOWN', Monitor, port, Orphan, _} -> ok end,
    check:show(owner, [erlang:port_info(Port, connected), erlang:port_info(Port, links)]
                      =:= [{connected, Main}, {links, [Main]}]),
    register(a_port, Port),
    port_command(a_port, "a"),
    check:show(named, {next(Port), erlang:port_info(a_port, registered_name), lists:member(a_port, registered())}),
    ending(by_name, Port, fun(_) -> port_close(a_port) end).

identity() ->
    Port = shell("echo $$; read line", [{line, 20}]),
    {data, {eol, Id}} = next(Port),
    check:show(os_pid, erlang:port_info(Port, os_pid) =:= {os_pid, list_to_integer(Id)}),
    check:show(kind, {is_port(Port), is_pid(Port), make_ref() < Port, Port < self()}),
    check:show(listed, {lists:member(Port, erlang:ports()), lists:member(Port, processes())}),
    Text = port_to_list(Port),
    check:show(text, {lists:sublist(Text, 6), lists:flatten(io_lib:format("~p~w", [Port, Port])) =:= Text ++ Text}),
    check:show(encoded, binary_to_term(term_to_binary(Port)) =:= Port),
    reason(not_a_process, fun() -> monitor(process, Port) end),
    reason(not_alive, fun() -> is_process_alive(Port) end),
    ending(identified, Port, fun port_close/1).

shell_commands() ->
    [check:show(cmd, os:cmd(Command))
     || Command <- ["echo é; echo b >&2; cat", 'echo a', ["echo ", ["a"]], "printf '\\377'", "sleep 5 & echo a",
                    "echo $XO_KEPT # why", "exit 1"]],
    check:show(long, length(os:cmd("seq 50000"))),
    check:show(limited, os:cmd("yes", #{max_size => 5})),
    reason(failed, fun() -> os:cmd("echo a; exit 3", #{exception_on_failure => true}) end),
    reason(succeeded, fun() -> os:cmd("echo a", #{exception_on_failure => true}) end),
    reason(binary, fun() -> os:cmd(<<"true">>) end),
    check:show(own_id, os:cmd("kill -0 " ++ os:getpid())),
    check:show(version, os:version()).
