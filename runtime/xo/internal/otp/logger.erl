%% Log events: making them, filtering them and passing them to handlers. xo_logger_config keeps the configuration.
-module(logger).
-compile({no_auto_import, [error/1, error/2, error/3]}).
-export([emergency/1, emergency/2, emergency/3, alert/1, alert/2, alert/3, critical/1, critical/2, critical/3, error/1,
         error/2, error/3, warning/1, warning/2, warning/3, notice/1, notice/2, notice/3, info/1, info/2, info/3,
         debug/1, debug/2, debug/3, log/2, log/3, log/4, macro_log/3, macro_log/4, macro_log/5, allow/2,
         compare_levels/2, timestamp/0, format_report/1, get_process_metadata/0, set_process_metadata/1,
         update_process_metadata/1, unset_process_metadata/0, get_config/0, get_primary_config/0, set_primary_config/1,
         set_primary_config/2, update_primary_config/1, add_primary_filter/2, remove_primary_filter/1, add_handler/3,
         add_handlers/1, remove_handler/1, get_handler_ids/0, get_handler_config/0, get_handler_config/1,
         set_handler_config/2, set_handler_config/3, update_handler_config/2, update_handler_config/3,
         update_formatter_config/2, update_formatter_config/3, add_handler_filter/3, remove_handler_filter/2,
         get_module_level/0, get_module_level/1, set_module_level/2, unset_module_level/0, unset_module_level/1,
         set_application_level/2, unset_application_level/1, reconfigure/0]).

-define(CONFIG, xo_logger_config).
-define(METADATA, '$logger_metadata$').

emergency(Message) -> log(emergency, Message).
emergency(Message, Detail) -> log(emergency, Message, Detail).
emergency(Format, Arguments, Metadata) -> log(emergency, Format, Arguments, Metadata).

alert(Message) -> log(alert, Message).
alert(Message, Detail) -> log(alert, Message, Detail).
alert(Format, Arguments, Metadata) -> log(alert, Format, Arguments, Metadata).

critical(Message) -> log(critical, Message).
critical(Message, Detail) -> log(critical, Message, Detail).
critical(Format, Arguments, Metadata) -> log(critical, Format, Arguments, Metadata).

error(Message) -> log(error, Message).
error(Message, Detail) -> log(error, Message, Detail).
error(Format, Arguments, Metadata) -> log(error, Format, Arguments, Metadata).

warning(Message) -> log(warning, Message).
warning(Message, Detail) -> log(warning, Message, Detail).
warning(Format, Arguments, Metadata) -> log(warning, Format, Arguments, Metadata).

notice(Message) -> log(notice, Message).
notice(Message, Detail) -> log(notice, Message, Detail).
notice(Format, Arguments, Metadata) -> log(notice, Format, Arguments, Metadata).

info(Message) -> log(info, Message).
info(Message, Detail) -> log(info, Message, Detail).
info(Format, Arguments, Metadata) -> log(info, Format, Arguments, Metadata).

debug(Message) -> log(debug, Message).
debug(Message, Detail) -> log(debug, Message, Detail).
debug(Format, Arguments, Metadata) -> log(debug, Format, Arguments, Metadata).

