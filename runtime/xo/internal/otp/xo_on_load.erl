%% Runs a module's `-on_load` function once. The compiler puts a call of this before each function that it exports.
-module(xo_on_load).
-export([ensure/2]).

-define(SHARED, xo@internal@term@shared).

ensure(Module, Load) ->
    Key = {on_load, Module},
    case ?SHARED:get(Key, none) of
        loaded -> ok;
        Loader when Loader =:= self() -> ok;
        _ ->
            case ?SHARED:exclusively(fun() -> claim(Key) end) of
                true -> run(Key, Load);
                false -> timer:sleep(1), ensure(Module, Load)
            end
    end.

claim(Key) ->
    Holder = ?SHARED:get(Key, none),
    IsFree = Holder =:= none orelse is_pid(Holder) andalso not is_process_alive(Holder),
    IsFree andalso ?SHARED:put(Key, self()) =:= nil.

%% A module whose function does not give `ok` is not loaded, and the next call tries again.
run(Key, Load) ->
    case catch Load() of
        ok -> ?SHARED:put(Key, loaded);
        _ -> ?SHARED:erase(Key), error(undef)
    end.
