%% The modes of the terminal. There is no shell to start.
-module(shell).
-export([start_interactive/1]).

start_interactive({noshell, raw}) ->
    case xo@internal@devices@signals:enter_raw_mode() of
        true -> xo@internal@term@console:set_raw(true), ok;
        false -> {error, enotsup}
    end;
start_interactive(Mode) when Mode =:= {noshell, cooked}; Mode =:= noshell ->
    xo@internal@devices@signals:leave_raw_mode(),
    xo@internal@term@console:set_raw(false),
    ok;
start_interactive(Shell) -> error({unsupported, Shell}).
