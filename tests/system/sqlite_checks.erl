%% What esqlite3_nif must do. `main` is for every host, and `natively` for what Node's SQLite lacks.
-module(sqlite_checks).
-export([main/0, natively/0]).
-import(esqlite3_nif, [exec/2, step/1, reset/1, close/1]).

main() -> run([fun values/1, fun parameters/1, fun errors/1, fun scripts/1, fun batches/1, fun sharing/1,
               fun locks/1, fun closing/1]).

natively() -> run([fun notices/1, fun long_queries/1, fun flat_memory/1, fun deadlock/1]).

run(Checks) -> lists:foreach(fun(Check) -> Db = open(":memory:"), Check(Db), ok = close(Db) end, Checks).

open(Path) ->
    {ok, Db} = esqlite3_nif:open(Path),
    Db.

prepare(Db, Sql) ->
    {ok, Statement} = esqlite3_nif:prepare(Db, Sql, 0),
    Statement.

rows(Db, Sql) -> rows(prepare(Db, Sql)).

rows(Statement) ->
    case step(Statement) of
        '$done' -> [];
        {error, _} = Error -> [Error];
        Row -> [Row | rows(Statement)]
    end.

raised(Fun) -> try Fun() catch error:Reason -> Reason end.

counting(Limit) -> ["with recursive n(i) as (select 1 union all select i + 1 from n where i < ", Limit, ") "].

start(Fun) ->
    Parent = self(),
    spawn(fun() -> Parent ! {self(), Fun()} end).

await(Pid) -> receive {Pid, Result} -> Result end.

values(Db) ->
    Echo = prepare(Db, "select ?1, typeof(?1)"),
    Large = binary:copy(<<0, 255, 1>>, 100000),
    [begin ok = Bind(Echo, 1, Value), [[Value, Type]] = rows(Echo) end || {Bind, Type, Values} <- [
        {fun esqlite3_nif:bind_int64/3, <<"integer">>, [0, -1, 1 bsl 53 + 1, 1 bsl 63 - 1, -1 bsl 63]},
        {fun esqlite3_nif:bind_int/3, <<"integer">>, [-1 bsl 31]},
        {fun esqlite3_nif:bind_double/3, <<"real">>, [1.0, -2.5e300]},
        {fun esqlite3_nif:bind_text/3, <<"text">>, [<<>>, <<"a", 0, "b">>, <<"é🙂"/utf8>>]},
        {fun esqlite3_nif:bind_blob/3, <<"blob">>, [<<>>, <<0>>, Large]}], Value <- Values],
    ok = esqlite3_nif:bind_null(Echo, 1),
    [[undefined, <<"null">>]] = rows(Echo),
    badarg = raised(fun() -> esqlite3_nif:bind_int64(Echo, 1, 1 bsl 63) end),
    badarg = raised(fun() -> esqlite3_nif:bind_int(Echo, 1, 1 bsl 31) end),
    badarg = raised(fun() -> step(Db) end).

parameters(Db) ->
    ok = exec(Db, "create table t (a$b varchar(3)); insert into t values ('x')"),
    Query = prepare(Db, "select :one, '?', ?, /* :no */ @three, ?5, :one, a$b, ? as \"?\" from t -- ?"),
    [{ok, 1}, {ok, 3}, {ok, 5}, error] =
        [esqlite3_nif:bind_parameter_index(Query, Name) || Name <- [":one", "@three", "?5", ":no"]],
    [ok, ok, ok, ok, {error, 25}, {error, 25}] = [esqlite3_nif:bind_int(Query, At, At) || At <- [1, 3, 5, 6, 7, 0]],
    [[1, <<"?">>, undefined, 3, 5, 1, <<"x">>, 6]] = rows(Query),
    Named = prepare(Db, "select a$b, 1 as one from t"),
    [<<"a$b">>, <<"one">>] = esqlite3_nif:column_names(Named),
    [<<"varchar(3)">>, undefined] = esqlite3_nif:column_decltypes(Named).

errors(Db) ->
    {error, 14} = esqlite3_nif:open("missing/file.db"),
    {error, 1} = esqlite3_nif:prepare(Db, "select \"nothing\" from nowhere", 0),
    #{errmsg := <<"no such table: nowhere">>, errstr := <<"SQL logic error">>} = esqlite3_nif:error_info(Db),
    {error, 1} = exec(Db, "select \"not a string\""),
    [[0]] = rows(Db, "pragma foreign_keys"),
    #{errcode := 0} = esqlite3_nif:error_info(Db),
    {error, 2067} = exec(Db, "create table t (a unique); insert into t values (1); insert into t values (1)"),
    [[1]] = await(start(fun() -> rows(Db, "select count(*) from t") end)),
    #{extended_errcode := 2067, errmsg := <<"UNIQUE constraint failed: t.a">>} = esqlite3_nif:error_info(Db),
    [[1], {error, 1}] = rows(Db, "select 1 union all select abs(-9223372036854775808)"),
    no_prepared_statement = raised(fun() -> rows(Db, " ; -- nothing") end).

