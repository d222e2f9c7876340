%% The requests of the service `ciphers`, and the errors that `crypto` raises.
-module(xo_crypto_service).
-export([ask/4, refuse/2]).

%% Each input is a name, as `{text, Name}`, or bytes. Gives `forged` if a signature or a tag does not fit.
ask(Operation, Option, Number, Inputs) ->
    case xo@internal@devices@ciphers:ask(Operation, Option, Number, iolist_to_binary(lists:map(fun input/1, Inputs))) of
        {ok, Bytes} -> Bytes;
        {error, forged} -> forged;
        {error, notsup} -> refuse(notsup, "the host does not have this algorithm");
        {error, badarg} -> refuse(badarg, "a key, a size or an option does not suit the algorithm")
    end.

input({text, Name}) -> [Name, 0];
input(Bytes) ->
    iolist_size(Bytes) < 1 bsl 31 orelse refuse(badarg, "the data has 2 GiB or more"),
    [<<(iolist_size(Bytes)):32>>, Bytes].

refuse(Kind, Description) -> error({Kind, {"crypto", 0}, Description}).
