%% `filename`, on every kind of name.
-module(filename_calls).
-export([main/0]).
-import(check, [call/2, calls/4, int/2, pick/1, list/2]).

main() ->
    One = [{basename, fun filename:basename/1}, {dirname, fun filename:dirname/1},
           {extension, fun filename:extension/1}, {flatten, fun filename:flatten/1},
           {nativename, fun filename:nativename/1}, {pathtype, fun filename:pathtype/1},
           {rootname, fun filename:rootname/1}, {split, fun filename:split/1}],
    [calls(Label, 250, Fun, fun() -> [name()] end) || {Label, Fun} <- One],
    calls(join, 250, fun filename:join/2, fun() -> [name(), name()] end),
    calls(absname, 100, fun filename:absname/2, fun() -> [name(), pick(["/", "/a/", <<"/a">>])] end),
    calls(absname_join, 100, fun filename:absname_join/2, fun() -> ["/a", name()] end),
    Ending = fun() -> [filename:flatten(name()), pick([".e", <<".e">>, ".", "e", "a.e"])] end,
    calls(basename, 300, fun filename:basename/2, Ending),
    calls(rootname, 300, fun filename:rootname/2, Ending),
    calls(join, 250, fun filename:join/1, fun() -> [[Name || Name <- list(4, fun name/0), Name =/= <<>>]] end),
    call(absname, fun() -> {ok, filename:dirname(filename:absname("a"))} =:= file:get_cwd() end),
    base_directories().

%% None ends in two slashes, where OTP's results for lists and for binaries disagree.
name() ->
    Text = case lists:append(list(5, fun() -> pick(["a", "é", "/", "/", ".", ".e", ".e"]) end)) of
        [_, _ | _] = Long -> Long ++ [$a || lists:suffix("//", Long)];
        Short -> Short
    end,
    case int(1, 8) of
        1 -> [list_to_atom(Text), ["b"]];
        2 -> list_to_atom(Text);
        Kind when Kind < 6 -> unicode:characters_to_binary(Text);
        _ -> Text
    end.

base_directories() ->
    [os:putenv(Name, "/" ++ Name) || Name <- ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]],
    os:putenv("XDG_CONFIG_DIRS", "/a:/b"),
    os:unsetenv("XDG_DATA_DIRS"),
    [call(Kind, fun() -> {filename:basedir(Kind, "app"), filename:basedir(Kind, <<"app">>, #{version => "1"})} end)
     || Kind <- [user_cache, user_config, user_data, user_log, site_config, site_data, other]],
    call(darwin, fun() -> filename:basedir(site_data, "app", #{os => darwin}) end).
