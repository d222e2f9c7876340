%% Event managers with callback modules. xo_event_manager is the process.
-module(gen_event).
-export([start/0, start/1, start/2, start_link/0, start_link/1, start_link/2, start_monitor/0, start_monitor/1,
         start_monitor/2, stop/1, stop/3, add_handler/3, add_sup_handler/3, delete_handler/3, swap_handler/3,
         swap_sup_handler/3, which_handlers/1, notify/2, sync_notify/2, call/3, call/4, send_request/3,
         send_request/5, wait_response/2, wait_response/3, receive_response/2, receive_response/3, check_response/2,
         check_response/3, reqids_new/0, reqids_add/3, reqids_size/1, reqids_to_list/1]).

-include("xo_server.hrl").

start() -> start([]).

start(NameOrOptions) -> start_with(plain, NameOrOptions).

start(Name, Options) -> xo_event_manager:start(plain, Name, Options).

start_link() -> start_link([]).

start_link(NameOrOptions) -> start_with(link, NameOrOptions).

start_link(Name, Options) -> xo_event_manager:start(link, Name, Options).

start_monitor() -> start_monitor([]).

start_monitor(NameOrOptions) -> start_with(monitor, NameOrOptions).

start_monitor(Name, Options) -> xo_event_manager:start(monitor, Name, Options).

start_with(Tie, Options) when is_list(Options) -> xo_event_manager:start(Tie, none, Options);
start_with(Tie, Name) -> xo_event_manager:start(Tie, Name, []).

stop(Manager) -> proc_lib:stop(Manager).

stop(Manager, Reason, Timeout) -> proc_lib:stop(Manager, Reason, Timeout).

add_handler(Manager, Name, Argument) -> ask(Manager, {add, handler(Name, Argument), none}).

add_sup_handler(Manager, Name, Argument) -> ask(Manager, {add, handler(Name, Argument), self()}).

delete_handler(Manager, Name, Argument) -> ask(Manager, {delete, Name, Argument}).

swap_handler(Manager, Old, New) -> swap(Manager, Old, New, none).

swap_sup_handler(Manager, Old, New) -> swap(Manager, Old, New, self()).

swap(Manager, {Old, Reason}, {New, Argument}, Owner) ->
    ask(Manager, {swap, Old, Reason, successor(New, Argument), Owner}).

which_handlers(Manager) -> ask(Manager, which_handlers).

notify(Manager, Event) ->
    case xo_behaviour:whereis(resolve(Manager)) of
        undefined when is_atom(Manager) -> error(badarg);
        undefined -> ok;
        Pid -> Pid ! {notify, Event}, ok
    end.

sync_notify(Manager, Event) -> ask(Manager, {sync_notify, Event}).

call(Manager, Name, Request) -> call(Manager, Name, Request, 5000, [Manager, Name, Request]).

call(Manager, Name, Request, Timeout) -> call(Manager, Name, Request, Timeout, [Manager, Name, Request, Timeout]).

call(Manager, Name, Request, Timeout, Arguments) ->
    case xo_event_manager:ask(resolve(Manager), {call, Name, Request}, Timeout) of
        {ok, Reply} -> Reply;
        {error, Reason} -> exit({Reason, {gen_event, call, Arguments}})
    end.

%% Requests are those of gen_server, but that the manager's own refusal is an error.

send_request(Manager, Name, Request) -> gen_server:send_request(resolve(Manager), {call, Name, Request}).

send_request(Manager, Name, Request, Label, Collection) ->
    reqids_add(send_request(Manager, Name, Request), Label, Collection).

wait_response(Id, Timeout) -> response(gen_server:wait_response(Id, Timeout)).

wait_response(Collection, Timeout, Deletes) -> response(gen_server:wait_response(Collection, Timeout, Deletes)).

receive_response(Id, Timeout) -> response(gen_server:receive_response(Id, Timeout)).

receive_response(Collection, Timeout, Deletes) -> response(gen_server:receive_response(Collection, Timeout, Deletes)).

check_response(Message, Id) -> response(gen_server:check_response(Message, Id)).

check_response(Message, Collection, Deletes) -> response(gen_server:check_response(Message, Collection, Deletes)).

response({reply, {error, _} = Refusal}) -> Refusal;
response({Response, Label, Collection}) -> {response(Response), Label, Collection};
response(Other) -> Other.

reqids_new() -> gen_server:reqids_new().

reqids_add(Id, Label, Collection) -> gen_server:reqids_add(Id, Label, Collection).

reqids_size(Collection) -> gen_server:reqids_size(Collection).

reqids_to_list(Collection) -> gen_server:reqids_to_list(Collection).

ask(Manager, Request) ->
    case xo_event_manager:ask(resolve(Manager), Request, infinity) of
        {ok, Reply} -> Reply;
        {error, Reason} -> exit(Reason)
    end.

resolve(erl_signal_server) -> xo_signal_server:whereis();
resolve(Manager) -> Manager.

successor(Name, Argument) -> fun(Inheritance) -> handler(Name, {Argument, Inheritance}) end.

handler(Name, Argument) ->
    Module = case Name of {Named, _} -> Named; _ -> Name end,
    Has = fun(Function, Arity) -> erlang:function_exported(Module, Function, Arity) end,
    #handler{
        name = Name,
        init = fun() -> Module:init(Argument) end,
        event = fun(Event, State) -> Module:handle_event(Event, State) end,
        call = fun(Request, State) -> Module:handle_call(Request, State) end,
        info = fun(Message, State) ->
            case Has(handle_info, 2) of true -> Module:handle_info(Message, State); false -> {ok, State} end
        end,
        terminate = fun(Reason, State) ->
            case Has(terminate, 2) of true -> Module:terminate(Reason, State); false -> ok end
        end,
        code_change = fun(Version, State, Extra) -> Module:code_change(Version, State, Extra) end,
        successor = fun successor/2}.
