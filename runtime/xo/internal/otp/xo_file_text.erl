%% Open files as characters in an encoding, and as devices of `io`.
-module(xo_file_text).
-xo_steady(true).
-export([serve/2, encoding/1, settings/2, options/1, line/3, latin1_chars/3, write/3, settle/1]).
-import(xo_file, [explain/2]).

-include("xo_file.hrl").

serve(File, status) -> xo_file:status(File);
serve(File, {put_chars, unicode, Text}) -> write(File, Text, unicode);
serve(File, Request) ->
    maybe
        {ok, {IsBinary, Encoding}} ?= options(File),
        answer(File, Request, IsBinary, Encoding)
    end.

answer(File, {get_line, unicode, _}, IsBinary, Encoding) ->
    maybe
        {ok, Line} ?= line(File, Encoding, unicode),
        text(xo_file:with_plain_ending(Line), 1, IsBinary)
    end;
answer(File, {get_chars, unicode, _, Count}, IsBinary, Encoding) ->
    maybe
        {ok, Text} ?= chars(File, Encoding, Count, unicode),
        text(Text, Count, IsBinary)
    end;
answer(File, {scan, Scan}, _, Encoding) -> scan(File, Encoding, Scan, []);
answer(_, getopts, IsBinary, Encoding) -> [{binary, IsBinary}, {encoding, Encoding}];
answer(File, {setopts, Options}, IsBinary, Encoding) -> set_options(File, lists:reverse(Options), IsBinary, Encoding);
answer(_, _, _, _) -> {error, enotsup}.

text(<<>>, Count, _) when Count > 0 -> eof;
text(Text, _, true) -> Text;
text(Text, _, false) -> [Char || <<Char/utf8>> <= Text].

scan(File, Encoding, Scan, Continuation) ->
    maybe
        {ok, Line} ?= line(File, Encoding, unicode),
        case Scan(Continuation, text(Line, 1, false)) of
            {more, Next} -> scan(File, Encoding, Scan, Next);
            {done, Result, eof} -> Result;
            {done, Result, Rest} ->
                ?HANDLES:put_back(File#file.handle, unicode:characters_to_binary(Rest, unicode, Encoding)),
                Result
        end
    end.

%% Options

encodings() -> {latin1, unicode, {utf16, big}, {utf16, little}, {utf32, big}, {utf32, little}}.

encoding(utf8) -> {ok, unicode};
encoding(Name) when Name =:= utf16; Name =:= utf32 -> {ok, {Name, big}};
encoding(Name) ->
    case lists:member(Name, tuple_to_list(encodings())) of
        true -> {ok, Name};
        false -> {error, badarg}
    end.

%% The runtime keeps a file's options as one number.
settings(IsBinary, Encoding) ->
    [Place] = [Each || Each <- lists:seq(1, tuple_size(encodings())), element(Each, encodings()) =:= Encoding],
    Place * 2 + if IsBinary -> 1; true -> 0 end.

options(#file{is_raw = true, is_binary = IsBinary}) -> {ok, {IsBinary, latin1}};
options(File) ->
    maybe
        {ok, Settings} ?= explain(File, ?HANDLES:settings(File#file.handle)),
        {ok, {Settings rem 2 =:= 1, element(Settings div 2, encodings())}}
    end.

set_options(#file{is_raw = true}, _, _, _) -> {error, enotsup};
set_options(File, [], IsBinary, Encoding) ->
    explain(File, ?HANDLES:set_settings(File#file.handle, settings(IsBinary, Encoding)));
set_options(File, [Option | Options], IsBinary, Encoding) ->
    case spelled_out(Option) of
        {binary, Wanted} when is_boolean(Wanted) -> set_options(File, Options, Wanted, Encoding);
        {encoding, {ok, Wanted}} -> set_options(File, Options, IsBinary, Wanted);
        _ -> {error, enotsup}
    end.

spelled_out(binary) -> {binary, true};
spelled_out(list) -> {binary, false};
spelled_out({encoding, Name}) -> {encoding, encoding(Name)};
spelled_out(Name) when Name =:= latin1; Name =:= unicode -> {encoding, {ok, Name}};
spelled_out(Option) -> Option.

%% Reading and writing. `Form` is the caller's encoding: `latin1`, or `unicode` for UTF-8.

convert(Bytes, latin1, latin1) -> {ok, Bytes};
convert(Bytes, From, To) ->
    case unicode:characters_to_binary(Bytes, From, To) of
        Converted when is_binary(Converted) -> {ok, Converted};
        _ -> {error, {no_translation, From, To}}
    end.

%% With its ending as it came. It is empty only at the end.
line(File, Encoding, Form) ->
    maybe
        {ok, Bytes} ?= encoded_line(File, Encoding),
        convert(Bytes, Encoding, Form)
    end.

encoded_line(File, Encoding) when is_atom(Encoding) -> explain(File, ?HANDLES:read_line(File#file.handle));
encoded_line(File, Encoding) -> units_until(File, unicode:characters_to_binary("\n", unicode, Encoding), <<>>).

units_until(File, Last, Earlier) ->
    case explain(File, ?HANDLES:read(File#file.handle, byte_size(Last))) of
        {ok, Unit} when Unit =:= Last; Unit =:= <<>> -> {ok, <<Earlier/binary, Unit/binary>>};
        {ok, Unit} -> units_until(File, Last, <<Earlier/binary, Unit/binary>>);
        Error -> Error
    end.

latin1_chars(File, Encoding, Count) ->
    maybe
        {ok, Text} ?= chars(File, Encoding, Count, latin1),
        {error, _} ?= convert(Text, unicode, latin1),
        {error, {no_translation, Encoding, latin1}}
    end.

%% Gives UTF-8. A character takes at least one unit, so this never reads too far.
chars(File, Encoding, Count, Form) -> chars(File, Encoding, Count, Form, <<>>, <<>>).

chars(_, _, 0, _, _, Text) -> {ok, Text};
chars(File, Encoding, Count, Form, Unfinished, Text) ->
    case explain(File, ?HANDLES:read(File#file.handle, Count * unit_size(Encoding))) of
        {ok, <<>>} when Unfinished =:= <<>> -> {ok, Text};
        {ok, <<>>} -> {error, {no_translation, Encoding, Form}};
        {ok, Bytes} ->
            maybe
                {incomplete, More, Rest} ?= decode(<<Unfinished/binary, Bytes/binary>>, Encoding),
                chars(File, Encoding, Count - count_chars(More, 0), Form, Rest, <<Text/binary, More/binary>>)
            end;
        Error -> Error
    end.

decode(Bytes, Encoding) ->
    case unicode:characters_to_binary(Bytes, Encoding, unicode) of
        Text when is_binary(Text) -> {incomplete, Text, <<>>};
        {error, _, _} -> {error, invalid_unicode};
        Incomplete -> Incomplete
    end.

count_chars(<<_/utf8, Rest/binary>>, Count) -> count_chars(Rest, Count + 1);
count_chars(<<>>, Count) -> Count.

unit_size({utf16, _}) -> 2;
unit_size({utf32, _}) -> 4;
unit_size(_) -> 1.

write(File, Data, Form) ->
    maybe
        {ok, {_, Encoding}} ?= options(File),
        {ok, Bytes} ?= convert(Data, Form, Encoding),
        ok ?= explain(File, ?HANDLES:write(File#file.handle, Bytes)),
        settle(File)
    end.

%% Comes after each write.
settle(#file{syncs = true} = File) -> explain(File, ?HANDLES:sync(File#file.handle));
settle(_) -> ok.
