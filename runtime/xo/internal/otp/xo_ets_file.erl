%% Tables in files. The format is xo's own: a mark, a checksum, and one term of the table's facts and objects.
-module(xo_ets_file).
-export([write/3, read/2, info/1]).

-define(MARK, "xo ets 1").
-define(HINTS, [read_concurrency, write_concurrency, decentralized_counters]).

write(Table, Path, Options) ->
    maybe
        ok ?= check(Options, fun is_write_option/1),
        [_ | _] = Facts ?= ets:info(Table),
        Objects = ets:tab2list(Table),
        Kept = [lists:keyfind(Item, 1, Facts) || Item <- [name, type, protection, named_table, keypos]],
        Shown = Kept ++ [{size, length(Objects)}, {extended_info, proplists:get_value(extended_info, Options, [])},
                         {version, {1, 0}}],
        Hints = [lists:keyfind(Item, 1, Facts) || Item <- ?HINTS] ++ [compressed || {compressed, true} <- Facts],
        Bytes = term_to_binary({Shown, Hints, Objects}),
        case save(Path, [?MARK, <<(erlang:crc32(Bytes)):32>>, Bytes], proplists:get_bool(sync, Options)) of
            ok -> ok;
            {error, Reason} -> {error, {file_error, Path, Reason}}
        end
    else
        undefined -> {error, badtab};
        Failure -> Failure
    end.

save(Path, Data, false) -> file:write_file(Path, Data);
save(Path, Data, true) ->
    maybe
        {ok, File} ?= file:open(Path, [write, raw]),
        try maybe ok ?= file:write(File, Data), file:sync(File) end after file:close(File) end
    end.

read(Path, Options) ->
    maybe
        ok ?= check(Options, fun is_read_option/1),
        {ok, {Facts, Hints, Objects}} ?= load(Path),
        {ok, Table} ?= create(maps:from_list(Facts), Hints),
        ets:insert(Table, Objects),
        {ok, Table}
    end.

info(Path) -> maybe {ok, {Facts, _, _}} ?= load(Path), {ok, Facts} end.

check(Options, IsKnown) ->
    case lists:dropwhile(IsKnown, Options) of
        [] -> ok;
        [Other | _] -> {error, {unknown_option, Other}}
    end.

is_write_option({extended_info, Items}) when is_list(Items) -> lists:usort(Items) -- [md5sum, object_count] =:= [];
is_write_option({sync, Truth}) -> is_boolean(Truth);
is_write_option(_) -> false.

is_read_option(Option) -> Option =:= {verify, true} orelse Option =:= {verify, false}.

load(Path) ->
    case file:read_file(Path) of
        {ok, <<?MARK, Checksum:32, Bytes/binary>>} ->
            case erlang:crc32(Bytes) of
                Checksum -> {ok, binary_to_term(Bytes)};
                _ -> {error, checksum_error}
            end;
        {ok, _} -> {error, {read_error, {not_a_log_file, Path}}};
        {error, Reason} -> {error, {read_error, {file_error, Path, Reason}}}
    end.

create(#{name := Name, type := Type, protection := Protection, named_table := IsNamed, keypos := Position}, Hints) ->
    try {ok, ets:new(Name, [Type, Protection, {keypos, Position}] ++ [named_table || IsNamed] ++ Hints)}
    catch error:badarg -> {error, cannot_create_table}
    end.
