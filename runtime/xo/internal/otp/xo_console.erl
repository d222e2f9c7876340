%% Standard input, output and error, as devices of `io`. The caller does the work.
-module(xo_console).
-export([put_chars/2, geometry/1, getopts/1, setopts/2, get_line/1, get_chars/2, fread/2]).
-export([read/1, read_line/0, write/2]).

-define(INPUT, xo@internal@term@console).

put_chars(standard_error, Text) -> gleam@io:print_error(Text), ok;
put_chars(_, Text) -> gleam@io:print(Text), ok.

geometry(Dimension) ->
    case xo@internal@os:terminal_size() of
        {ok, {Rows, _}} when Dimension =:= rows -> Rows;
        {ok, {_, Columns}} -> Columns;
        {error, _} -> {error, enotsup}
    end.

getopts(standard_error) -> [{encoding, unicode}];
getopts(_) ->
    IsTerminal = is_integer(geometry(rows)),
    [{binary, ?INPUT:gives_binaries()}, {encoding, unicode}, {terminal, IsTerminal}, {stdout, IsTerminal}].

setopts(Device, Options) ->
    case lists:all(fun(Option) -> is_option(Device, Option) end, Options) of
        true -> lists:foreach(fun set_option/1, lists:reverse(Options));
        false -> {error, enotsup}
    end.

is_option(_, Option) when Option =:= unicode; Option =:= {encoding, unicode}; Option =:= {encoding, utf8} -> true;
is_option(_, Option) when Option =:= latin1; Option =:= {encoding, latin1} -> error({unsupported, Option});
is_option(standard_error, _) -> false;
is_option(_, {echo, _} = Option) when Option =/= {echo, false} -> error({unsupported, Option});
is_option(_, Option) -> lists:member(Option, [binary, list, {binary, true}, {binary, false}, {echo, false}]).

set_option(Option) when Option =:= binary; Option =:= {binary, true} -> ?INPUT:give_binaries(true);
set_option(Option) when Option =:= list; Option =:= {binary, false} -> ?INPUT:give_binaries(false);
set_option(_) -> ok.

get_line(Prompt) -> xo@internal@erlang@io:get_line(prompt(Prompt)).

get_chars(Prompt, Count) when is_integer(Count), Count >= 0 ->
    gleam@io:print(prompt(Prompt)),
    case ?INPUT:characters(Count) of
        {ok, <<>>} when Count > 0 -> eof;
        {ok, Text} -> case ?INPUT:gives_binaries() of true -> Text; false -> characters(Text) end;
        Failure -> Failure
    end.

fread(Prompt, Format) -> fread([], prompt(Prompt), Format).

fread(Continuation, Prompt, Format) ->
    case xo@internal@erlang@io:ask(Prompt) of
        {ok, Line} ->
            case io_lib:fread(Continuation, case Line of <<>> -> eof; _ -> characters(Line) end, Format) of
                {more, Next} -> fread(Next, Prompt, Format);
                {done, Result, eof} -> Result;
                {done, Result, Rest} ->
                    ?INPUT:put_back(unicode:characters_to_binary(Rest)),
                    Result
            end;
        Failure -> xo@internal@erlang@file:explain(Failure)
    end.

%% For `file`, which takes the bytes as they are.

read(Count) -> data(?INPUT:bytes(Count), Count).

read_line() ->
    maybe
        {ok, Line} ?= ?INPUT:exact_line(),
        data({ok, xo_file:with_plain_ending(Line)}, 1)
    end.

data({ok, <<>>}, Count) when Count > 0 -> eof;
data({ok, Bytes}, _) -> {ok, case ?INPUT:gives_binaries() of true -> Bytes; false -> binary_to_list(Bytes) end};
data(Failure, _) -> Failure.

write(Device, Data) ->
    try iolist_to_binary(Data) of Bytes -> put_chars(Device, Bytes)
    catch error:_ -> {error, badarg}
    end.

characters(Text) -> [Char || <<Char/utf8>> <= Text].

prompt(Prompt) when is_atom(Prompt) -> atom_to_binary(Prompt);
prompt(Prompt) -> << <<Char/utf8>> || Char <- xo_format:characters(Prompt, unicode) >>.
