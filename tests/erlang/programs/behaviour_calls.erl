%% gen_server, supervisor, sys, proc_lib, application and timer. This module is the callback module of all of them.
-module(behaviour_calls).
-export([main/0, init/1, handle_call/3, handle_cast/2, handle_info/2, handle_continue/2, terminate/2, code_change/3,
         start/2, stop/1, run/1, system_continue/3, system_terminate/4]).

-import(check, [show/2]).

%% Each callback does what it is sent.
init(Fun) -> Fun().

handle_call(Fun, From, State) -> Fun(From, State).

handle_cast(Fun, State) -> Fun(State).

handle_info(Message, State) -> tester ! {info, Message}, {noreply, State}.

handle_continue(Step, _) -> {noreply, Step}.

terminate(Reason, State) -> tester ! {terminated, plain(Reason), State}.

code_change(_, _, Extra) -> {ok, Extra}.

start(normal, Fun) -> Fun().

stop(State) -> tester ! {stopped, State}.

run(Fun) -> Fun().

system_continue(Parent, Debug, State) ->
    receive {system, From, Request} -> sys:handle_system_msg(Request, From, Parent, ?MODULE, Debug, State) end.

system_terminate(Reason, _, _, _) -> exit(Reason).

main() ->
    register(tester, self()),
    process_flag(trap_exit, true),
    starts(), calls(), requests(), system(), special(), strategies(), children(), simple(), applications(), timers().

%% Without stack traces.
plain({Reason, [{_, _, _, _} | _]}) -> {Reason, []};
plain(Tuple) when is_tuple(Tuple) -> list_to_tuple([plain(Field) || Field <- tuple_to_list(Tuple)]);
plain(Other) -> Other.

try_(Label, Fun) -> show(Label, plain(try Fun() catch Class:Reason -> {Class, Reason} end)), show(mail, mail()).

mail() -> settle(), waiting().

waiting() -> receive Message -> [plain(Message) | waiting()] after 0 -> [] end.

%% Until no other process has anything to do, however busy the machine is.
settle() ->
    timer:sleep(2),
    Others = [process_info(Pid, status) || Pid <- processes(), Pid =/= self()],
    lists:all(fun(Status) -> Status =:= {status, waiting} end, Others) orelse settle().

next() -> receive Message -> Message after 2000 -> nothing end.

server() -> element(2, gen_server:start(?MODULE, fun() -> {ok, 0} end, [])).

starts() ->
    [try_(start, fun() -> Start(?MODULE, Init, []) end)
     || Start <- [fun gen_server:start/3, fun gen_server:start_link/3, fun gen_server:start_monitor/3],
        Init <- [fun() -> {ok, 1} end, fun() -> ignore end, fun() -> {stop, why} end, fun() -> {error, why} end,
                 fun() -> odd end, fun() -> exit(why) end, fun() -> error(why) end, fun() -> throw({ok, 1}) end]],
    try_(slow, fun() -> gen_server:start_link(?MODULE, fun() -> timer:sleep(infinity) end, [{timeout, 5}]) end),
    [try_(named, fun() ->
         Start = fun() -> gen_server:start(Name, ?MODULE, fun() -> {ok, 1, {continue, 2}} end, []) end,
         {Start(), Start(), sys:get_state(Address), gen_server:stop(Address)}
     end) || {Name, Address} <- [{{local, one}, one}, {{local, one}, {one, node()}}, {{global, 1}, {global, 1}},
                                 {{via, global, 2}, {via, global, 2}}]],
    try_(stop, fun() -> gen_server:stop(nobody) end),
    try_(stop, fun() -> gen_server:stop(server(), why, 1000) end).

