%% Checks a supervisor's flags and child specifications, and fills in their defaults. What is wrong is thrown.
-module(xo_child_spec).
-export([flags/1, children/2, child/2]).

flags({Strategy, Intensity, Period}) -> flags(#{strategy => Strategy, intensity => Intensity, period => Period});
flags(Given) when is_map(Given) ->
    Flags = maps:merge(#{strategy => one_for_one, intensity => 1, period => 5, auto_shutdown => never}, Given),
    #{strategy := Strategy, intensity := Intensity, period := Period, auto_shutdown := AutoShutdown} = Flags,
    one_of([one_for_one, one_for_all, rest_for_one, simple_one_for_one], Strategy, invalid_strategy),
    is_integer(Intensity) andalso Intensity >= 0 orelse throw({invalid_intensity, Intensity}),
    is_integer(Period) andalso Period > 0 orelse throw({invalid_period, Period}),
    one_of([never, any_significant, all_significant], AutoShutdown, invalid_auto_shutdown),
    Flags;
flags(Other) -> throw({invalid_type, Other}).

one_of(Allowed, Value, Problem) -> lists:member(Value, Allowed) orelse throw({Problem, Value}).

children(Specifications, AutoShutdown) ->
    Check = fun(Given, Seen) ->
        #{id := Id} = Child = child(Given, AutoShutdown),
        is_map_key(Id, Seen) andalso throw({duplicate_child_name, Id}),
        {Child, Seen#{Id => true}}
    end,
    element(1, lists:mapfoldl(Check, #{}, Specifications)).

child({Id, Start, Restart, Shutdown, Type, Modules}, AutoShutdown) ->
    child(#{id => Id, start => Start, restart => Restart, shutdown => Shutdown, type => Type, modules => Modules},
          AutoShutdown);
child(#{id := Id, start := {Module, Name, Arguments} = Start} = Given, AutoShutdown)
    when is_atom(Module), is_atom(Name), is_list(Arguments) ->
    Type = maps:get(type, Given, worker),
    Defaults = #{id => Id, start => Start, restart => permanent, significant => false, type => Type,
                 modules => [Module],
                 shutdown => if Type =:= supervisor -> infinity; true -> 5000 end},
    Child = maps:merge(Defaults, maps:with(maps:keys(Defaults), Given)),
    check(Child, AutoShutdown),
    Child;
child(#{id := _, start := Start}, _) -> throw({invalid_mfa, Start});
child(#{id := _}, _) -> throw(missing_start);
child(#{}, _) -> throw(missing_id);
child(Other, _) -> throw({invalid_child_spec, Other}).

check(#{restart := Restart, significant := Significant, type := Type, shutdown := Shutdown, modules := Modules},
      AutoShutdown) ->
    one_of([permanent, transient, temporary], Restart, invalid_restart_type),
    one_of([true, false], Significant, invalid_significant),
    Significant andalso AutoShutdown =:= never
        andalso throw({bad_combination, [{auto_shutdown, never}, {significant, true}]}),
    Significant andalso Restart =:= permanent
        andalso throw({bad_combination, [{restart, permanent}, {significant, true}]}),
    one_of([worker, supervisor], Type, invalid_child_type),
    is_integer(Shutdown) andalso Shutdown >= 0 orelse one_of([infinity, brutal_kill], Shutdown, invalid_shutdown),
    check_modules(Modules).

check_modules(dynamic) -> ok;
check_modules(Modules) when is_list(Modules) ->
    [throw({invalid_module, Module}) || Module <- Modules, not is_atom(Module)];
check_modules(Other) -> throw({invalid_modules, Other}).
