%% Starts programs for open_port/2 and os:cmd/2.
-module(xo_command).
-export([open_port/2, run_in_shell/3, reason/1]).

-include("file.hrl").

-define(COMMANDS, xo@internal@devices@commands).
-define(DEVICES, xo@internal@devices).
-define(SHELL, <<"/bin/sh">>).
-define(END_OF_TRANSMISSION, 4).

reason(Number) -> binary_to_atom(gleam@string:lowercase(?COMMANDS:error_name(Number))).

%% Ports

open_port(Name, Options) when length(Options) >= 0 ->
    Defaults = #{framing => stream, form => list, eof => false, exit_status => false, directions => [],
                 use_stdio => true, stderr_to_stdout => false, cd => none, env => []},
    open(Name, lists:foldl(fun option/2, Defaults, Options));
open_port(_, _) -> error(badarg).

option(stream, Settings) -> Settings#{framing := stream};
option({packet, Width} = Framing, Settings) when Width =:= 1; Width =:= 2; Width =:= 4 -> Settings#{framing := Framing};
option({line, Limit} = Framing, Settings) when is_integer(Limit), Limit > 0 -> Settings#{framing := Framing};
option(binary, Settings) -> Settings#{form := binary};
option(Flag, Settings) when Flag =:= eof; Flag =:= exit_status; Flag =:= use_stdio; Flag =:= stderr_to_stdout ->
    Settings#{Flag := true};
