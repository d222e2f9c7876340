%% SQLite's connections, for esqlite3_nif. It waits for locks itself, so that only the calling process does.
-module(xo_sqlite).
-export([open/1, close/1, ask/2, status/2, last_error/1, refuse/2, listen/2]).
-export([prepare/3, start/2, continue/2, abandon/1, encode/1]).

-include("xo_sqlite.hrl").

-define(SQLITE, xo@internal@devices@sqlite).

%% A connection's fields.
-define(KEY, 0).
-define(PATIENCE, 1).
-define(LISTENER, 2).
-define(ERROR, 3).

%% In milliseconds.
-define(USUAL_PATIENCE, 2000).
-define(LONGEST_PAUSE, 16).

field(Connection, Index) -> ?RESOURCE:get(Connection, sqlite, Index).

set(Connection, Index, Value) -> ?RESOURCE:exchange(Connection, sqlite, Index, Value).

%% Connections

open(Path) ->
    binary:match(Path, <<0>>) =:= nomatch orelse error(badarg),
    {Reply, Key} = ?SQLITE:open(Path),
    case answer(Reply) of
        {?OK, _} -> {ok, ?RESOURCE:new(sqlite, [Key, ?USUAL_PATIENCE, none, none])};
        {Code, _} -> {error, Code}
    end.

%% A statement that is running finishes first.
close(Connection) ->
    Key = field(Connection, ?KEY),
    when_free(fun() -> ?SQLITE:ask(<<"facts">>, Key, 0, <<>>) end),
    ?SQLITE:close_connection(Key),
    ok.

ask(Connection, Operation) ->
    case answer(when_free(fun() -> ?SQLITE:ask(Operation, field(Connection, ?KEY), 0, <<>>) end)) of
        {?OK, [Row]} -> Row;
        closed -> error(closed)
    end.

status(Subject, Resets) ->
    {?OK, [Row]} = answer(?SQLITE:ask(<<"status">>, 0, 2 * Subject + Resets, <<>>)),
    Row.

listen(Connection, Listener) ->
    ask(Connection, <<"facts">>),
    set(Connection, ?LISTENER, Listener),
    ok.

%% Errors

last_error(Connection) ->
    case field(Connection, ?ERROR) of
        none -> {?OK, [<<"not an error">>, <<"not an error">>, -1, 0]};
        {_, Code, Details} -> {Code, Details}
    end.

fail(Connection, Code, Details) ->
    set(Connection, ?ERROR, {self(), Code, Details}),
    {error, Code}.

refuse(Connection, Code) -> fail(Connection, Code, [meaning(Code), meaning(Code), -1, 0]).

meaning(?ABORT) -> <<"query aborted">>;
meaning(?MISUSE) -> <<"bad parameter or other API misuse">>;
meaning(?RANGE) -> <<"column index out of range">>.

%% Another process may have yet to ask about its own error.
forget_error(Connection) ->
    case field(Connection, ?ERROR) of
        {Pid, _, _} when Pid =:= self() -> set(Connection, ?ERROR, none);
        _ -> ok
    end.

%% Waiting

%% The connection may be running a statement.
when_free(Ask) -> when_free(Ask, 0).

when_free(Ask, Waited) ->
    case Ask() of
        Reply when Reply =:= again; element(1, Reply) =:= again -> when_free(Ask, pause(Waited));
        Reply -> Reply
    end.

pause(Waited) ->
    Pause = min(1 + Waited div 8, ?LONGEST_PAUSE),
    receive after Pause -> Waited + Pause end.

%% Another connection may have a lock.
patiently(Connection, Attempt) ->
    forget_error(Connection),
    patiently(Connection, Attempt, 0).

patiently(Connection, Attempt, Waited) ->
    case Attempt() of
        {failed, Code, [_, _, _, MayWait] = Details} ->
            case MayWait =:= 1 andalso Waited < field(Connection, ?PATIENCE) of
                true -> patiently(Connection, Attempt, pause(Waited));
                false -> fail(Connection, Code, Details)
            end;
        Result -> Result
    end.

%% Statements

%% Gives the first statement of the text, or `empty`.
prepare(Connection, Sql, Flags) ->
    case patiently(Connection, fun() -> compile(Connection, Sql, Flags) end) of
        #query{parameters = [], columns = [<<"timeout">>], types = [undefined]} = Query ->
            without_timeout(Connection, Query);
        Other -> Other
    end.

compile(Connection, Sql, Flags) ->
    {Reply, Key} = when_free(fun() -> ?SQLITE:prepare(field(Connection, ?KEY), Flags, Sql) end),
    case answer(Reply) of
        {?OK, [[_, Size], Parameters, Columns, Types]} ->
            #query{key = Key, sql = binary_part(Sql, 0, Size), size = Size, flags = Flags, parameters = Parameters,
                   columns = Columns, types = Types};
        {?DONE, []} -> empty;
        {Code, [Details]} -> {failed, Code, Details};
        closed -> refuse(Connection, ?MISUSE)
    end.

