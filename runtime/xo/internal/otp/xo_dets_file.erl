%% The file of a table of dets. The format is xo's own: a mark, then records, each a size, a checksum and a term. The
%% first has the table's type and the position of its key, and each of the others a list of changes.
-module(xo_dets_file).
-export([settings/1, open/4, append/3, rewrite/4]).

-define(MARK, "xo dets 1").

settings(File) -> maybe {ok, [{Type, Position} | _], _} ?= read(File), {ok, Type, Position} end.

%% Gives the changes, and a handle unless it is only to be read.
open(File, Type, Position, Access) ->
    case read(File) of
        {error, {file_error, _, enoent}} when Access =:= read_write ->
            maybe {ok, Handle} ?= rewrite(File, Type, Position, []), {ok, [], Handle} end;
        {ok, [{Type, Position} | Changes], _} when Access =:= read -> {ok, lists:append(Changes), undefined};
        {ok, [{Type, Position} | Changes], Size} ->
            maybe {ok, Handle} ?= checked(File, open_at(File, Size)), {ok, lists:append(Changes), Handle} end;
        {ok, [{Type, _} | _], _} -> {error, {keypos_mismatch, File}};
        {ok, _, _} -> {error, {type_mismatch, File}};
        Failure -> Failure
    end.

open_at(File, Size) ->
    maybe
        {ok, Handle} ?= file:open(File, [read, write, raw, binary]),
        ok ?= cut(Handle, Size),
        {ok, Handle}
    end.

cut(Handle, Size) -> maybe {ok, _} ?= file:position(Handle, Size), file:truncate(Handle) end.

%% Gives the terms, and the size of the file without a last record that was cut short.
read(File) ->
    case checked(File, file:read_file(File)) of
        {ok, <<?MARK, Bytes/binary>>} ->
            case records(Bytes, []) of
                {[_ | _] = Terms, Left} -> {ok, Terms, length(?MARK) + byte_size(Bytes) - Left};
                _ -> {error, {needs_repair, File}}
            end;
        {ok, <<>>} -> {error, {file_error, File, enoent}};
        {ok, _} -> {error, {not_a_dets_file, File}};
        Failure -> Failure
    end.

%% The size has a checksum too, so that damage to it is not taken for the end.
records(<<Head:12/binary, Check:32, Rest/binary>> = Bytes, Terms) ->
    <<Size:64, Checksum:32>> = Head,
    case {erlang:crc32(Head), Rest} of
        {Check, <<Body:Size/binary, Later/binary>>} ->
            erlang:crc32(Body) =:= Checksum andalso records(Later, [binary_to_term(Body) | Terms]);
        {Check, _} -> {lists:reverse(Terms), byte_size(Bytes)};
        _ -> false
    end;
records(Bytes, Terms) -> {lists:reverse(Terms), byte_size(Bytes)}.

record(Term) ->
    Body = term_to_binary(Term),
    Head = <<(byte_size(Body)):64, (erlang:crc32(Body)):32>>,
    [Head, <<(erlang:crc32(Head)):32>>, Body].

append(Handle, File, Changes) ->
    Record = record(Changes),
    {ok, Size} = file:position(Handle, cur),
    Outcome = file:write(Handle, Record),
    Outcome =:= ok orelse cut(Handle, Size),
    checked(File, Outcome).

%% The new file takes the old one's place only once it is whole.
rewrite(File, Type, Position, Changes) ->
    Draft = if is_binary(File) -> <<File/binary, ".TMP">>; true -> File ++ ".TMP" end,
    checked(File, maybe
        {ok, Handle} ?= file:open(Draft, [write, raw, binary]),
        Outcome = maybe
            ok ?= file:write(Handle, [?MARK, record({Type, Position}), record(Changes)]),
            ok ?= file:sync(Handle),
            ok ?= file:rename(Draft, File),
            {ok, Handle}
        end,
        element(1, Outcome) =:= ok orelse begin file:close(Handle), file:delete(Draft) end,
        Outcome
    end).

checked(File, {error, Reason}) -> {error, {file_error, File, Reason}};
checked(_, Success) -> Success.
