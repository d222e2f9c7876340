%% The functions of `erlang` that need nothing but the language.
-module(erlang).
-export(['++'/2]).

-include("erlang_processes.hrl").

'++'([Head | Tail], Rest) -> [Head | '++'(Tail, Rest)];
'++'([], Rest) -> Rest;
'++'(_, _) -> error(badarg).