option(nouse_stdio, Settings) -> Settings#{use_stdio := false};
option(Direction, #{directions := Others} = Settings) when Direction =:= in; Direction =:= out ->
    Settings#{directions := lists:usort([Direction | Others])};
option({cd, Directory}, Settings) -> Settings#{cd := {some, bytes(Directory)}};
option({env, Changes}, Settings) when length(Changes) >= 0 -> Settings#{env := [variable(Change) || Change <- Changes]};
option({args, Arguments}, Settings) when length(Arguments) >= 0 ->
    Settings#{args => [bytes(Argument) || Argument <- Arguments]};
option({arg0, Name}, Settings) -> Settings#{arg0 => bytes(Name)};
%% These are for Windows, or are hints on scheduling.
option(Flag, Settings) when Flag =:= hide; Flag =:= overlapped_io -> Settings;
option({parallelism, Truth}, Settings) when is_boolean(Truth) -> Settings;
option({Limits, _} = Option, _) when Limits =:= busy_limits_port; Limits =:= busy_limits_msgq ->
    error({unsupported, Option});
option(_, _) -> error(badarg).

bytes(Name) ->
    case xo_path:with(Name, fun(Bytes) -> Bytes end) of
        {error, Reason} -> error(Reason);
        Bytes -> Bytes
    end.

variable({Name, Value}) when is_list(Name), is_list(Value) orelse Value =:= false ->
    xo@internal@os@variables:is_valid(bytes(Name), <<>>) orelse error(badarg),
    {bytes(Name), if Value =:= false; Value =:= [] -> none; true -> {some, bytes(Value)} end};
variable(_) -> error(badarg).

open({spawn_executable, File}, Settings) ->
    Path = bytes(File),
    case file:read_file_info(Path, [{time, posix}]) of
        {ok, #file_info{mode = Mode}} -> Mode band 8#111 =/= 0 orelse error(eacces);
        {error, Reason} -> error(Reason)
    end,
    open_program(Path, Path, [maps:get(arg0, Settings, Path) | maps:get(args, Settings, [])], Settings);
open(_, Settings) when is_map_key(args, Settings); is_map_key(arg0, Settings) -> error(badarg);
open({spawn, Command}, Settings) ->
    Line = bytes(Command),
    open_program(Line, ?SHELL, [<<"sh">>, <<"-c">>, <<"exec ", Line/binary>>], Settings);
open({fd, In, Out} = Name, Settings) when is_integer(In), is_integer(Out) ->
    Source = if_used(in, Settings, {console, In}, none),
    Sink = if_used(out, Settings, {console, Out}, none),
    IsStandard = lists:member(Source, [none, {console, 0}]) and lists:member(Sink, [none, {console, 1}, {console, 2}]),
    IsStandard orelse error({unsupported, Name}),
    Label = integer_to_list(In) ++ "/" ++ integer_to_list(Out),
    xo_stream_port:start(Settings#{name => Label, os_pid => undefined}, Source, Sink);
open({spawn_driver, _} = Name, _) -> error({unsupported, Name});
open(_, _) -> error(badarg).

if_used(Direction, #{directions := Directions}, Used, Unused) ->
    case Directions =:= [] orelse lists:member(Direction, Directions) of
        true -> Used;
        false -> Unused
    end.

open_program(Name, Path, Arguments, #{cd := Directory, env := Changes} = Settings) ->
    Named = Settings#{name => binary_to_list(Name), os_pid => undefined},
    Environment = ?COMMANDS:environment(Changes),
    case ?COMMANDS:start({launch, Path, Arguments, Directory, Environment, wiring(Settings), true}) of
        {ok, {child, Id, Ending, Pipes}} ->
            Source = if_used(in, Settings, {pipe, lists:last(Pipes), Ending}, none),
            Source =:= none andalso ?DEVICES:close(Ending),
            xo_stream_port:start(Named#{os_pid := Id}, Source, if_used(out, Settings, {pipe, hd(Pipes)}, none));
        {error, Number} ->
            Status = status_of_failure(reason(Number)),
            xo_stream_port:start(Named, if_used(in, Settings, {ended, Status}, none), nowhere)
    end.

wiring(#{use_stdio := UsesStandard, stderr_to_stdout := Merges} = Settings) ->
    Unused = if UsesStandard -> inherited; true -> nowhere end,
    Input = if_used(out, Settings, to_child, Unused),
    Output = if_used(in, Settings, from_child, Unused),
    if
        not UsesStandard -> [inherited, inherited, inherited, Input, Output];
        Merges, Output =:= from_child -> [Input, Output, with_output];
        true -> [Input, Output, inherited]
    end.

%% On Erlang it is the child that meets these errors, and exits with their numbers.
status_of_failure(enoent) -> 2;
status_of_failure(enoexec) -> 8;
status_of_failure(eacces) -> 13;
status_of_failure(enotdir) -> 20;
status_of_failure(Reason) -> error(Reason).

%% os:cmd

%% The output ends at a mark, since a job in the background may keep the pipe open.
run_in_shell(Command, Limit, MustSucceed) ->
    Script = <<"(", (bytes(Command))/binary, "\n); status=$?; printf '\\4'; exit $status">>,
    Wiring = [nowhere, from_child, with_output],
    case ?COMMANDS:start({launch, ?SHELL, [?SHELL, <<"-c">>, Script], none, ?COMMANDS:environment([]), Wiring, true}) of
        {ok, {child, _, Ending, [Pipe]}} ->
            Output = read_to_mark(Pipe, Limit, <<>>),
            ?DEVICES:close(Pipe),
            Ended = MustSucceed andalso byte_size(Output) < Limit andalso ?COMMANDS:await(Ending, -1),
            ?DEVICES:close(Ending),
            case Ended of
                {ok, Status} when Status =/= 0 ->
                    error({command_failed, characters(Output), xo_stream_port:exit_status(Status)});
                _ -> characters(Output)
            end;
        {error, Number} -> error(reason(Number))
    end.

read_to_mark(_, Limit, Output) when byte_size(Output) >= Limit -> binary_part(Output, 0, Limit);
read_to_mark(Pipe, Limit, Output) ->
    case ?COMMANDS:read(Pipe) of
        {ok, <<_, _/binary>> = Bytes} ->
            case binary:split(Bytes, <<?END_OF_TRANSMISSION>>) of
                [_] -> read_to_mark(Pipe, Limit, <<Output/binary, Bytes/binary>>);
                [Last, _] ->
                    binary_part(<<Output/binary, Last/binary>>, 0, min(Limit, byte_size(Output) + byte_size(Last)))
            end;
        _ -> Output
    end.

characters(Bytes) ->
    case xo_path:name(Bytes) of
        Characters when is_list(Characters) -> Characters;
        _ -> binary_to_list(Bytes)
    end.
