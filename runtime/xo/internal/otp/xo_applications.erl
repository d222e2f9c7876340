%% Starts a package's application before `main`. The compiler has put those that it needs before it.
-module(xo_applications).
-export([start/1]).

start({application, Name, Keys}) ->
    _ = application:stop(Name),
    _ = application:unload(Name),
    ok = application:load({application, Name, lists:keydelete(applications, 1, Keys)}),
    case application:start(Name) of
        ok -> ok;
        {error, Reason} -> error({cannot_start_application, Name, Reason})
    end.