%% `PRAGMA busy_timeout` sets the patience here, and the statement only tells it.
without_timeout(Connection, #query{sql = Sql} = Query) ->
    Lower = << <<(if Byte >= $A, Byte =< $Z -> Byte + 32; true -> Byte end)>> || <<Byte>> <= Sql >>,
    case binary:split(Lower, [<<"pragma">>, <<"busy_timeout">>], [global]) of
        [_, _, _ | _] = Parts ->
            Argument = lists:last(Parts),
            set(Connection, ?PATIENCE, first_number(Argument, field(Connection, ?PATIENCE))),
            Told = <<"select ", (integer_to_binary(field(Connection, ?PATIENCE)))/binary, " as timeout">>,
            abandon(Query),
            Query#query{sql = Told};
        _ -> Query
    end.

first_number(<<Digit, _/binary>> = Text, _) when Digit >= $0, Digit =< $9 -> digits(Text, 0);
first_number(<<"--", _/binary>>, Default) -> Default;
first_number(<<"-", _/binary>>, _) -> 0;
first_number(<<_, Rest/binary>>, Default) -> first_number(Rest, Default);
first_number(<<>>, Default) -> Default.

digits(<<Digit, Rest/binary>>, Number) when Digit >= $0, Digit =< $9 -> digits(Rest, 10 * Number + Digit - $0);
digits(_, Number) -> Number.

%% This and `continue` give `{Rows, Next, Query}`, where `Next` is `more`, `done` or an error.
start(Connection, Query) ->
    case patiently(Connection, fun() -> first_batch(Connection, Query) end) of
        {error, _} = Error -> {[], Error, Query};
        Batch -> Batch
    end.

first_batch(Connection, #query{key = Key, sql = Sql, flags = Flags} = Query) ->
    case ?SQLITE:claim(field(Connection, ?KEY), Key) of
        true ->
            case fetch(Connection, Query, arguments(Query)) of
                {_, {failed, _, [_, _, _, 1]} = Locked} -> Locked;
                Batch -> settle(Connection, Query, Batch)
            end;
        false ->
            case compile(Connection, Sql, Flags) of
                #query{key = New} -> first_batch(Connection, Query#query{key = New});
                Failure -> Failure
            end
    end.

continue(Connection, Query) ->
    erlang:yield(),
    ?SQLITE:claim(field(Connection, ?KEY), Query#query.key),
    settle(Connection, Query, fetch(Connection, Query, <<>>)).

fetch(Connection, #query{key = Key}, Arguments) ->
    Listener = field(Connection, ?LISTENER),
    WantsNotices = case Listener of none -> 0; _ -> 1 end,
    {Code, All} = case answer(when_free(fun() -> ?SQLITE:ask(<<"fetch">>, Key, WantsNotices, Arguments) end)) of
        closed -> {?ABORT, [[meaning(?ABORT), meaning(?ABORT), -1, 0]]};
        Answer -> Answer
    end,
    Code =:= ?ROW orelse ?SQLITE:release(field(Connection, ?KEY), Key),
    [Listener ! Notice || Notice <- All, is_tuple(Notice)],
    Rows = [Row || Row <- All, is_list(Row)],
    case Code of
        ?ROW -> {Rows, more};
        ?DONE -> {Rows, done};
        _ -> {lists:droplast(Rows), {failed, Code, lists:last(Rows)}}
    end.

settle(Connection, Query, {Rows, {failed, Code, Details}}) -> {Rows, fail(Connection, Code, Details), Query};
settle(_, Query, {Rows, Next}) -> {Rows, Next, Query}.

abandon(#query{key = Key}) -> ?SQLITE:close_statement(Key).

%% Values, as runtime/native/services/sqlite_values.h has them

arguments(#query{parameters = Parameters, bound = Bound}) ->
    iolist_to_binary([maps:get(Index, Bound, encode(null)) || Index <- lists:seq(1, length(Parameters))]).

encode(null) -> <<0>>;
encode({integer, Number}) -> <<1, Number:64/little>>;
encode({float, Number}) -> <<2, Number/float-little>>;
encode({text, Bytes}) -> [<<3, (byte_size(Bytes)):32/little>>, Bytes];
encode({blob, Bytes}) -> [<<4, (byte_size(Bytes)):32/little>>, Bytes].

answer({done, Code, Bytes}) -> {Code, decode(Bytes, [], [])};
answer({refused, ?BAD_DESCRIPTOR, _}) -> closed;
answer({refused, ?NO_MEMORY, _}) -> error(no_memory);
answer({refused, ?NOT_SUPPORTED, _}) -> error(enotsup);
answer({refused, _, _}) -> error(badarg).

decode(<<>>, [], Rows) -> lists:reverse(Rows);
decode(<<0, Rest/binary>>, Row, Rows) -> decode(Rest, [undefined | Row], Rows);
decode(<<1, Number:64/little-signed, Rest/binary>>, Row, Rows) -> decode(Rest, [Number | Row], Rows);
decode(<<2, Number/float-little, Rest/binary>>, Row, Rows) -> decode(Rest, [Number | Row], Rows);
%% A small part is not to keep the whole batch alive.
decode(<<Tag, Size:32/little, Bytes:Size/binary, Rest/binary>>, Row, Rows) when Tag =:= 3; Tag =:= 4 ->
    decode(Rest, [binary:copy(Bytes) | Row], Rows);
decode(<<5, Rest/binary>>, Row, Rows) -> decode(Rest, [], [lists:reverse(Row) | Rows]);
decode(<<6, Rest/binary>>, [RowId, Table, Database, Action], Rows) ->
    decode(Rest, [], [{action(Action), Database, Table, RowId} | Rows]);
%% Erlang has no infinite float.
decode(<<2, _/binary>>, _, _) -> error(badarg).

%% By SQLite's codes.
action(9) -> delete;
action(18) -> insert;
action(23) -> update.
