%% State machines with a callback module. xo_machine is the process.
-module(gen_statem).
-export([start/3, start/4, start_link/3, start_link/4, start_monitor/3, start_monitor/4, enter_loop/4, enter_loop/5,
         enter_loop/6, stop/1, stop/3, call/2, call/3, cast/2, reply/1, reply/2, send_request/2, send_request/4,
         wait_response/1, wait_response/2, wait_response/3, receive_response/1, receive_response/2, receive_response/3,
         check_response/2, check_response/3, reqids_new/0, reqids_add/3, reqids_size/1, reqids_to_list/1]).

start(Module, Argument, Options) -> start_as(plain, none, Module, Argument, Options).

start(Name, Module, Argument, Options) -> start_as(plain, Name, Module, Argument, Options).

start_link(Module, Argument, Options) -> start_as(link, none, Module, Argument, Options).

start_link(Name, Module, Argument, Options) -> start_as(link, Name, Module, Argument, Options).

start_monitor(Module, Argument, Options) -> start_as(monitor, none, Module, Argument, Options).

start_monitor(Name, Module, Argument, Options) -> start_as(monitor, Name, Module, Argument, Options).

start_as(Tie, Name, Module, Argument, Options) ->
    Serving = fun({ok, State, Data}) -> xo_machine:serving(Module, Options, State, Data, []);
                 ({ok, State, Data, Actions}) -> xo_machine:serving(Module, Options, State, Data, Actions);
                 (Other) -> {bad_return_from_init, Other}
              end,
    xo_server:launch(Tie, Name, {Module, init, 1}, Options, fun() -> Module:init(Argument) end, Serving).

enter_loop(Module, Options, State, Data) -> enter_loop(Module, Options, State, Data, self(), []).

enter_loop(Module, Options, State, Data, Actions) when is_list(Actions) ->
    enter_loop(Module, Options, State, Data, self(), Actions);
enter_loop(Module, Options, State, Data, Name) -> enter_loop(Module, Options, State, Data, Name, []).

enter_loop(Module, Options, State, Data, Name, Actions) ->
    Parent = xo_behaviour:whereis(xo_behaviour:parent()),
    xo_behaviour:whereis(Name) =:= self() orelse exit(process_not_registered),
    (xo_machine:serving(Module, Options, State, Data, Actions))(Parent).

stop(Server) -> proc_lib:stop(Server).

stop(Server, Reason, Timeout) -> proc_lib:stop(Server, Reason, Timeout).

%% Its messages are those of gen_server.

call(Server, Request) -> call(Server, Request, infinity).

call(Server, Request, Timeout) ->
    Time = case Timeout of {Kind, Given} when Kind =:= clean_timeout; Kind =:= dirty_timeout -> Given; _ -> Timeout end,
    try gen_server:call(Server, Request, Time)
    catch exit:{Reason, {gen_server, call, _}} -> exit({Reason, {gen_statem, call, [Server, Request, Timeout]}})
    end.

cast(Server, Message) -> gen_server:cast(Server, Message).

reply({reply, From, Reply}) -> reply(From, Reply);
reply(Replies) when is_list(Replies) -> lists:foreach(fun reply/1, Replies).

reply(From, Reply) -> xo_behaviour:reply(From, Reply).

send_request(Server, Request) -> gen_server:send_request(Server, Request).

send_request(Server, Request, Label, Collection) -> gen_server:send_request(Server, Request, Label, Collection).

wait_response(Id) -> wait_response(Id, infinity).

wait_response(Id, Timeout) -> gen_server:wait_response(Id, Timeout).

wait_response(Collection, Timeout, Deletes) -> gen_server:wait_response(Collection, Timeout, Deletes).

receive_response(Id) -> receive_response(Id, infinity).

receive_response(Id, Timeout) -> gen_server:receive_response(Id, Timeout).

receive_response(Collection, Timeout, Deletes) -> gen_server:receive_response(Collection, Timeout, Deletes).

check_response(Message, Id) -> gen_server:check_response(Message, Id).

check_response(Message, Collection, Deletes) -> gen_server:check_response(Message, Collection, Deletes).

reqids_new() -> gen_server:reqids_new().

reqids_add(Id, Label, Collection) -> gen_server:reqids_add(Id, Label, Collection).

reqids_size(Collection) -> gen_server:reqids_size(Collection).

reqids_to_list(Collection) -> gen_server:reqids_to_list(Collection).
