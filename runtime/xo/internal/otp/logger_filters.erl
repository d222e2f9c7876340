%% Ready-made filters for log events.
-module(logger_filters).
-export([domain/2, level/2, progress/2, remote_gl/2]).

domain(#{meta := Metadata} = Event, {Action, Comparison, Wanted}) when is_list(Wanted) ->
    Domain = maps:get(domain, Metadata, undefined),
    act(Action, Event, case Comparison of
        sub -> is_list(Domain) andalso lists:prefix(Wanted, Domain);
        super -> is_list(Domain) andalso lists:prefix(Domain, Wanted);
        equal -> Domain =:= Wanted;
        not_equal -> Domain =/= Wanted;
        undefined -> Domain =:= undefined;
        _ -> error(badarg)
    end);
domain(_, _) -> error(badarg).

level(#{level := Level} = Event, {Action, Operator, Wanted}) ->
    Orders = #{neq => [lt, gt], eq => [eq], lt => [lt], gt => [gt], lteq => [lt, eq], gteq => [gt, eq]},
    is_map_key(Operator, Orders) orelse error(badarg),
    act(Action, Event, lists:member(logger:compare_levels(Level, Wanted), map_get(Operator, Orders)));
level(_, _) -> error(badarg).

progress(#{msg := {report, #{label := {_, progress}}}} = Event, Action) -> act(Action, Event, true);
progress(Event, Action) -> act(Action, Event, false).

%% There is no other node.
remote_gl(Event, Action) -> act(Action, Event, false).

act(log, Event, true) -> Event;
act(stop, _, true) -> stop;
act(Action, _, false) when Action =:= log; Action =:= stop -> ignore;
act(_, _, _) -> error(badarg).
