%% Takes the place of the esqlite package's module of NIFs. There are no backups.
-module(esqlite3_nif).
-export([open/1, close/1, error_info/1, set_update_hook/2, get_autocommit/1, last_insert_rowid/1, changes/1, exec/2,
         interrupt/1, memory_stats/1, status/2]).
-export([prepare/3, column_names/1, column_decltypes/1, step/1, reset/1]).
-export([bind_int/3, bind_int64/3, bind_double/3, bind_text/3, bind_blob/3, bind_null/2, bind_parameter_index/2]).

-include("xo_sqlite.hrl").

%% A statement's fields. Its progress is `ready`, or the rows in hand and what follows them.
-define(CONNECTION, 0).
-define(QUERY, 1).
-define(PROGRESS, 2).

%% How much of a script is offered at first, since all that is offered is copied.
-define(WINDOW, 4096).

%% Connections

open(Name) when is_list(Name) ->
    case unicode:characters_to_binary(Name) of
        Path when is_binary(Path) -> xo_sqlite:open(Path);
        _ -> error(badarg)
    end;
open(_) -> error(badarg).

close(Connection) -> xo_sqlite:close(Connection).

error_info(Connection) ->
    {Code, [Message, Meaning, Offset, _]} = xo_sqlite:last_error(Connection),
    #{errcode => Code, extended_errcode => Code, errstr => Meaning, errmsg => Message, error_offset => Offset}.

set_update_hook(Connection, Pid) when is_pid(Pid) -> xo_sqlite:listen(Connection, Pid);
set_update_hook(Connection, _) -> xo_sqlite:listen(Connection, none).

changes(Connection) -> fact(Connection, 1).

last_insert_rowid(Connection) -> fact(Connection, 2).

get_autocommit(Connection) -> fact(Connection, 3) =/= 0.

fact(Connection, Position) -> lists:nth(Position, xo_sqlite:ask(Connection, <<"facts">>)).

interrupt(Connection) ->
    xo_sqlite:ask(Connection, <<"interrupt">>),
    ok.

memory_stats(Resets) -> status(0, Resets).

status(Subject, Resets) when is_integer(Subject, 0, 9), is_integer(Resets) ->
    [Used, Most] = xo_sqlite:status(Subject, min(abs(Resets), 1)),
    #{used => Used, highwater => Most};
status(_, _) -> error(badarg).

%% Scripts

exec(Connection, Sql) -> run_script(Connection, iolist_to_binary(Sql), ?WINDOW).

run_script(Connection, Script, Window) ->
    Offered = up_to_semicolon(Script, Window),
    IsWhole = byte_size(Offered) =:= byte_size(Script),
    case xo_sqlite:prepare(Connection, Offered, 0) of
        #query{size = Size} = Query when IsWhole; Size < byte_size(Offered) ->
            case run_to_end(Connection, xo_sqlite:start(Connection, Query)) of
                ok when Size =:= byte_size(Script) -> ok;
                ok -> run_script(Connection, binary_part(Script, Size, byte_size(Script) - Size), ?WINDOW);
                Error -> Error
            end;
        empty when IsWhole -> ok;
        {error, Code} = Error when IsWhole; Code =/= ?ERROR_IN_SQL -> Error;
        _ -> run_script(Connection, Script, 2 * byte_size(Offered))
    end.

%% A pragma acts as it is prepared, so none may be cut short.
up_to_semicolon(Script, Window) when byte_size(Script) =< Window -> Script;
up_to_semicolon(Script, Window) ->
    case binary:match(Script, <<";">>, [{scope, {Window, byte_size(Script) - Window}}]) of
        {At, _} -> binary_part(Script, 0, At + 1);
        nomatch -> Script
    end.

run_to_end(Connection, {_, more, Query}) -> run_to_end(Connection, xo_sqlite:continue(Connection, Query));
run_to_end(_, {_, done, _}) -> ok;
run_to_end(_, {_, Error, _}) -> Error.

%% Statements

prepare(Connection, Sql, Flags) when is_integer(Flags), Flags >= 0 ->
    case xo_sqlite:prepare(Connection, iolist_to_binary(Sql), Flags) of
        {error, _} = Error -> Error;
        Query -> {ok, ?RESOURCE:new(sqlite_statement, [Connection, Query, ready])}
    end;
prepare(_, _, _) -> error(badarg).

field(Statement, Index) -> ?RESOURCE:get(Statement, sqlite_statement, Index).

set(Statement, Index, Value) -> ?RESOURCE:exchange(Statement, sqlite_statement, Index, Value).

query(Statement) ->
    case field(Statement, ?QUERY) of
        empty -> error(no_prepared_statement);
        Query -> Query
    end.

column_names(Statement) -> (query(Statement))#query.columns.

column_decltypes(Statement) -> (query(Statement))#query.types.

step(Statement) ->
    case field(Statement, ?PROGRESS) of
        {[Row | Rows], Next} ->
            set(Statement, ?PROGRESS, {Rows, Next}),
            Row;
        ready -> step_with(Statement, xo_sqlite:start(field(Statement, ?CONNECTION), query(Statement)));
        {[], more} -> step_with(Statement, xo_sqlite:continue(field(Statement, ?CONNECTION), query(Statement)));
        {[], End} ->
            set(Statement, ?PROGRESS, ready),
            case End of done -> '$done'; Error -> Error end
    end.

step_with(Statement, {Rows, Next, Query}) ->
    set(Statement, ?QUERY, Query),
    set(Statement, ?PROGRESS, {Rows, Next}),
    step(Statement).

reset(Statement) ->
    Query = query(Statement),
    case set(Statement, ?PROGRESS, ready) of
        {_, more} -> xo_sqlite:abandon(Query);
        _ -> ok
    end,
    ok.

%% Parameters

bind_int(Statement, Index, Number) -> bind_integer(Statement, Index, Number, 1 bsl 31).

bind_int64(Statement, Index, Number) -> bind_integer(Statement, Index, Number, 1 bsl 63).

bind_integer(Statement, Index, Number, Limit) when is_integer(Number), -Limit =< Number, Number < Limit ->
    bind(Statement, Index, {integer, Number});
bind_integer(_, _, _, _) -> error(badarg).

bind_double(Statement, Index, Number) when is_float(Number) -> bind(Statement, Index, {float, Number});
bind_double(_, _, _) -> error(badarg).

bind_text(Statement, Index, Text) -> bind(Statement, Index, {text, iolist_to_binary(Text)}).

bind_blob(Statement, Index, Bytes) -> bind(Statement, Index, {blob, iolist_to_binary(Bytes)}).

bind_null(Statement, Index) -> bind(Statement, Index, null).

bind(Statement, Index, Value) when is_integer(Index) ->
    #query{parameters = Parameters, bound = Bound} = Query = query(Statement),
    case field(Statement, ?PROGRESS) of
        {_, _} -> xo_sqlite:refuse(field(Statement, ?CONNECTION), ?MISUSE);
        ready when Index < 1; Index > length(Parameters) -> xo_sqlite:refuse(field(Statement, ?CONNECTION), ?RANGE);
        ready ->
            set(Statement, ?QUERY, Query#query{bound = Bound#{Index => xo_sqlite:encode(Value)}}),
            ok
    end;
bind(_, _, _) -> error(badarg).

bind_parameter_index(Statement, Name) ->
    case lists:keyfind(iolist_to_binary(Name), 2, lists:enumerate((query(Statement))#query.parameters)) of
        {Index, _} -> {ok, Index};
        false -> error
    end.
