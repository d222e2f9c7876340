%% Servers with a callback module. xo_server is the process.
-module(gen_server).
-export([start/3, start/4, start_link/3, start_link/4, start_monitor/3, start_monitor/4, enter_loop/3, enter_loop/4,
         enter_loop/5, stop/1, stop/3, call/2, call/3, cast/2, reply/2, abcast/2, abcast/3, multi_call/2, multi_call/3,
         multi_call/4, send_request/2, send_request/4, wait_response/2, wait_response/3, receive_response/2,
         receive_response/3, check_response/2, check_response/3, reqids_new/0, reqids_add/3, reqids_size/1,
         reqids_to_list/1]).

-include("xo_server.hrl").

start(Module, Argument, Options) -> xo_server:start(plain, none, callbacks(Module, Argument), Options).

start(Name, Module, Argument, Options) -> xo_server:start(plain, Name, callbacks(Module, Argument), Options).

start_link(Module, Argument, Options) -> xo_server:start(link, none, callbacks(Module, Argument), Options).

start_link(Name, Module, Argument, Options) -> xo_server:start(link, Name, callbacks(Module, Argument), Options).

start_monitor(Module, Argument, Options) -> xo_server:start(monitor, none, callbacks(Module, Argument), Options).

start_monitor(Name, Module, Argument, Options) -> xo_server:start(monitor, Name, callbacks(Module, Argument), Options).

enter_loop(Module, Options, State) -> enter_loop(Module, Options, State, self(), infinity).

enter_loop(Module, Options, State, Name)
    when is_pid(Name); element(1, Name) =:= local; element(1, Name) =:= global; element(1, Name) =:= via ->
    enter_loop(Module, Options, State, Name, infinity);
enter_loop(Module, Options, State, Action) -> enter_loop(Module, Options, State, self(), Action).

enter_loop(Module, Options, State, Name, Action) ->
    Parent = xo_behaviour:whereis(xo_behaviour:parent()),
    xo_behaviour:whereis(Name) =:= self() orelse exit(process_not_registered),
    xo_server:enter(Parent, Name, callbacks(Module, none), Options, {State, Action}).

