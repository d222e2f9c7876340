%% The functions of `erlang` for processes, messages and timers.
-export(['!'/2, send/2, spawn/1, get/1, put/2, erase/1]).

-define(NATIVE, xo@internal@term@processes).

'!'(Destination, Message) -> send(Destination, Message).

send(Destination, Message) -> ?NATIVE:send(Destination, Message), Message.

spawn(Fun) when is_function(Fun, 0) -> ?NATIVE:spawn(Fun, false).

get(Key) -> ?NATIVE:get(Key).

put(Key, Value) -> ?NATIVE:put(Key, Value).

erase(Key) -> ?NATIVE:erase(Key).
