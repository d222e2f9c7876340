%% The registry of Windows, as Erlang has it on any other system: it cannot be opened, so there is no handle to use.
-module(win32reg).
-export([open/1, close/1, change_key/2, change_key_create/2, current_key/1, delete_key/1, delete_value/2, set_value/3,
         sub_keys/1, value/2, values/1]).

open(_Modes) -> {error, enotsup}.

close(_) -> error(function_clause).
change_key(_, _) -> error(function_clause).
change_key_create(_, _) -> error(function_clause).
current_key(_) -> error(function_clause).
delete_key(_) -> error(function_clause).
delete_value(_, _) -> error(function_clause).
set_value(_, _, _) -> error(function_clause).
sub_keys(_) -> error(function_clause).
value(_, _) -> error(function_clause).
values(_) -> error(function_clause).