callbacks(Module, Argument) ->
    Has = fun(Name, Arity) -> erlang:function_exported(Module, Name, Arity) end,
    #callbacks{
        initial_call = {Module, init, 1},
        init = fun() -> Module:init(Argument) end,
        call = fun(Request, From, State) -> Module:handle_call(Request, From, State) end,
        cast = fun(Request, State) -> Module:handle_cast(Request, State) end,
        continue = fun(Step, State) -> Module:handle_continue(Step, State) end,
        info = fun(Message, State) ->
            case Has(handle_info, 2) of true -> Module:handle_info(Message, State); false -> discard(Message, State) end
        end,
        terminate = fun(Reason, State) -> Has(terminate, 2) andalso Module:terminate(Reason, State) end,
        code_change = fun(Version, State, Extra) -> Module:code_change(Version, State, Extra) end,
        status = fun(State) ->
            case {Has(format_status, 1), Has(format_status, 2)} of
                {true, _} -> [{data, [{"State", map_get(state, Module:format_status(#{state => State, log => []}))}]}];
                {_, true} -> lists:flatten([Module:format_status(normal, [get(), State])]);
                _ -> [{data, [{"State", State}]}]
            end
        end}.

discard(Message, State) ->
    Shown = gleam@string:inspect(Message),
    xo@internal@term@processes:report(<<"warning: a server without handle_info/2 discards a message: ", Shown/binary>>),
    {noreply, State}.

stop(Server) -> proc_lib:stop(Server).

stop(Server, Reason, Timeout) -> proc_lib:stop(Server, Reason, Timeout).

%% Calls and casts

call(Server, Request) -> call(Server, Request, 5000, [Server, Request]).

call(Server, Request, Timeout) -> call(Server, Request, Timeout, [Server, Request, Timeout]).

call(Server, Request, Timeout, Arguments) ->
    case xo_behaviour:call(Server, sender(Request), Timeout) of
        {ok, Reply} -> Reply;
        {error, Reason} -> exit({Reason, {gen_server, call, Arguments}})
    end.

sender(Request) -> fun(Pid, Id) -> Pid ! {'$gen_call', {self(), [alias | Id]}, Request} end.

cast(Server, Request) ->
    case xo_behaviour:whereis(Server) of
        undefined -> ok;
        Pid -> Pid ! {'$gen_cast', Request}, ok
    end.

reply(From, Reply) -> xo_behaviour:reply(From, Reply).

abcast(Name, Request) -> abcast([node()], Name, Request).

abcast(Nodes, Name, Request) -> [cast({Name, Node}, Request) || Node <- Nodes], abcast.

multi_call(Name, Request) -> multi_call([node()], Name, Request).

multi_call(Nodes, Name, Request) -> multi_call(Nodes, Name, Request, infinity).

multi_call(Nodes, Name, Request, Timeout) ->
    Outcomes = [{Node, xo_behaviour:call({Name, Node}, sender(Request), Timeout)} || Node <- Nodes],
    {[{Node, Reply} || {Node, {ok, Reply}} <- Outcomes], [Node || {Node, {error, _}} <- Outcomes]}.

%% Requests whose answers are fetched later. A collection is a map from their ids to their labels.

send_request(Server, Request) ->
    case xo_behaviour:whereis(Server) of
        undefined ->
            Id = make_ref(),
            self() ! {'DOWN', Id, process, Server, noproc},
            Id;
        Pid -> xo_behaviour:request(Pid, sender(Request))
    end.

send_request(Server, Request, Label, Collection) -> reqids_add(send_request(Server, Request), Label, Collection).

wait_response(Id, Timeout) -> alone(wait_response(#{Id => []}, Timeout, false)).

wait_response(Collection, _, _) when map_size(Collection) =:= 0 -> no_request;
wait_response(Collection, Timeout, Deletes) ->
    receive
        {[alias | Id], _} = Message when is_map_key(Id, Collection) -> check_response(Message, Collection, Deletes);
        {'DOWN', Id, _, _, _} = Message when is_map_key(Id, Collection) -> check_response(Message, Collection, Deletes)
    after case Timeout of {abs, Time} -> max(0, Time - erlang:monotonic_time(millisecond)); _ -> Timeout end ->
        timeout
    end.

receive_response(Id, Timeout) -> alone(receive_response(#{Id => []}, Timeout, false)).

receive_response(Collection, Timeout, Deletes) ->
    case wait_response(Collection, Timeout, Deletes) of
        timeout -> [abandon(Id) || Id := _ <- Collection], timeout;
        Response -> Response
    end.

abandon(Id) ->
    demonitor(Id, [flush]),
    receive {[alias | Id], _} -> ok after 0 -> ok end.

check_response(Message, Id) -> alone(check_response(Message, #{Id => []}, false)).

check_response(_, Collection, _) when map_size(Collection) =:= 0 -> no_request;
check_response({[alias | Id], Reply}, Collection, Deletes) when is_map_key(Id, Collection) ->
    demonitor(Id, [flush]),
    labelled({reply, Reply}, Id, Collection, Deletes);
check_response({'DOWN', Id, _, Server, Reason}, Collection, Deletes) when is_map_key(Id, Collection) ->
    labelled({error, {Reason, Server}}, Id, Collection, Deletes);
check_response(_, _, _) -> no_reply.

labelled(Response, Id, Collection, true) -> {Response, map_get(Id, Collection), maps:remove(Id, Collection)};
labelled(Response, Id, Collection, false) -> {Response, map_get(Id, Collection), Collection}.

alone({Response, _, _}) -> Response;
alone(Nothing) -> Nothing.

reqids_new() -> #{}.

reqids_add(Id, Label, Collection) when is_reference(Id), not is_map_key(Id, Collection) -> Collection#{Id => Label};
reqids_add(_, _, _) -> error(badarg).

reqids_size(Collection) -> map_size(Collection).

reqids_to_list(Collection) -> maps:to_list(Collection).
