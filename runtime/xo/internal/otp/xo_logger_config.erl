%% The logger's configuration, which all processes share.
-module(xo_logger_config).
-xo_steady(true).
-export([severity/1, level_for/1, reset/0, primary/0, change_primary/1, module_levels/0, change_module_levels/1,
         handlers/0, with_handler/2, shown/1, add_handler/3, remove_handler/1, change_handler/3, add_filter/3,
         remove_filter/2]).

-define(SHARED, xo@internal@term@shared).

severity(Level) ->
    Ranks = #{all => 0, debug => 1, info => 2, notice => 3, warning => 4, error => 5, critical => 6, alert => 7,
              emergency => 8, none => 9},
    maps:get(Level, Ranks, invalid).

level_for(Module) ->
    case module_levels() of
        #{Module := Level} -> Level;
        _ -> map_get(level, primary())
    end.

reset() -> lists:foreach(fun ?SHARED:erase/1, [logger_primary, logger_modules, logger_handlers]).

store(Key, Value) -> ?SHARED:put(Key, Value), ok.

%% A check throws what is wrong.
checked(Change) -> try Change() catch throw:{?MODULE, Reason} -> {error, Reason} end.

refuse(Reason) -> throw({?MODULE, Reason}).

primary_defaults() -> #{level => notice, filter_default => log, filters => [], metadata => #{}}.

primary() -> ?SHARED:get(logger_primary, primary_defaults()).

change_primary(Change) ->
    checked(fun() ->
        ?SHARED:exclusively(fun() ->
            Config = completed(Change(primary()), primary_defaults()),
            is_map(map_get(metadata, Config)) orelse refuse({invalid_metadata, map_get(metadata, Config)}),
            store(logger_primary, Config)
        end)
    end).

completed(Given, Defaults) when is_map(Given) ->
    #{level := Level, filter_default := Default, filters := Filters} = Config = maps:merge(Defaults, Given),
    severity(Level) =:= invalid andalso refuse({invalid_level, Level}),
    Default =:= log orelse Default =:= stop orelse refuse({invalid_filter_default, Default}),
    is_list(Filters) orelse refuse({invalid_filters, Filters}),
    lists:foreach(fun check_filter/1, Filters),
    Config;
completed(Given, _) -> refuse({invalid_config, Given}).

check_filter({Id, {Filter, _}}) when is_atom(Id), is_function(Filter, 2) -> ok;
check_filter(Other) -> refuse({invalid_filter, Other}).

