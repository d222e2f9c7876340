%% Commands, the environment and the kind of system. xo/internal/erlang/os.xo has the clocks.
-module(os).
-export([env/0, getenv/0, getenv/1, getenv/2, putenv/2, unsetenv/1, type/0, find_executable/1, find_executable/2]).
-export([cmd/1, cmd/2, getpid/0, version/0]).
-export([set_signal/2]).

-include("file.hrl").

-define(VARIABLES, xo@internal@os@variables).

env() -> [{xo_path:name(Name), xo_path:name(Value)} || Name := Value <- ?VARIABLES:all()].

getenv() -> [Name ++ [$= | Value] || {Name, Value} <- env()].

getenv(Name) -> getenv(Name, false).

getenv("", Default) -> Default;
getenv(Name, Default) ->
    case ?VARIABLES:get(variable(Name, <<>>)) of
        {ok, Value} -> xo_path:name(Value);
        {error, nil} -> Default
    end.

putenv(Name, Value) ->
    Text = text(Value),
    ?VARIABLES:set(variable(Name, Text), Text),
    true.

unsetenv(Name) ->
    ?VARIABLES:unset(variable(Name, <<>>)),
    true.

variable(Name, Value) ->
    Text = text(Name),
    ?VARIABLES:is_valid(Text, Value) orelse error(badarg),
    Text.

text(Characters) when is_list(Characters) -> xo_path:bytes(Characters);
text(_) -> error(badarg).

set_signal(Signal, Action) -> xo_signal_server:set_signal(Signal, Action).

type() -> {unix, linux}.

version() ->
    Parts = string:split(xo@internal@devices@commands:system_release(), ".", all),
    Numbers = [Number || Part <- Parts, {Number, _} <- [string:to_integer(Part)], is_integer(Number)],
    list_to_tuple(lists:sublist(Numbers ++ [0, 0, 0], 3)).

getpid() -> integer_to_list(xo@internal@devices@commands:own_id()).

cmd(Command) -> cmd(Command, #{}).

cmd(Command, Options) when is_list(Command) orelse is_atom(Command), is_map(Options) ->
    Limit = maps:get(max_size, Options, infinity),
    MustSucceed = maps:get(exception_on_failure, Options, false),
    Limit =:= infinity orelse is_integer(Limit) andalso Limit >= 0 orelse error(badarg),
    is_boolean(MustSucceed) orelse error(badarg),
    xo_command:run_in_shell(Command, Limit, MustSucceed);
cmd(_, _) -> error(badarg).

find_executable(Name) -> find_executable(Name, getenv("PATH", "")).

find_executable(Name, Path) ->
    case filename:pathtype(Name) of
        absolute -> first_executable([Name]);
        relative -> first_executable([in_directory(Directory, Name) || Directory <- xo_path:directories(Path)])
    end.

in_directory("", Name) -> filename:join(".", Name);
in_directory(Directory, Name) -> filename:join(Directory, Name).

first_executable([Path | Rest]) ->
    case file:read_file_info(Path, [{time, posix}]) of
        {ok, #file_info{type = regular, mode = Mode}} when Mode band 8#111 =/= 0 -> Path;
        _ -> first_executable(Rest)
    end;
first_executable([]) -> false.
