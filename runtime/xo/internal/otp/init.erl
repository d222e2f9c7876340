%% How the program was started, and its end. xo/internal/erlang/init.xo has its arguments.
-module(init).
-export([get_argument/1, get_arguments/0, get_status/0, script_id/0, stop/0, stop/1]).

%% All that the command line has is plain arguments, so these are only the flags that OTP adds itself.
get_arguments() ->
    {Program, _} = xo@internal@os:command_line(),
    [{progname, [xo_path:name(Program)]} | [{home, [Home]} || Home <- [os:getenv("HOME")], Home =/= false]].

get_argument(Flag) ->
    case [Values || {Name, Values} <- get_arguments(), Name =:= Flag] of
        [] -> error;
        Found -> {ok, Found}
    end.

get_status() -> {started, started}.

script_id() -> {"Erlang/OTP", erlang:system_info(otp_release)}.

stop() -> stop(0).

stop(Status) -> halt(Status).