module_levels() -> ?SHARED:get(logger_modules, #{}).

change_module_levels(Change) -> ?SHARED:exclusively(fun() -> store(logger_modules, Change(module_levels())) end).

%% Handlers

%% Each is {Id, Config, Log}. With a fun to call, only a program that adds handlers has the code for files.
handlers() ->
    case ?SHARED:get(logger_handlers, unchanged) of
        unchanged -> [{default, default_handler(), fun logger_std_h:log_to_console/2}];
        Handlers -> Handlers
    end.

default_handler() ->
    #{id => default, module => logger_std_h, config => #{type => standard_io}, level => all, filter_default => stop,
      filters => [{remote_gl, {fun logger_filters:remote_gl/2, stop}},
                  {domain, {fun logger_filters:domain/2, {log, super, [otp, sasl]}}},
                  {no_domain, {fun logger_filters:domain/2, {log, undefined, []}}}],
      formatter => {logger_formatter, #{single_line => false, legacy_header => true}}}.

change_handlers(Change) -> ?SHARED:exclusively(fun() -> store(logger_handlers, Change(handlers())) end).

with_handler(Id, Use) ->
    case lists:keyfind(Id, 1, handlers()) of
        {_, Config, Log} -> checked(fun() -> Use(Config, Log) end);
        false -> {error, {not_found, Id}}
    end.

shown(#{module := Module} = Config) ->
    case erlang:function_exported(Module, filter_config, 1) of
        true -> Module:filter_config(Config);
        false -> Config
    end.

handler_config(Id, Module, Given) ->
    Defaults = #{id => Id, module => Module, level => all, filter_default => log, filters => [],
                 formatter => {logger_formatter, #{}}},
    Config = completed(Given, Defaults),
    check_formatter(map_get(formatter, Config)),
    Config.

check_formatter({logger_formatter, Config}) -> accepted(logger_formatter:check_config(Config));
check_formatter({Module, Config}) when is_atom(Module) ->
    erlang:function_exported(Module, check_config, 1) andalso accepted(Module:check_config(Config));
check_formatter(Other) -> refuse({invalid_formatter, Other}).

accepted(ok) -> ok;
accepted({ok, Config}) -> Config;
accepted({error, Reason}) -> refuse(Reason).

add_handler(Id, _, _) when not is_atom(Id) -> {error, {invalid_id, Id}};
add_handler(_, Module, _) when not is_atom(Module) -> {error, {invalid_module, Module}};
add_handler(Id, Module, Given) ->
    checked(fun() ->
        lists:keymember(Id, 1, handlers()) andalso refuse({already_exist, Id}),
        case adding(Module, handler_config(Id, Module, Given)) of
            {{ok, Config}, Log} -> change_handlers(fun(All) -> [{Id, Config, Log} | lists:keydelete(Id, 1, All)] end);
            {{error, Reason}, _} -> {error, {handler_not_added, Reason}}
        end
    end).

adding(logger_std_h, Config) -> {logger_std_h:adding_handler(Config), fun logger_std_h:log/2};
adding(Module, Config) ->
    erlang:function_exported(Module, log, 2)
        orelse refuse({invalid_handler, {function_not_exported, {Module, log, 2}}}),
    Log = fun(Event, Latest) -> Module:log(Event, Latest) end,
    case erlang:function_exported(Module, adding_handler, 1) of
        true -> {Module:adding_handler(Config), Log};
        false -> {{ok, Config}, Log}
    end.

remove_handler(Id) ->
    with_handler(Id, fun(#{module := Module} = Config, _) ->
        change_handlers(fun(All) -> lists:keydelete(Id, 1, All) end),
        erlang:function_exported(Module, removing_handler, 1) andalso Module:removing_handler(Config),
        ok
    end).

change_handler(Id, Mode, Change) ->
    with_handler(Id, fun(#{module := Module} = Old, Log) ->
        case handler_config(Id, Module, Change(Old)) of
            #{id := Id, module := Module} = New -> replace(Id, accepted(changing(Module, Mode, Old, New)), Log);
            New -> {error, {illegal_config_change, maps:with([id, module], Old), maps:with([id, module], New)}}
        end
    end).

replace(Id, Config, Log) -> change_handlers(fun(All) -> lists:keyreplace(Id, 1, All, {Id, Config, Log}) end).

changing(logger_std_h, Mode, Old, New) -> logger_std_h:changing_config(Mode, Old, New);
changing(Module, Mode, Old, New) ->
    case {erlang:function_exported(Module, changing_config, 3), erlang:function_exported(Module, changing_config, 2)} of
        {true, _} -> Module:changing_config(Mode, Old, New);
        {_, true} -> Module:changing_config(Old, New);
        _ -> {ok, New}
    end.

%% Filters

add_filter(Owner, Id, Filter) ->
    change_filters(Owner, fun(Filters) ->
        check_filter({Id, Filter}),
        lists:keymember(Id, 1, Filters) andalso refuse({already_exist, Id}),
        [{Id, Filter} | Filters]
    end).

remove_filter(Owner, Id) ->
    change_filters(Owner, fun(Filters) ->
        lists:keymember(Id, 1, Filters) orelse refuse({not_found, Id}),
        lists:keydelete(Id, 1, Filters)
    end).

change_filters(primary, Change) -> change_primary(fun(Config) -> maps:update_with(filters, Change, Config) end);
change_filters(Id, Change) ->
    ?SHARED:exclusively(fun() ->
        with_handler(Id, fun(Config, Log) -> replace(Id, maps:update_with(filters, Change, Config), Log) end)
    end).
