%% ZIP archives, as PKWARE's APPNOTE describes them. An archive is read or made whole, in memory.
-module(zip).
-export([zip/2, zip/3, create/2, create/3, unzip/1, unzip/2, extract/1, extract/2, list_dir/1, list_dir/2, table/1,
         table/2, foldl/3, zip_open/1, zip_open/2, zip_list_dir/1, zip_get/1, zip_get/2, zip_close/1]).

-include("file.hrl").
-include("zip.hrl").

-import(xo_archive, [attempt/1]).

%% Making

create(Name, Files) -> zip(Name, Files).

create(Name, Files, Options) -> zip(Name, Files, Options).

zip(Name, Files) -> zip(Name, Files, []).

zip(Name, Files, Options) ->
    Directory = proplists:get_value(cwd, Options, "."),
    attempt(fun() ->
        Members = lists:flatmap(fun(File) -> members(File, Directory) end, Files),
        Bytes = xo_zip_format:write(Members, proplists:get_value(comment, Options, "")),
        case lists:member(memory, Options) of
            true -> {ok, {Name, Bytes}};
            false -> maybe ok ?= file:write_file(Name, Bytes), {ok, Name} end
        end
    end).

members({Name, Bytes}, _) -> [{Name, #file_info{type = regular, mode = 8#644, mtime = erlang:localtime()}, Bytes}];
members({Name, Bytes, #file_info{} = Info}, _) -> [{Name, Info, Bytes}];
members({Name, #file_info{} = Info, Bytes}, _) -> [{Name, Info, Bytes}];
members(Name, Directory) -> xo_archive:gather(Name, filename:join(Directory, Name), fun file:read_file_info/1).

%% Reading

read(Bytes) when is_binary(Bytes) -> xo_zip_format:read(Bytes);
read(Name) ->
    case file:read_file(Name) of
        {ok, Bytes} -> read(Bytes);
        Failure -> throw(Failure)
    end.

extract(Archive) -> unzip(Archive).

extract(Archive, Options) -> unzip(Archive, Options).

unzip(Archive) -> unzip(Archive, []).

unzip(Archive, Options) -> attempt(fun() -> {ok, unpack(element(2, read(Archive)), Options)} end).

unpack(Members, Options) ->
    Names = proplists:get_value(file_list, Options, []),
    IsWanted = proplists:get_value(file_filter, Options, fun(_) -> true end),
    Chosen = [Member || {#zip_file{name = Name} = File, _} = Member <- Members,
                        Names =:= [] orelse lists:member(Name, Names), IsWanted(File)],
    case lists:member(memory, Options) of
        true -> [{Name, Content()} || {#zip_file{name = Name, info = #file_info{type = regular}}, Content} <- Chosen];
        false -> lists:filtermap(fun(Member) -> save(Member, Options) end, Chosen)
    end.

save({#zip_file{name = Name, info = #file_info{type = Type, mode = Mode}}, Content}, Options) ->
    Directory = proplists:get_value(cwd, Options, ""),
    Path = xo_archive:unpack(Directory, Name, {Type, Mode, Content()}, lists:member(keep_old_files, Options)),
    Path =/= kept andalso {true, Path ++ [$/ || Type =:= directory]}.

table(Archive) -> list_dir(Archive).

table(Archive, Options) -> list_dir(Archive, Options).

list_dir(Archive) -> list_dir(Archive, []).

list_dir(Archive, _) -> attempt(fun() -> listing(read(Archive)) end).

listing({Comment, Members}) -> {ok, [#zip_comment{comment = Comment} | [File || {File, _} <- Members]]}.

foldl(Fun, Initial, {_, Bytes}) -> foldl(Fun, Initial, Bytes);
foldl(Fun, Initial, Archive) ->
    Step = fun({#zip_file{name = Name, info = Info}, Content}, Sum) -> Fun(Name, fun() -> Info end, Content, Sum) end,
    attempt(fun() -> {ok, lists:foldl(Step, Initial, element(2, read(Archive)))} end).

%% A handle holds the archive, so there is nothing to close.

zip_open(Archive) -> zip_open(Archive, []).

zip_open(Archive, Options) -> attempt(fun() -> {ok, {?MODULE, read(Archive), Options}} end).

zip_list_dir({?MODULE, Contents, _}) -> listing(Contents).

zip_get({?MODULE, {_, Members}, Options}) -> attempt(fun() -> {ok, unpack(Members, Options)} end).

zip_get(Name, {?MODULE, Contents, Options}) ->
    case zip_get({?MODULE, Contents, [{file_list, [Name]} | Options]}) of
        {ok, [Found | _]} -> {ok, Found};
        {ok, []} -> {error, file_not_found};
        Failure -> Failure
    end.

zip_close({?MODULE, _, _}) -> ok.
