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

priv_dir(Package) -> found(xo@internal@os@packages:priv_directory(xo_path:bytes(Package))).

lib_dir(Package) -> found(xo@internal@os@packages:directory(xo_path:bytes(Package))).

found({ok, Path}) -> xo_path:name(Path);
found({error, nil}) -> {error, bad_name}.
