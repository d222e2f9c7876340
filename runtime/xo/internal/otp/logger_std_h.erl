%% The standard log handler. The process that logs does the writing, so there is no queue to protect or to flush.
-module(logger_std_h).
-export([adding_handler/1, changing_config/3, log/2, log_to_console/2, filesync/1]).

adding_handler(Config) ->
    Own = maps:get(config, Config, #{}),
    maps:get(max_no_bytes, Own, infinity) =:= infinity orelse error({unsupported, max_no_bytes}),
    case Own of
        #{type := {file, File}} -> adding_handler(Config#{config => Own#{type => file, file => File}});
        #{file := File} -> create(File, maps:get(modes, Own, [append]), Config#{config => Own#{type => file}});
        #{type := file} -> adding_handler(Config#{config => Own#{file => atom_to_list(map_get(id, Config))}});
        #{type := Type} when Type =:= standard_io; Type =:= standard_error -> {ok, Config};
        #{type := {device, _} = Type} -> error({unsupported, Type});
        #{type := Type} -> {error, {invalid_config, ?MODULE, #{type => Type}}};
        _ -> {ok, Config#{config => Own#{type => standard_io}}}
    end.

create(File, Modes, Config) ->
    filelib:ensure_dir(File),
    Empties = lists:member(write, Modes) andalso not lists:member(append, Modes),
    case file:write_file(File, <<>>, [append || not Empties]) of
        ok -> {ok, Config};
        {error, Reason} -> {error, {open_failed, File, Reason}}
    end.

changing_config(Mode, #{config := Old}, Config) ->
    Fixed = maps:with([type, file, modes], Old),
    New = maps:merge(case Mode of set -> Fixed; update -> Old end, maps:get(config, Config, #{})),
    maps:get(max_no_bytes, New, infinity) =:= infinity orelse error({unsupported, max_no_bytes}),
    case maps:with([type, file, modes], New) of
        Fixed -> {ok, Config#{config => New}};
        Other -> {error, {illegal_config_change, ?MODULE, Fixed, Other}}
    end.

log(Event, #{config := #{file := File}} = Config) -> file:write_file(File, text(Event, Config), [append]);
log(Event, Config) -> log_to_console(Event, Config).

log_to_console(Event, #{config := #{type := Device}} = Config) -> io:put_chars(Device, text(Event, Config)).

text(#{msg := Message} = Event, #{formatter := {Module, Config}}) ->
    try
        <<_/binary>> = unicode:characters_to_binary(format(Module, Event, Config))
    catch
        _:_ ->
            Complaint = Event#{msg := {"FORMATTER CRASH: ~tp", [Message]}},
            unicode:characters_to_binary(logger_formatter:format(Complaint, #{}))
    end.

format(logger_formatter, Event, Config) -> logger_formatter:format(Event, Config);
format(Module, Event, Config) -> Module:format(Event, Config).

filesync(Id) ->
    case logger:get_handler_config(Id) of
        {ok, _} -> ok;
        _ -> {error, {badarg, {filesync, [Id]}}}
    end.
