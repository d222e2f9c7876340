%% The funs that xo_server, xo_system and xo_event_manager call.

-record(callbacks, {initial_call, init, call, cast, info, continue, terminate, code_change, status}).

-record(handler, {name, init, event, call, info, terminate, code_change, successor, state, owner}).

-record(hooks, {module, continue, terminate, get_state, replace_state, code_change, status}).