log(Level, Message) -> macro_log(#{}, Level, Message).

log(Level, Message, Detail) -> macro_log(#{}, Level, Message, Detail).

log(Level, Format, Arguments, Metadata) -> macro_log(#{}, Level, Format, Arguments, Metadata).

macro_log(Location, Level, Message) -> macro_log(Location, Level, Message, #{}).

macro_log(Location, Level, Message, Metadata) when is_map(Metadata), not is_function(Message) ->
    submit(Location, Level, Metadata, fun() -> message(Message) end);
macro_log(Location, Level, Format, Arguments) -> macro_log(Location, Level, Format, Arguments, #{}).

macro_log(Location, Level, Fun, Argument, Metadata) when is_function(Fun, 1) ->
    submit(Location, Level, Metadata, fun() -> computed(Fun, Argument) end);
macro_log(Location, Level, Format, Arguments, Metadata) when is_list(Arguments) ->
    submit(Location, Level, Metadata, fun() -> {{Format, Arguments}, #{}} end).

%% These give the event's message and more metadata, or `ignore`.

message(Report) when is_map(Report); is_tuple(hd(Report)) -> {{report, Report}, #{}};
message(Text) when is_list(Text); is_binary(Text) -> {{string, Text}, #{}}.

computed(Fun, Argument) ->
    try
        case Fun(Argument) of
            ignore -> ignore;
            {Message, Metadata} when is_map(Metadata) -> {element(1, returned(Message)), Metadata};
            Message -> returned(Message)
        end
    catch
        Class:Reason -> {{"LAZY_FUN CRASH: ~tp; Reason: ~tp", [{Fun, Argument}, {Class, Reason}]}, #{}}
    end.

returned({_, Arguments} = Formatted) when is_list(Arguments) -> {Formatted, #{}};
returned(Message) -> message(Message).

submit(Location, Level, Metadata, Make) when is_map(Metadata) ->
    Module = case maps:merge(Location, Metadata) of #{mfa := {Name, _, _}} -> Name; _ -> [] end,
    case allow(Level, Module) andalso Make() of
        {Message, More} ->
            #{metadata := Common} = Primary = get_primary_config(),
            Own = case get_process_metadata() of undefined -> #{}; Found -> Found end,
            Basic = #{pid => self(), gl => leader(), time => timestamp()},
            All = lists:foldl(fun(Next, Sum) -> maps:merge(Sum, Next) end, Basic,
                              [Common, Location, Own, Metadata, More]),
            dispatch(filtered(#{level => Level, msg => Message, meta => All}, primary, Primary));
        _ -> ok
    end.

dispatch(stop) -> ok;
dispatch(#{level := Level} = Event) ->
    [handle(filtered(Event, Id, Config), Config, Log)
     || {Id, #{level := Least} = Config, Log} <- ?CONFIG:handlers(), compare_levels(Level, Least) =/= lt],
    ok.

handle(stop, _, _) -> ok;
handle(Event, #{id := Id} = Config, Log) ->
    try Log(Event, maps:without([level, filters, filter_default], Config))
    catch _:_ -> remove_handler(Id), complain(<<"handler">>, Id)
    end.

filtered(Event, Owner, #{filters := Filters, filter_default := Default}) -> filtered(Event, Owner, Filters, Default).

filtered(Event, _, [], log) -> Event;
filtered(_, _, [], stop) -> stop;
filtered(Event, Owner, [{Id, {Filter, Argument}} | Rest], Default) ->
    case try Filter(Event, Argument) catch _:_ -> failed end of
        stop -> stop;
        ignore -> filtered(Event, Owner, Rest, Default);
        #{level := _, msg := {_, _}, meta := #{}} = Passed -> filtered(Passed, Owner, Rest, log);
        _ ->
            ?CONFIG:remove_filter(Owner, Id),
            complain(<<"filter">>, Id),
            filtered(Event, Owner, Rest, Default)
    end.

complain(Kind, Id) ->
    xo@internal@term@processes:report(<<"warning: the logger removes the failing ", Kind/binary, " ",
                                        (atom_to_binary(Id))/binary>>).

allow(Level, Module) -> compare_levels(Level, ?CONFIG:level_for(Module)) =/= lt.

compare_levels(Left, Right) ->
    case {?CONFIG:severity(Left), ?CONFIG:severity(Right)} of
        {A, B} when A =:= invalid; B =:= invalid -> erlang:error(badarg);
        {A, B} when A < B -> lt;
        {A, B} when A > B -> gt;
        _ -> eq
    end.

timestamp() -> os:system_time(microsecond).

format_report(Report) -> logger_formatter:report_format(Report).

%% The metadata of a process

get_process_metadata() -> get(?METADATA).

set_process_metadata(Metadata) when is_map(Metadata) -> put(?METADATA, Metadata), ok;
set_process_metadata(_) -> erlang:error(badarg).

update_process_metadata(Metadata) ->
    case get_process_metadata() of
        Old when is_map(Old), is_map(Metadata) -> set_process_metadata(maps:merge(Old, Metadata));
        _ -> set_process_metadata(Metadata)
    end.

unset_process_metadata() -> erase(?METADATA), ok.

%% Configuration

get_config() ->
    #{primary => get_primary_config(), handlers => get_handler_config(), module_levels => get_module_level()}.

reconfigure() -> [remove_handler(Id) || Id <- get_handler_ids()], ?CONFIG:reset().

get_primary_config() -> ?CONFIG:primary().

set_primary_config(Config) -> ?CONFIG:change_primary(fun(_) -> Config end).

set_primary_config(Key, Value) -> update_primary_config(#{Key => Value}).

update_primary_config(Config) -> ?CONFIG:change_primary(fun(Old) -> maps:merge(Old, Config) end).

add_primary_filter(Id, Filter) -> ?CONFIG:add_filter(primary, Id, Filter).

remove_primary_filter(Id) -> ?CONFIG:remove_filter(primary, Id).

add_handler(Id, Module, Config) -> ?CONFIG:add_handler(Id, Module, Config).

add_handlers(Application) when is_atom(Application) -> add_handlers(application:get_env(Application, logger, []));
add_handlers([]) -> ok;
add_handlers([{handler, Id, Module, Config} | Rest]) ->
    case add_handler(Id, Module, Config) of
        ok -> add_handlers(Rest);
        {error, Reason} -> {error, {bad_config, {handler, Reason}}}
    end;
add_handlers([_ | Rest]) -> add_handlers(Rest).

remove_handler(Id) -> ?CONFIG:remove_handler(Id).

get_handler_ids() -> [Id || {Id, _, _} <- ?CONFIG:handlers()].

get_handler_config() -> [?CONFIG:shown(Config) || {_, Config, _} <- ?CONFIG:handlers()].

get_handler_config(Id) -> ?CONFIG:with_handler(Id, fun(Config, _) -> {ok, ?CONFIG:shown(Config)} end).

set_handler_config(Id, Config) -> ?CONFIG:change_handler(Id, set, fun(_) -> Config end).

set_handler_config(Id, Key, Value) -> ?CONFIG:change_handler(Id, set, fun(Old) -> Old#{Key => Value} end).

update_handler_config(Id, Config) -> ?CONFIG:change_handler(Id, update, fun(Old) -> maps:merge(Old, Config) end).

update_handler_config(Id, Key, Value) -> update_handler_config(Id, #{Key => Value}).

update_formatter_config(Id, Changes) when is_map(Changes) ->
    ?CONFIG:change_handler(Id, update, fun(#{formatter := {Module, Config}} = Old) ->
        Old#{formatter := {Module, maps:merge(Config, Changes)}}
    end);
update_formatter_config(_, Changes) -> {error, {invalid_config, Changes}}.

update_formatter_config(Id, Key, Value) -> update_formatter_config(Id, #{Key => Value}).

add_handler_filter(Handler, Id, Filter) -> ?CONFIG:add_filter(Handler, Id, Filter).

remove_handler_filter(Handler, Id) -> ?CONFIG:remove_filter(Handler, Id).

get_module_level() -> lists:sort(maps:to_list(?CONFIG:module_levels())).

get_module_level(Modules) ->
    [{Module, Level} || Module <- modules(Modules), #{Module := Level} <- [?CONFIG:module_levels()]].

set_module_level(Modules, Level) ->
    case ?CONFIG:severity(Level) of
        invalid -> {error, {invalid_level, Level}};
        _ -> ?CONFIG:change_module_levels(fun(Old) -> maps:merge(Old, maps:from_keys(modules(Modules), Level)) end)
    end.

unset_module_level() -> ?CONFIG:change_module_levels(fun(_) -> #{} end).

unset_module_level(Modules) -> ?CONFIG:change_module_levels(fun(Old) -> maps:without(modules(Modules), Old) end).

modules(Module) when is_atom(Module) -> [Module];
modules(Modules) when is_list(Modules) -> Modules.

set_application_level(Application, Level) -> with_modules(Application, fun(All) -> set_module_level(All, Level) end).

unset_application_level(Application) -> with_modules(Application, fun unset_module_level/1).

with_modules(Application, Use) ->
    case application:get_key(Application, modules) of
        {ok, Modules} -> Use(Modules);
        undefined -> {error, {not_loaded, Application}}
    end.

%% The main process stands for the console, so that logging starts no process.
leader() ->
    case xo@internal@term@leaders:own() of
        {some, Leader} -> Leader;
        none -> xo@internal@term@processes:main_process()
    end.