calls() ->
    [try_(call, fun() -> gen_server:call(server(), Fun) end)
     || Fun <- [fun(_, S) -> {reply, a, S} end, fun(F, S) -> gen_server:reply(F, b), {noreply, S, hibernate} end,
                fun(_, _) -> {stop, normal, c, 1} end, fun(_, _) -> {stop, why, 1} end,
                fun(_, _) -> odd end, fun(_, _) -> error(why) end, fun(_, S) -> throw({reply, d, S}) end,
                fun(_, S) -> {reply, catch gen_server:call(self(), x), S} end]],
    [begin gen_server:cast(server(), fun(S) -> {noreply, S, Action} end), show(action, next()) end
     || Action <- [0, 1, {timeout, 1, ring}, {timeout, 0, ring}, {hibernate, 1, ring, []}]],
    try_(slow, fun() -> gen_server:call(server(), fun(_, S) -> {noreply, S} end, 5) end),
    try_(nobody, fun() -> {gen_server:cast(nobody, x), gen_server:call(nobody, x)} end),
    register(all, server()),
    try_(all, fun() -> {gen_server:abcast(all, fun(_) -> {noreply, 5} end), all ! hello,
                        gen_server:multi_call(all, fun(_, S) -> {reply, S, S} end),
                        gen_server:multi_call(nobody, x)} end).

requests() ->
    Ask = fun(_, S) -> {reply, answer, S} end,
    Id = gen_server:send_request(server(), Ask),
    show(check, {gen_server:check_response(other, Id), gen_server:check_response(next(), Id)}),
    show(wait, {gen_server:wait_response(gen_server:send_request(server(), Ask), 1000),
                gen_server:receive_response(gen_server:send_request(nobody, Ask), 1000),
                gen_server:receive_response(gen_server:send_request(server(), fun(_, S) -> {noreply, S} end), 1)}),
    All = gen_server:send_request(server(), Ask, label, gen_server:reqids_new()),
    {Response, Label, Rest} = gen_server:receive_response(All, infinity, true),
    show(collection, {gen_server:reqids_to_list(All), Response, Label, gen_server:reqids_size(Rest),
                      gen_server:wait_response(Rest, 0, true)}).

system() ->
    Pid = server(),
    try_(state, fun() -> {sys:replace_state(Pid, fun(N) -> N + 1 end), sys:get_state(Pid)} end),
    try_(failing, fun() -> sys:replace_state(Pid, fun(_) -> error(why) end) end),
    try_(suspended,
         fun() -> {sys:suspend(Pid), Pid ! later, mail(), sys:change_code(Pid, m, 1, new), sys:resume(Pid)} end),
    {status, Pid, Module, [_, Mode, _, _, Status]} = sys:get_status(Pid),
    show(status, {Module, Mode, lists:last(Status)}),
    sys:log(Pid, {true, 3}), sys:statistics(Pid, true), sys:trace(Pid, false),
    sys:install(Pid, {id, fun(N, Event, _) -> tester ! {N, element(1, Event)}, N + 1 end, 0}),
    gen_server:call(Pid, fun(_, S) -> {reply, a, S} end),
    sys:remove(Pid, id),
    gen_server:cast(Pid, fun(S) -> {noreply, S} end),
    try_(debug, fun() -> {[element(1, Event) || Event <- element(2, sys:log(Pid, get))],
                          [Count || {Key, _} = Count <- element(2, sys:statistics(Pid, get)),
                           Key =:= messages_in orelse Key =:= messages_out],
                          sys:no_debug(Pid), sys:statistics(Pid, get), sys:terminate(Pid, normal)} end),
    try_(nobody, fun() -> sys:get_state(nobody) end).

special() ->
    Self = self(),
    Loop = fun() -> proc_lib:set_label(mine), proc_lib:init_ack({ok, self()}), system_continue(Self, [], 7) end,
    {ok, Pid} = proc_lib:start_link(?MODULE, run, [Loop]),
    try_(special, fun() -> {sys:get_state(Pid), sys:replace_state(Pid, fun(_) -> 8 end), proc_lib:get_label(Pid),
                            proc_lib:initial_call(Pid), proc_lib:translate_initial_call(Pid), proc_lib:stop(Pid)} end),
    [try_(start, fun() -> Start(?MODULE, run, [Fun], 9000) end)
     || Start <- [fun proc_lib:start/4, fun proc_lib:start_link/4, fun proc_lib:start_monitor/4],
        Fun <- [fun() -> exit(why) end, fun() -> proc_lib:init_fail(no, {exit, normal}) end]],
    try_(slow, fun() -> proc_lib:start_monitor(timer, sleep, [9000], 5) end),
    try_(ancestors, fun() -> proc_lib:spawn(fun() -> Self ! hd(get('$ancestors')) end), next() end),
    Enter = fun() -> gen_server:enter_loop(?MODULE, [], entered) end,
    try_(enter, fun() -> sys:get_state(proc_lib:spawn_link(?MODULE, run, [Enter])) end).

