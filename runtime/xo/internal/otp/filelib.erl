%% Questions about files, and searches for them.
-module(filelib).
-export([is_dir/1, is_file/1, is_regular/1, file_size/1, last_modified/1, ensure_dir/1, ensure_path/1]).
-export([wildcard/1, wildcard/2, fold_files/5, safe_relative_path/2]).

-include("file.hrl").

is_dir(Name) -> type(Name) =:= directory.

is_regular(Name) -> type(Name) =:= regular.

is_file(Name) -> lists:member(type(Name), [regular, directory]).

type(Name) -> attribute(Name, #file_info.type).

file_size(Name) -> attribute(Name, #file_info.size).

last_modified(Name) -> attribute(Name, #file_info.mtime).

attribute(Name, Position) ->
    case file:read_file_info(Name) of
        {ok, Info} -> element(Position, Info);
        {error, _} -> 0
    end.

ensure_dir(Name) -> ensure_path(filename:dirname(Name)).

ensure_path(Name) -> xo_path:done(xo_path:with(Name, fun xo@internal@term@disk:make_directories/1)).

wildcard(Pattern) -> wildcard(Pattern, ".").

wildcard([_ | _] = Pattern, Directory) -> xo_wildcard:find(Pattern, Directory).

fold_files(Directory, Expression, IsRecursive, Fun, Initial) ->
    {ok, Compiled} = re:compile(Expression, [unicode]),
    fold_directory(Directory, Compiled, IsRecursive, Fun, Initial).

fold_directory(Directory, Compiled, IsRecursive, Fun, Initial) ->
    Visit = fun(Name, Result) ->
        Path = filename:join(Directory, Name),
        case type(Path) of
            directory when IsRecursive -> fold_directory(Path, Compiled, IsRecursive, Fun, Result);
            regular ->
                case re:run(Name, Compiled, [{capture, none}]) of
                    match -> Fun(Path, Result);
                    nomatch -> Result
                end;
            _ -> Result
        end
    end,
    case file:list_dir(Directory) of
        {ok, Names} -> lists:foldl(Visit, Initial, Names);
        {error, _} -> Initial
    end.

safe_relative_path(Name, "") -> safe_relative_path(Name, ".");
safe_relative_path(Name, Directory) ->
    case descend(Name, [], Directory, []) of
        unsafe -> unsafe;
        [] -> "";
        Backwards -> filename:join(lists:reverse(Backwards))
    end.

%% Gives the parts of the path that is reached, backwards. Links are those being followed, which must not recur.
descend(Name, Start, Directory, Links) ->
    case filename:pathtype(Name) of
        relative ->
            lists:foldl(fun(Part, Place) -> step(Part, Place, Directory, Links) end, Start, filename:split(Name));
        absolute -> unsafe
    end.

step(_, unsafe, _, _) -> unsafe;
step(Part, Place, _, _) when Part =:= "."; Part =:= <<".">> -> Place;
step(Part, [], _, _) when Part =:= ".."; Part =:= <<"..">> -> unsafe;
step(Part, [_ | Above], _, _) when Part =:= ".."; Part =:= <<"..">> -> Above;
step(Part, Place, Directory, Links) ->
    Path = filename:join([Directory | lists:reverse(Place, [Part])]),
    case {lists:member(Path, Links), file:read_link_all(Path)} of
        {true, _} -> unsafe;
        {false, {ok, Target}} -> descend(Target, Place, Directory, [Path | Links]);
        {false, {error, _}} -> [Part | Place]
    end.
