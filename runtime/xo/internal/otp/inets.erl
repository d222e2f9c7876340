%% The application of httpc, which works whether or not it is started.
-module(inets).
-export([start/0, start/1, stop/0]).

start() -> application:start(inets).

start(Type) -> application:start(inets, Type).

stop() -> application:stop(inets).
