%% Archives of tar. One is read whole, and one that is being made is kept in memory until it is closed.
-module(erl_tar).
-export([create/2, create/3, open/2, add/3, add/4, close/1, extract/1, extract/2, table/1, table/2, format_error/1]).

-include("file.hrl").

-import(xo_archive, [attempt/1, checked/2]).

-define(RESOURCE, xo@internal@term@resource).

%% Making

create(Name, Files) -> create(Name, Files, []).

create(Name, Files, Options) ->
    attempt(fun() ->
        Members = fun({Inner, Source}) -> members(Source, Inner, Options); (Path) -> members(Path, Path, Options) end,
        save(Name, lists:flatmap(Members, Files), Options)
    end).

open(Name, Options) ->
    lists:member(write, Options) orelse error({unsupported, Options}),
    attempt(fun() ->
        checked(Name, file:write_file(Name, <<>>)),
        {ok, {?MODULE, Name, Options, ?RESOURCE:new(?MODULE, [[]])}}
    end).

add(Archive, {Inner, Source}, Options) -> add(Archive, Source, Inner, Options);
add(Archive, Path, Options) -> add(Archive, Path, Path, Options).

add({?MODULE, _, _, Added}, Source, Inner, Options) ->
    attempt(fun() ->
        New = members(Source, Inner, Options),
        ?RESOURCE:exchange(Added, ?MODULE, 0, lists:reverse(New, ?RESOURCE:get(Added, ?MODULE, 0))),
        ok
    end).

close({?MODULE, Name, Options, Added}) ->
    attempt(fun() -> save(Name, lists:reverse(?RESOURCE:get(Added, ?MODULE, 0)), Options) end).

members(Bytes, Inner, Options) when is_binary(Bytes) ->
    Time = proplists:get_value(mtime, Options, erlang:system_time(second)),
    [{Inner, #file_info{type = regular, mode = 8#100644, mtime = Time, uid = 0, gid = 0}, Bytes}];
members(Path, Inner, Options) ->
    Found = xo_archive:gather(Inner, Path, case lists:member(dereference, Options) of
        true -> fun(Each) -> file:read_file_info(Each, [{time, posix}]) end;
        false -> fun(Each) -> file:read_link_info(Each, [{time, posix}]) end
    end),
    %% A directory has a member of its own only if it is empty.
    Parents = #{filename:dirname(Name) => [] || {Name, _, _} <- tl(Found ++ [none])},
    [Member || {Name, #file_info{type = Type}, _} = Member <- Found,
               Type =/= directory orelse not is_map_key(filename:join([Name]), Parents)].

save(Name, Members, Options) ->
    Bytes = xo_tar_format:write(Members),
    Stored = case lists:member(compressed, Options) of true -> zlib:gzip(Bytes); false -> Bytes end,
    checked(Name, file:write_file(Name, Stored)).

%% Reading

read({binary, <<16#1F, 16#8B, _/binary>> = Bytes}, Options) ->
    lists:member(compressed, Options) orelse throw({error, bad_header}),
    xo_tar_format:read(try zlib:gunzip(Bytes) catch error:data_error -> throw({error, eof}) end);
read({binary, Bytes}, _) -> xo_tar_format:read(Bytes);
read({file, _}, _) -> error({unsupported, file});
read(Name, Options) -> read({binary, checked(Name, file:read_file(Name))}, Options).

extract(Archive) -> extract(Archive, []).

extract(Archive, Options) ->
    attempt(fun() ->
        Names = proplists:get_value(files, Options, all),
        Chosen = [Member || {Name, _, _} = Member <- read(Archive, Options),
                            Names =:= all orelse lists:member(Name, Names)],
        case lists:member(memory, Options) of
            true -> {ok, [{Name, Content} || {Name, #file_info{type = regular}, Content} <- Chosen]};
            false ->
                [xo_archive:unpack(proplists:get_value(cwd, Options, ""), string:trim(Name, leading, "/"),
                                   {Type, Mode, Content}, lists:member(keep_old_files, Options))
                 || {Name, #file_info{type = Type, mode = Mode}, Content} <- Chosen,
                    lists:member(Type, [regular, directory, symlink])],
                ok
        end
    end).

table(Archive) -> table(Archive, []).

table(Archive, Options) ->
    Row = fun({Name, #file_info{type = Type, size = Size, mtime = Time, mode = Mode, uid = User, gid = Group}, _}) ->
        case lists:member(verbose, Options) of true -> {Name, Type, Size, Time, Mode, User, Group}; false -> Name end
    end,
    attempt(fun() -> {ok, lists:map(Row, read(Archive, Options))} end).

format_error(bad_header) -> "a header is damaged";
format_error(eof) -> "the archive is cut short";
format_error(unsafe_path) -> "the path leads out of the directory";
format_error({Name, Reason}) -> lists:flatten(io_lib:format("~ts: ~ts", [Name, format_error(Reason)]));
format_error(Reason) -> file:format_error(Reason).
