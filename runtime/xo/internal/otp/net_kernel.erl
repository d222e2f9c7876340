%% As on a node that is not distributed, and cannot become so.
-module(net_kernel).
-export([connect_node/1, get_state/0, monitor_nodes/1, stop/0]).

connect_node(Node) when is_atom(Node) -> ignored.

get_state() -> #{started => no}.

monitor_nodes(Flag) when is_boolean(Flag) -> ok.

stop() -> {error, not_found}.
