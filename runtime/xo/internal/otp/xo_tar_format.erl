%% The bytes of a tar archive: POSIX's ustar and pax, and GNU's long names. A member is `{Name, Info, Content}`, and
%% the content of a symbolic link is its target. Failures are thrown.
-module(xo_tar_format).
-export([read/1, write/1]).

-include("file.hrl").

read(Bytes) -> members(Bytes, #{}, []).

%% `Extended` has what earlier headers said of the next member, under the keywords of pax.
members(<<0:512/unit:8, _/binary>>, _, Members) -> lists:reverse(Members);
members(<<>>, _, Members) -> lists:reverse(Members);
members(<<Header:512/binary, Bytes/binary>>, Extended, Members) ->
    <<Name:100/binary, Mode:8/binary, User:8/binary, Group:8/binary, Size:12/binary, Time:12/binary, Sum:8/binary, Kind,
      Target:100/binary, Magic:6/binary, _:82/binary, Prefix:155/binary, _/binary>> = Header,
    number(Sum) =:= checksum(Header) orelse throw({error, bad_header}),
    Length = case Extended of #{<<"size">> := Digits} -> number(Digits, 10); _ -> number(Size) end,
    Gap = padding(Length),
    {Content, Rest} = case Bytes of
        <<Taken:Length/binary, _:Gap/binary, Later/binary>> -> {Taken, Later};
        _ -> throw({error, eof})
    end,
    case Kind of
        $x -> members(Rest, keywords(Content, Extended), Members);
        $g -> members(Rest, Extended, Members);
        $L -> members(Rest, Extended#{<<"path">> => text(Content)}, Members);
        $K -> members(Rest, Extended#{<<"linkpath">> => text(Content)}, Members);
        _ ->
            Parts = [text(Prefix) || Magic =:= <<"ustar", 0>>, text(Prefix) =/= <<>>] ++ [text(Name)],
            Path = xo_archive:name(maps:get(<<"path">>, Extended, iolist_to_binary(lists:join($/, Parts)))),
            Info = #file_info{size = Length, mode = number(Mode), mtime = number(Time), uid = number(User),
                              gid = number(Group)},
            {Type, Held} = held(Kind, Content, maps:get(<<"linkpath">>, Extended, text(Target)), Members),
            members(Rest, #{}, [{string:trim(Path, trailing, "/"), Info#file_info{type = Type}, Held} | Members])
    end;
members(_, _, _) -> throw({error, eof}).

held(Kind, Content, _, _) when Kind =:= $0; Kind =:= 0; Kind =:= $7 -> {regular, Content};
held($1, _, Target, Earlier) ->
    case lists:keyfind(xo_archive:name(Target), 1, Earlier) of
        {_, #file_info{type = Type}, Content} -> {Type, Content};
        false -> throw({error, bad_header})
    end;
held($2, _, Target, _) -> {symlink, Target};
held($5, _, _, _) -> {directory, <<>>};
held(_, _, _, _) -> {unknown, <<>>}.

%% Each is "LENGTH keyword=value\n", and the length is that of it all.
keywords(<<>>, Known) -> Known;
keywords(Bytes, Known) ->
    maybe
        [Digits, _] ?= binary:split(Bytes, <<" ">>),
        Size = number(Digits, 10) - byte_size(Digits) - 2,
        <<_:(byte_size(Digits))/binary, " ", Pair:Size/binary, "\n", Rest/binary>> ?= Bytes,
        [Keyword, Value] ?= binary:split(Pair, <<"=">>),
        keywords(Rest, Known#{Keyword => Value})
    else
        _ -> throw({error, bad_header})
    end.

text(Field) -> hd(binary:split(Field, <<0>>)).

number(<<1:1, Large/bits>>) -> binary:decode_unsigned(<<0:1, Large/bits>>);
number(Field) -> number(<<"0", (binary:replace(text(Field), <<" ">>, <<>>, [global]))/binary>>, 8).

number(Digits, Base) -> try binary_to_integer(Digits, Base) catch error:badarg -> throw({error, bad_header}) end.

checksum(<<Before:148/binary, _:8/binary, After/binary>>) ->
    lists:sum(binary_to_list(<<Before/binary, After/binary>>)) + 8 * $\s.

padding(Size) -> -Size band 511.

write(Members) ->
    Bytes = [lists:map(fun member/1, Members), <<0:1024/unit:8>>],
    iolist_to_binary([Bytes, <<0:((10240 - iolist_size(Bytes) rem 10240) rem 10240)/unit:8>>]).

member({Given, #file_info{type = Type} = Info, Held}) ->
    Name = unicode:characters_to_binary([Given | [$/ || Type =:= directory]]),
    {Kind, Target, Content} = case Type of
        regular -> {$0, <<>>, Held};
        symlink -> {$2, Held, <<>>};
        directory -> {$5, <<>>, <<>>}
    end,
    Long = [keyword(Key, Value) || {Key, Value} <- [{"path", Name}, {"linkpath", Target}], byte_size(Value) > 100],
    [[block(<<"PaxHeader">>, Info, $x, <<>>, iolist_to_binary(Long)) || Long =/= []],
     block(Name, Info, Kind, Target, Content)].

keyword(Key, Value) ->
    Rest = iolist_to_binary([$\s, Key, $=, Value, $\n]),
    Digits = fun(Size) -> length(integer_to_list(Size)) end,
    [integer_to_list(byte_size(Rest) + Digits(byte_size(Rest) + Digits(byte_size(Rest)))), Rest].

block(Name, #file_info{mode = Mode, uid = User, gid = Group, mtime = Time}, Kind, Target, Content) ->
    Before = [field(Name, 100), octal(Mode, 8), octal(User, 8), octal(Group, 8), octal(byte_size(Content), 12),
              octal(Time, 12)],
    After = [Kind, field(Target, 100), field(<<"ustar", 0, "00">>, 255)],
    Sum = checksum(iolist_to_binary([Before, <<0:64>>, After])),
    [Before, octal(Sum, 7), $\s, After, Content, <<0:(padding(byte_size(Content)))/unit:8>>].

field(Text, Size) when byte_size(Text) >= Size -> binary:part(Text, 0, Size);
field(Text, Size) -> <<Text/binary, 0:(Size - byte_size(Text))/unit:8>>.

octal(Number, Size) when Number >= 1 bsl (3 * Size - 3) -> <<1:1, Number:(Size * 8 - 1)>>;
octal(Number, Size) -> [tl(integer_to_list(max(Number, 0) + (1 bsl (3 * Size - 3)), 8)), 0].
