%% The funs that xo_server and xo_system call.

-record(callbacks, {initial_call, init, call, cast, info, continue, terminate, code_change, status}).

-record(hooks, {module, continue, terminate, get_state, replace_state, code_change, status}).