scripts(Db) ->
    Long = binary:copy(<<"é;"/utf8>>, 3000),
    ok = exec(Db, [";; create table t (a); create table log (a); begin;",
                   "create trigger note after insert on t begin ", lists:duplicate(500, "select 1; "),
                   "insert into log values (1); end; insert into t values ('", Long, "') -- ", Long, "\n, (0);",
                   lists:duplicate(300, "insert into t values (1);\n"), "/* ", Long, " */"]),
    {false, 1, 302} = {esqlite3_nif:get_autocommit(Db), esqlite3_nif:changes(Db), esqlite3_nif:last_insert_rowid(Db)},
    ok = exec(Db, "commit"),
    ok = exec(Db, ""),
    true = esqlite3_nif:get_autocommit(Db),
    [[302, Long]] = rows(Db, "select count(*), (select max(a) from t) from log").

batches(Db) ->
    Endless = prepare(Db, [counting("1e18"), "select i, ? from n"]),
    [[1, _], [2, _]] = [step(Endless), step(Endless)],
    {error, 21} = esqlite3_nif:bind_int(Endless, 1, 7),
    ok = reset(Endless),
    ok = esqlite3_nif:bind_int(Endless, 1, 7),
    [1, 7] = step(Endless),
    Wide = prepare(Db, [counting("100"), "select i, zeroblob(1000) from n"]),
    [1, _] = step(Wide),
    %% These push the earlier ones out of those that are kept.
    Many = [{Number, prepare(Db, ["select ", integer_to_list(Number)])} || Number <- lists:seq(1, 100)],
    [[[Number]] = rows(Statement) || _ <- [first, again], {Number, Statement} <- Many],
    true = lists:seq(2, 100) =:= [Number || [Number, _] <- rows(Wide)].

sharing(_) ->
    Db = await(start(fun() -> open("file:shared?mode=memory") end)),
    ok = exec(Db, "create table t (a)"),
    Insert = fun() -> [[[1]] = rows(Db, "insert into t values (1) returning a") || _ <- [1, 2, 3]] end,
    [await(Pid) || Pid <- [start(Insert) || _ <- lists:seq(1, 50)]],
    [[150]] = rows(Db, "select sum(a) from t"),
    ok = close(Db).

locks(_) ->
    [One, Other] = [open("locks.db"), open("locks.db")],
    [[2000]] = rows(Other, "pragma busy_timeout"),
    ok = exec(Other, "PRAGMA busy_timeout = 60000; create table t (a)"),
    [[60000]] = rows(Other, "pragma busy_timeout"),
    ok = exec(One, "begin exclusive; insert into t values (1)"),
    Waiter = start(fun() -> exec(Other, "create temp table once (a); insert into t values (2)") end),
    receive {Waiter, Early} -> error(Early) after 30 -> ok = exec(One, "commit") end,
    ok = await(Waiter),
    %% A reader's lock keeps a writer from committing, until the reader ends.
    Parent = self(),
    Reader = spawn(fun() ->
        Parent ! {self(), step(prepare(One, [counting("1e18"), "select a from n cross join t"]))},
        receive after 30 -> ok end
    end),
    [1] = await(Reader),
    [[3]] = rows(Other, "insert into t values (3) returning a"),
    [[1], [2], [3]] = rows(One, "select a from t"),
    ok = exec(One, "begin immediate"),
    {error, 5} = exec(Other, "pragma busy_timeout(10); delete from t"),
    #{errmsg := <<"database is locked">>} = esqlite3_nif:error_info(Other),
    ok = close(One),
    ok = exec(Other, "delete from t"),
    ok = close(Other).

closing(Db) ->
    [Unstarted, Started] = [prepare(Db, [counting("1e18"), "select zeroblob(40000) from n"]) || _ <- [1, 2]],
    [_] = step(Started),
    ok = close(Db),
    [{error, 21}, {error, 4}, {error, 21}] = [step(Unstarted), step(Started), exec(Db, "select 1")],
    closed = raised(fun() -> esqlite3_nif:changes(Db) end).

notices(Db) ->
    ok = esqlite3_nif:set_update_hook(Db, self()),
    ok = exec(Db, "create table t (a); insert into t values (1); update t set a = 2; delete from t where a = 2"),
    [insert, update, delete] = [receive {Action, <<"main">>, <<"t">>, 1} -> Action end || _ <- [1, 2, 3]].

long_queries(Db) ->
    Spin = fun() -> rows(Db, [counting("1e18"), "select count(*) from n"]) end,
    Interrupted = start(Spin),
    receive after 20 -> ok = esqlite3_nif:interrupt(Db) end,
    [{error, 9}] = await(Interrupted),
    Killed = start(Spin),
    receive after 20 -> exit(Killed, kill) end,
    [[1]] = rows(Db, "select 1").

flat_memory(Db) ->
    Litter = fun() ->
        [{prepare(Db, "select 1"), step(prepare(Db, [counting("9"), "select zeroblob(40000) from n"]))}
         || _ <- lists:seq(1, 100)],
        maps:get(used, esqlite3_nif:memory_stats(0))
    end,
    [First, _, Last] = [Litter(), Litter(), Litter()],
    true = First > 0 andalso Last < First * 1.1.

%% Each would wait for the other, so SQLite refuses one at once.
deadlock(_) ->
    [One, Other] = [open("deadlock.db"), open("deadlock.db")],
    ok = exec(One, "pragma busy_timeout = 600000; create table t (a); begin; select * from t"),
    ok = exec(Other, "begin immediate"),
    {error, 5} = exec(One, "insert into t values (1)"),
    [ok, ok] = [close(One), close(Other)].