child(Id, Restart) ->
    Init = fun() -> process_flag(trap_exit, true), tester ! {started, Id}, {ok, Id} end,
    #{id => Id, restart => Restart, start => {gen_server, start_link, [?MODULE, Init, []]}}.

supervise(Flags, Children) -> supervisor:start_link(?MODULE, fun() -> {ok, {Flags, Children}} end).

end_child(Supervisor, Id, Reason) ->
    {ok, {_, Pid, _, _}} = supervisor:which_child(Supervisor, Id),
    gen_server:stop(Pid, Reason, 1000),
    settle().

strategies() ->
    [begin
         {ok, Sup} = supervise({Strategy, 2, 5},
                               [child(a, permanent), child(b, transient), child(c, temporary), child(d, permanent)]),
         [try_(Strategy,
               fun() -> end_child(Sup, Id, Why), is_process_alive(Sup) andalso supervisor:which_children(Sup) end)
          || {Id, Why} <- [{b, why}, {b, normal}, {d, normal}, {a, why}]]
     end || Strategy <- [one_for_one, one_for_all, rest_for_one]],
    [begin
         {ok, Sup} = supervise(#{auto_shutdown => Auto},
                               [(child(Id, transient))#{significant => true} || Id <- [a, b]]),
         [try_(Auto, fun() -> is_process_alive(Sup) andalso end_child(Sup, Id, normal) end) || Id <- [a, b]]
     end || Auto <- [any_significant, all_significant]],
    Failing = #{id => f, start => {?MODULE, run, [fun() -> {error, why} end]}},
    [try_(refused, fun() -> supervise(Flags, Children) end)
     || {Flags, Children} <- [{#{strategy => x}, []}, {#{period => 0}, []}, {#{}, [x]},
                              {#{}, [child(a, permanent), Failing]}]],
    [show(check, supervisor:check_childspecs(Specs))
     || Specs <- [[Failing], [Failing, Failing], [#{}], [#{id => a}], x, [Failing#{restart => x}],
                  [Failing#{shutdown => x}],
                  [Failing#{type => x}], [Failing#{significant => true}], [Failing#{start => x}],
                  [Failing#{modules => x}]]].

children() ->
    {ok, Sup} = supervise(#{}, []),
    Stubborn = fun() -> {ok, spawn_link(fun() -> process_flag(trap_exit, true), timer:sleep(9999) end)} end,
    [try_(Name, fun() -> supervisor:Name(Sup, Argument) end)
     || {Name, Argument} <- [{start_child, child(a, permanent)}, {start_child, child(a, permanent)}, {get_childspec, a},
                             {delete_child, a}, {restart_child, a}, {terminate_child, a},
                             {start_child, child(a, permanent)},
                             {restart_child, a}, {terminate_child, x}, {start_child, x},
                             {start_child, #{id => i, start => {?MODULE, run, [fun() -> ignore end]}}},
                             {delete_child, i},
                             {start_child, {s, {?MODULE, run, [Stubborn]}, permanent, 5, supervisor, dynamic}}]],
    try_(count, fun() -> {supervisor:count_children(Sup), supervisor:stop(Sup)} end).

simple() ->
    {ok, Sup} = supervise(#{strategy => simple_one_for_one},
                          [#{id => t, start => {gen_server, start_link, [?MODULE]}}]),
    [{ok, A}, {ok, B}] = [supervisor:start_child(Sup, [fun() -> {ok, N} end, []]) || N <- [1, 2]],
    try_(simple, fun() -> gen_server:stop(A), settle(),
                     {supervisor:which_children(Sup), supervisor:count_children(Sup)} end),
    try_(simple, fun() -> {supervisor:terminate_child(Sup, t), supervisor:delete_child(Sup, B),
                           supervisor:get_childspec(Sup, B),
                           supervisor:terminate_child(Sup, B), supervisor:terminate_child(Sup, B),
                           supervisor:stop(Sup)} end).

applications() ->
    Start = fun() ->
        tester ! {application:get_application(), application:get_env(k), application:start_type()},
        {ok, Sup} = supervise(#{}, [child(a, permanent)]),
        {ok, Sup, state}
    end,
    Keys = [{mod, {?MODULE, Start}}, {applications, [kernel, base]}, {env, [{k, 1}, {p, 1}]}, {modules, [m]},
            {vsn, "1"}],
    [try_(Name, fun() -> apply(application, Name, Arguments) end)
     || {Name, Arguments} <- [{set_env, [app, p, 2, [{persistent, true}]]}, {set_env, [app, k, 2]}, {get_env, [app, k]},
                              {load, [{application, app, Keys}]}, {load, [app]}, {get_all_key, [base]}, {start, [app]},
                              {load, [{application, base, []}]}, {get_all_key, [base]}, {ensure_all_started, [app]},
                              {start, [app]}, {ensure_started, [app]}, {get_supervisor, [app]},
                              {get_env, [app, p, none]},
                              {get_key, [app, vsn]}, {get_application, [m]}, {get_application, []}, {unload, [app]},
                              {stop, [app]}, {stop, [app]}, {unset_env, [app, k]}, {get_all_env, [app]},
                              {unload, [app]},
                              {get_env, [app, p]}, {set_env, [[{app, [{a, 1}]}]]}, {get_all_env, [app]},
                              {start, [missing]},
                              {ensure_all_started, [missing]}, {ensure_all_started, [crypto]},
                              {load, [{application, bad, [{mod, {?MODULE, fun() -> {error, why} end}}]}]},
                              {start, [bad]}]],
    show(running, {[Name || {Name, _, _} <- application:which_applications()],
                   lists:keyfind(base, 1, application:loaded_applications())}).

timers() ->
    Tell = fun() -> tester ! told end,
    [begin {ok, _} = Set(), show(once, next()) end
     || Set <- [fun() -> timer:send_after(1, a) end, fun() -> timer:send_after(0, tester, b) end,
                fun() -> timer:apply_after(1, Tell) end, fun() -> timer:apply_after(0, fun run/1, [Tell]) end,
                fun() -> timer:apply_after(1, ?MODULE, run, [Tell]) end, fun() -> timer:exit_after(1, why) end,
                fun() -> timer:kill_after(1, spawn_link(timer, sleep, [9999])) end]],
    [begin {ok, Timer} = Set(), show(repeated, {next(), next(), timer:cancel(Timer)}), timer:sleep(5), mail() end
     || Set <- [fun() -> timer:send_interval(2, a) end, fun() -> timer:send_interval(2, tester, b) end,
                fun() -> timer:apply_interval(2, Tell) end,
                fun() -> timer:apply_repeatedly(2, ?MODULE, run, [Tell]) end]],
    try_(cancel, fun() -> [timer:cancel(Timer)
                           || {ok, Timer} <- [timer:send_after(200, a), timer:apply_after(200, Tell)]] end),
    show(bad, {timer:send_after(-1, a), timer:apply_after(1, a), timer:cancel(a), timer:send_interval(a, a)}),
    show(time, {timer:hms(1, 2, 3), timer:now_diff({1, 2, 3}, {0, 1, 5}), element(2, timer:tc(fun() -> a end)),
                timer:tc(fun run/1, [fun() -> b end], second), element(2, timer:tc(?MODULE, run, [fun() -> c end]))}).
