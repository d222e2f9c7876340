%% What a program has. It is linked whole, so nothing is ever loaded.
-module(code).
-export([ensure_loaded/1, ensure_modules_loaded/1, is_loaded/1, module_status/1, which/1, get_mode/0]).
-export([lib_dir/1, priv_dir/1, objfile_extension/0]).

ensure_loaded(Module) ->
    case module_status(Module) of
        loaded -> {module, Module};
        not_loaded -> {error, nofile}
    end.

ensure_modules_loaded(Modules) ->
    case [{Module, nofile} || Module <- Modules, module_status(Module) =:= not_loaded] of
        [] -> ok;
        Absent -> {error, Absent}
    end.

is_loaded(Module) -> module_status(Module) =:= loaded andalso {file, preloaded}.

which(Module) ->
    case module_status(Module) of
        loaded -> preloaded;
        not_loaded -> non_existing
    end.

%% At run time, a module is known if the program has its name.
module_status(Module) when is_atom(Module) ->
    case xo@internal@term@named:exports(Module) =/= [] of
        true -> loaded;
        false -> not_loaded
    end.

get_mode() -> embedded.

objfile_extension() -> ".beam".

priv_dir(Package) ->
    case lib_dir(Package) of
        {error, _} = Error -> Error;
        Directory -> filename:join(Directory, "priv")
    end.

%% A program is taken to run in the root of its project, as it does under `gleam run`.
lib_dir(Package) ->
    Downloaded = filename:join("build/packages", Package),
    case {is_project(xo_path:bytes(Package)), filelib:is_dir(Downloaded)} of
        {true, _} -> filename:absname("");
        {_, true} -> filename:absname(Downloaded);
        _ -> {error, bad_name}
    end.

is_project(Name) ->
    case file:read_file("gleam.toml") of
        {ok, Text} ->
            Bare = << <<Byte>> || <<Byte>> <= Text, not lists:member(Byte, " \t\r\"'") >>,
            Lines = [hd(gleam@string:split(Line, <<"#">>)) || Line <- gleam@string:split(Bare, <<"\n">>)],
            lists:member(<<"name=", Name/binary>>, Lines);
        {error, _} -> false
    end.
