%% What zip and erl_tar share: finding the files to pack, and unpacking below one directory. Failures are thrown.
-module(xo_archive).
-export([attempt/1, checked/2, name/1, gather/3, unpack/4]).

-include("file.hrl").

attempt(Body) ->
    try Body()
    catch throw:{error, _} = Failure -> Failure
    end.

checked(Name, {error, Reason}) -> throw({error, {Name, Reason}});
checked(_, {ok, Value}) -> Value;
checked(_, ok) -> ok.

name(Bytes) ->
    case unicode:characters_to_list(Bytes) of
        Name when is_list(Name) -> Name;
        _ -> binary_to_list(Bytes)
    end.

%% Gives `{Name, Info, Content}` for the path and all below it. The content of a link is its target.
gather(Name, Path, ReadInfo) ->
    #file_info{type = Type} = Info = checked(Path, ReadInfo(Path)),
    case Type of
        directory ->
            Children = lists:sort(checked(Path, file:list_dir(Path))),
            Below = fun(Child) -> gather(filename:join(Name, Child), filename:join(Path, Child), ReadInfo) end,
            [{Name, Info, <<>>} | lists:flatmap(Below, Children)];
        symlink -> [{Name, Info, unicode:characters_to_binary(checked(Path, file:read_link(Path)))}];
        regular -> [{Name, Info, checked(Path, file:read_file(Path))}];
        _ -> []
    end.

%% Gives the path, or `kept`. No name or link may lead out of the directory.
unpack(Directory, Name, {Type, Mode, Content}, KeepsOld) ->
    Path = filename:join([Directory || Directory =/= ""] ++ [inside(Directory, Name, Name)]),
    case {Type, KeepsOld andalso filelib:is_file(Path)} of
        {directory, _} -> checked(Path, filelib:ensure_path(Path)), Path;
        {_, true} -> kept;
        {symlink, _} ->
            inside(Directory, filename:join(filename:dirname(Name), name(Content)), Name),
            checked(Path, filelib:ensure_dir(Path)),
            file:delete(Path),
            checked(Path, file:make_symlink(name(Content), Path)),
            Path;
        {regular, _} ->
            checked(Path, filelib:ensure_dir(Path)),
            checked(Path, file:write_file(Path, Content)),
            Mode band 8#777 =:= 0 orelse file:change_mode(Path, Mode band 8#777),
            Path
    end.

inside(Directory, Path, Name) ->
    case filelib:safe_relative_path(Path, Directory) of
        unsafe -> throw({error, {Name, unsafe_path}});
        [] -> ".";
        Safe -> Safe
    end.
