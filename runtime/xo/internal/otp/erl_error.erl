%% Exceptions in words. There are no stack traces to show.
-module(erl_error).
-export([format_exception/3, format_exception/4]).

format_exception(Class, Reason, Trace) -> format_exception(Class, Reason, Trace, #{}).

format_exception(error, Reason, _, _) -> ["exception error: ", explain(Reason)];
format_exception(Class, Reason, _, _) -> io_lib:format("exception ~w: ~tp", [Class, Reason]).

explain(badarg) -> "bad argument";
explain({badmatch, Value}) -> io_lib:format("no match of right hand side value ~tp", [Value]);
explain(Reason) -> io_lib:format("~tp", [Reason]).
