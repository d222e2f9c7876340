%% Files that stay open, as bytes. No process stands behind them.
-module(xo_file).
-export([open/2, close/1, read/2, read_line/1, write/2, pread/2, pread/3, pwrite/2, pwrite/3, position/2, truncate/1,
         sync/1, datasync/1, advise/4, allocate/3, copy/3]).
-export([status/1, explain/2, with_plain_ending/1]).

-include("xo_file.hrl").

-define(FILE_OF(File), {file_descriptor, _, File = #file{}}).
-define(IS_SIZE(Size), is_integer(Size), Size >= 0).
-define(DISK, xo@internal@term@disk).
-define(CHUNK_SIZE, 65536).

open(Name, Modes) when is_list(Modes) ->
    Has = fun(Mode) -> lists:member(Mode, Modes) end,
    maybe
        false ?= lists:any(Has, [compressed, compressed_one, ram, directory]) andalso {error, enotsup},
        {ok, Encoding} ?= case Has(raw) of true -> {ok, latin1}; false -> encoding_in(Modes) end,
        File = #file{is_raw = Has(raw), is_binary = Has(binary), syncs = Has(sync)},
        ReadsAhead = Has(read_ahead) orelse lists:keymember(read_ahead, 1, Modes) orelse Encoding =/= latin1,
        Access = [read_ahead || ReadsAhead] ++ access(Has),
        xo_path:with(Name, fun(Path) -> open(Path, Access, xo_file_text:settings(Has(binary), Encoding), File) end)
    end;
open(_, _) -> {error, badarg}.

open(Path, Access, Settings, File) ->
    maybe
        {ok, Handle} ?= ?HANDLES:open(Path, Access, Settings),
        {ok, {file_descriptor, fun xo_file_text:serve/2, File#file{handle = Handle, path = Path}}}
    end.

encoding_in(Modes) ->
    case lists:keyfind(encoding, 1, Modes) of
        {encoding, Name} -> xo_file_text:encoding(Name);
        _ -> {ok, latin1}
    end.

access(Has) ->
    case [Mode || Mode <- [write, append, exclusive], Has(Mode)] of
        [] -> [read];
        Modes -> [read || Has(read)] ++ [empty || not Has(read), not Has(append)] ++ [write | Modes]
    end.

%% Tells a file that is closed from one that is not open for this.
explain(#file{handle = Handle, is_raw = IsRaw}, {error, ebadf} = Error) ->
    case ?HANDLES:settings(Handle) of
        {ok, _} -> Error;
        _ when IsRaw -> {error, einval};
        _ -> {error, terminated}
    end;
explain(_, {ok, nil}) -> ok;
explain(_, Outcome) -> Outcome.

act(?FILE_OF(File), Action) -> explain(File, Action(File#file.handle));
act(_, _) -> {error, badarg}.

close(Device) ->
    case act(Device, fun ?HANDLES:close/1) of
        {error, terminated} -> ok;
        Outcome -> Outcome
    end.

%% Reading

read(?FILE_OF(File), Count) when ?IS_SIZE(Count) ->
    case xo_file_text:options(File) of
        {ok, {IsBinary, latin1}} -> data(explain(File, ?HANDLES:read(File#file.handle, Count)), Count, IsBinary);
        {ok, {IsBinary, Encoding}} -> data(xo_file_text:latin1_chars(File, Encoding, Count), Count, IsBinary);
        Error -> Error
    end;
read(_, _) -> {error, badarg}.

read_line(?FILE_OF(File)) ->
    maybe
        {ok, {IsBinary, Encoding}} ?= xo_file_text:options(File),
        {ok, Line} ?= xo_file_text:line(File, Encoding, latin1),
        data({ok, with_plain_ending(Line)}, 1, IsBinary)
    end;
read_line(_) -> {error, badarg}.

with_plain_ending(Line) ->
    Size = byte_size(Line) - 2,
    case Line of
        <<Content:Size/binary, "\r\n">> -> <<Content/binary, "\n">>;
        _ -> Line
    end.

data({ok, <<>>}, Count, _) when Count > 0 -> eof;
data({ok, Bytes}, _, false) -> {ok, binary_to_list(Bytes)};
data(Outcome, _, _) -> Outcome.

pread(?FILE_OF(File) = Device, Place, Count) when ?IS_SIZE(Count) ->
    maybe
        {ok, Offset} ?= offset_of(Device, Place),
        {ok, {IsBinary, _}} ?= xo_file_text:options(File),
        data(explain(File, ?HANDLES:read_at(File#file.handle, Offset, Count)), Count, IsBinary)
    end;
pread(_, _, _) -> {error, badarg}.

pread(Device, Parts) -> pread_each(Device, Parts, []).

pread_each(_, [], Earlier) -> {ok, lists:reverse(Earlier)};
pread_each(Device, [{Place, Count} | Parts], Earlier) ->
    case pread(Device, Place, Count) of
        {ok, Data} -> pread_each(Device, Parts, [Data | Earlier]);
        eof -> pread_each(Device, Parts, [eof | Earlier]);
        Error -> Error
    end;
pread_each(_, _, _) -> {error, badarg}.

offset_of(_, Offset) when is_integer(Offset) -> {ok, Offset};
offset_of(?FILE_OF(File), _) when File#file.is_raw -> {error, badarg};
offset_of(Device, Place) -> position(Device, Place).

%% Writing

write(?FILE_OF(File), Data) ->
    maybe
        {ok, Bytes} ?= bytes(Data),
        xo_file_text:write(File, Bytes, latin1)
    end;
write(_, _) -> {error, badarg}.

bytes(Data) ->
    try {ok, iolist_to_binary(Data)}
    catch error:_ -> {error, badarg}
    end.

pwrite(?FILE_OF(File) = Device, Place, Data) ->
    maybe
        {ok, Bytes} ?= bytes(Data),
        {ok, Offset} ?= offset_of(Device, Place),
        ok ?= explain(File, ?HANDLES:write_at(File#file.handle, Offset, Bytes)),
        xo_file_text:settle(File)
    end;
pwrite(_, _, _) -> {error, badarg}.

pwrite(Device, Parts) -> pwrite_each(Device, Parts, 0).

pwrite_each(_, [], _) -> ok;
pwrite_each(Device, [{Place, Data} | Parts], Written) ->
    case pwrite(Device, Place, Data) of
        ok -> pwrite_each(Device, Parts, Written + 1);
        {error, Reason} -> {error, {Written, Reason}}
    end;
pwrite_each(_, _, _) -> {error, badarg}.

%% The rest

position(Device, Offset) when is_integer(Offset) -> position(Device, {bof, Offset});
position(Device, Origin) when is_atom(Origin) -> position(Device, {Origin, 0});
position(Device, {bof, Offset}) -> seek(Device, start, Offset);
position(Device, {cur, Offset}) -> seek(Device, here, Offset);
position(Device, {eof, Offset}) -> seek(Device, 'end', Offset);
position(_, _) -> {error, badarg}.

seek(Device, Origin, Offset) when is_integer(Offset) ->
    act(Device, fun(Handle) -> ?HANDLES:seek(Handle, Origin, Offset) end);
seek(_, _, _) -> {error, badarg}.

truncate(Device) -> act(Device, fun ?HANDLES:truncate/1).

sync(Device) -> act(Device, fun ?HANDLES:sync/1).

datasync(Device) -> act(Device, fun ?HANDLES:sync_data/1).

%% Advice changes no result, and is not passed on.
advise(Device, Offset, Size, Advice) when is_integer(Offset), is_integer(Size) ->
    maybe
        {ok, _} ?= act(Device, fun ?HANDLES:settings/1),
        case lists:member(Advice, [normal, sequential, random, no_reuse, will_need, dont_need]) of
            true -> ok;
            false -> {error, einval}
        end
    end;
advise(_, _, _, _) -> {error, badarg}.

allocate(Device, Offset, Size) when ?IS_SIZE(Offset), ?IS_SIZE(Size) ->
    act(Device, fun(Handle) -> ?HANDLES:allocate(Handle, Offset + Size) end);
allocate(_, _, _) -> {error, badarg}.

%% WASI tells no permissions or owner of an open file, but a host may tell those of its path.
status(#file{handle = Handle, path = Path} = File) ->
    case explain(File, ?HANDLES:status(Handle)) of
        {ok, {status, _, Mode, _, Inode, _, _, Device, _, _, _}} = Plain when Mode band 8#7777 =:= 0 ->
            case ?DISK:status(Path, true) of
                {ok, {status, _, _, _, Inode, _, _, Device, _, _, _}} = Full when Inode =/= 0 -> Full;
                _ -> Plain
            end;
        Outcome -> Outcome
    end.

copy(From, To, Limit) when Limit =:= infinity; ?IS_SIZE(Limit) ->
    with_open(From, [read, binary], fun(Source) ->
        case is_same_file(Source, To) of
            true -> {error, einval};
            false -> with_open(To, [write], fun(Target) -> copy_rest(Source, Target, Limit, 0) end)
        end
    end);
copy(_, _, _) -> {error, badarg}.

%% Opening it would empty it, and appending to it would never end.
is_same_file(Source, {Name, _Modes}) -> is_same_file(Source, Name);
is_same_file(?FILE_OF(File), Name) ->
    case {status(File), xo_path:with(Name, fun(Path) -> ?DISK:status(Path, true) end)} of
        {{ok, {status, _, _, _, Inode, _, _, _, _, _, _} = Status}, {ok, Status}} -> Inode =/= 0;
        _ -> false
    end;
is_same_file(_, _) -> false.

with_open({file_descriptor, _, _} = Device, _, Action) -> Action(Device);
with_open({Name, Modes}, Needed, Action) when is_list(Modes) -> with_open(Name, Needed ++ Modes, Action);
with_open(Name, Modes, Action) ->
    maybe
        {ok, Device} ?= open(Name, Modes),
        Outcome = Action(Device),
        ok ?= close(Device),
        Outcome
    end.

copy_rest(_, _, Limit, Limit) -> {ok, Limit};
copy_rest(Source, Target, Limit, Copied) ->
    maybe
        {ok, Data} ?= read(Source, if Limit =:= infinity -> ?CHUNK_SIZE; true -> min(Limit - Copied, ?CHUNK_SIZE) end),
        ok ?= write(Target, Data),
        copy_rest(Source, Target, Limit, Copied + iolist_size(Data))
    else
        eof -> {ok, Copied};
        Error -> Error
    end.
