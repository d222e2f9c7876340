%% The bytes of a ZIP archive, without ZIP64 or encryption. Failures are thrown.
-module(xo_zip_format).
-export([read/1, write/2]).

-include("file.hrl").
-include("zip.hrl").

-define(LOCAL, "PK", 3, 4).
-define(CENTRAL, "PK", 1, 2).
-define(END, "PK", 5, 6).
-define(STORED, 0).
-define(DEFLATED, 8).
-define(UNIX, 3).
-define(HAS_UTF8_NAME, 2048).

%% Gives the comment, and each member's record with a function that gives its content.
read(Bytes) ->
    Ends = binary:matches(Bytes, <<?END>>, [{scope, {byte_size(Bytes), -min(byte_size(Bytes), 65557)}}]),
    case [{Count, Offset, Comment} || {Start, _} <- Ends,
                                      <<_:Start/binary, ?END, _:48, Count:16/little, _:32, Offset:32/little,
                                        Size:16/little, Comment:Size/binary>> <- [Bytes]] of
        [{Count, Offset, _} | _] when Count =:= 16#FFFF; Offset =:= 16#FFFFFFFF -> throw({error, {unsupported, zip64}});
        [{Count, Offset, Comment} | _] -> {xo_archive:name(Comment), members(Count, from(Offset, Bytes), Bytes)};
        [] -> throw({error, bad_eocd})
    end.

from(Offset, Bytes) when Offset =< byte_size(Bytes) -> binary:part(Bytes, Offset, byte_size(Bytes) - Offset);
from(_, _) -> <<>>.

members(0, _, _) -> [];
members(Count, <<?CENTRAL, _, System, _:16, Flags:16/little, Method:16/little, Stamp:32/little, Checksum:32/little,
                 Packed:32/little, Size:32/little, NameSize:16/little, ExtraSize:16/little, CommentSize:16/little, _:48,
                 Mode:16/little, Offset:32/little, RawName:NameSize/binary, _:ExtraSize/binary,
                 Comment:CommentSize/binary, Rest/binary>>, Bytes) ->
    Name = xo_archive:name(RawName),
    Info = #file_info{size = Size, type = case lists:suffix("/", Name) of true -> directory; false -> regular end,
                      access = read_write, atime = time_of(Stamp), mtime = time_of(Stamp), links = 1,
                      mode = if System =:= ?UNIX -> Mode band 8#777; true -> 8#644 end},
    Content = fun() ->
        Flags band 1 =:= 0 orelse throw({error, {Name, {unsupported, encryption}}}),
        Plain = expand(Name, Method, packed(from(Offset, Bytes), Packed)),
        erlang:crc32(Plain) =:= Checksum orelse throw({error, {Name, bad_crc}}),
        Plain
    end,
    File = #zip_file{name = Name, info = Info, comment = xo_archive:name(Comment), offset = Offset, comp_size = Packed},
    [{File, Content} | members(Count - 1, Rest, Bytes)];
members(_, _, _) -> throw({error, bad_central_directory}).

packed(Local, Size) ->
    case Local of
        <<?LOCAL, _:22/binary, NameSize:16/little, ExtraSize:16/little, _:(NameSize + ExtraSize)/binary,
          Packed:Size/binary, _/binary>> -> Packed;
        _ -> throw({error, bad_local_file_header})
    end.

expand(_, ?STORED, Bytes) -> Bytes;
expand(Name, ?DEFLATED, Bytes) ->
    try zlib:unzip(Bytes) catch error:data_error -> throw({error, {Name, data_error}}) end;
expand(Name, Method, _) -> throw({error, {Name, {unsupported, {method, Method}}}}).

time_of(Stamp) ->
    <<Year:7, Month:4, Day:5, Hour:5, Minute:6, Half:5>> = <<Stamp:32>>,
    {{1980 + Year, Month, Day}, {Hour, Minute, Half * 2}}.

stamp_of({{Year, Month, Day}, {Hour, Minute, Second}}) ->
    binary:decode_unsigned(<<(max(Year - 1980, 0)):7, Month:4, Day:5, Hour:5, Minute:6, (Second div 2):5>>);
stamp_of(_) -> stamp_of(erlang:localtime()).

%% Takes `{Name, Info, Content}` for each member.
write(Members, Comment) ->
    {Parts, Offset} = lists:mapfoldl(fun member/2, 0, Members),
    {Locals, Centrals} = lists:unzip(Parts),
    Count = length(Members),
    Count < 16#FFFF andalso Offset < 16#FFFFFFFF orelse throw({error, {unsupported, zip64}}),
    Text = unicode:characters_to_binary(Comment),
    iolist_to_binary([Locals, Centrals, <<?END, 0:32, Count:16/little, Count:16/little,
                                          (iolist_size(Centrals)):32/little, Offset:32/little,
                                          (byte_size(Text)):16/little, Text/binary>>]).

member({Given, #file_info{type = Type, mode = Mode, mtime = Time}, Content}, Offset) ->
    IsDirectory = Type =:= directory,
    Name = unicode:characters_to_binary(if IsDirectory -> [string:trim(Given, trailing, "/"), $/]; true -> Given end),
    byte_size(Content) < 16#FFFFFFFF orelse throw({error, {unsupported, zip64}}),
    {Method, Packed} = case zlib:zip(Content) of
        Deflated when byte_size(Deflated) < byte_size(Content) -> {?DEFLATED, Deflated};
        _ -> {?STORED, Content}
    end,
    Common = <<20:16/little, ?HAS_UTF8_NAME:16/little, Method:16/little, (stamp_of(Time)):32/little,
               (erlang:crc32(Content)):32/little, (byte_size(Packed)):32/little, (byte_size(Content)):32/little,
               (byte_size(Name)):16/little, 0:16>>,
    Permissions = if is_integer(Mode) -> Mode band 8#777; true -> 8#644 end,
    Kind = if IsDirectory -> 8#40000; true -> 8#100000 end,
    Local = [<<?LOCAL>>, Common, Name, Packed],
    Central = [<<?CENTRAL, 20, ?UNIX>>, Common, <<0:64, (Kind + Permissions):16/little, Offset:32/little>>, Name],
    {{Local, Central}, Offset + iolist_size(Local)}.
