%% For test runners that hand their modules to EUnit. `xo test` runs the project's tests there, and reports them itself.
-module(eunit).
-export([test/1, test/2]).

test(Tests) -> test(Tests, []).

test(Tests, _Options) ->
    are_modules(Tests) orelse error({unsupported, Tests}),
    xo@internal@testing:run_waiting(),
    ok.

are_modules({module, Name}) -> is_atom(Name);
are_modules({Manner, Tests}) when Manner =:= inorder; Manner =:= inparallel; Manner =:= spawn -> are_modules(Tests);
are_modules({Manner, _, Tests}) when Manner =:= inparallel; Manner =:= timeout -> are_modules(Tests);
are_modules(Tests) when is_list(Tests) -> lists:all(fun are_modules/1, Tests);
are_modules(Name) -> is_atom(Name).
