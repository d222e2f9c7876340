%% As on a node that is not distributed.
-module(net_adm).
-export([localhost/0, ping/1]).

localhost() ->
    {ok, Name} = inet:gethostname(),
    Name.

ping(Node) when is_atom(Node) -> pang.
