%% logger, its filters, formatter and standard handler, and error_logger. This module is a handler and a formatter too.
-module(logger_calls).
-export([main/0, log/2, format/2, adding_handler/1, removing_handler/1]).

-include_lib("kernel/include/logger.hrl").

-import(check, [show/2, call/2]).

log(#{level := Level, msg := Message, meta := Metadata}, #{id := Id}) ->
    show({Id, Level}, {Message, maps:without([time, file, report_cb], Metadata)}).

format(#{level := Level}, #{prefix := Prefix}) -> [Prefix, atom_to_list(Level), $\n].

adding_handler(#{config := refuse}) -> {error, refused};
adding_handler(Config) -> {ok, Config}.

removing_handler(_) -> ok.

main() ->
    show(default, maps:with([id, level, module, formatter, filter_default],
                            element(2, logger:get_handler_config(default)))),
    refusals(),
    logger:set_handler_config(default, level, none),
    logger:set_primary_config(level, notice),
    show(add, logger:add_handler(own, ?MODULE, #{})),
    events(), levels(), filters(),
    show(remove, {lists:sort(logger:get_handler_ids()), logger:remove_handler(own),
                  length(logger:get_handler_config())}),
    files(), formats().

refusals() ->
    [show(refused, Result)
     || Result <- [logger:set_primary_config(level, x), logger:add_handler(default, logger_std_h, #{}),
                   logger:remove_handler(x), logger:add_primary_filter(a, b), logger:remove_primary_filter(a),
                   logger:get_handler_config(x), logger:set_primary_config(filter_default, x),
                   logger:add_handler(x, missing, #{}), logger:add_handler(x, ?MODULE, #{config => refuse}),
                   logger:set_module_level(m, x), logger:set_handler_config(default, formatter, x),
                   logger:update_formatter_config(default, a, x), logger:set_application_level(missing, all),
                   logger:unset_application_level(missing),
                   logger:set_handler_config(default, config, #{type => standard_error})]].

events() ->
    [begin logger:Level("a"), logger:Level("~p", [1]), logger:Level("~p", [1], #{k => v}) end
     || Level <- [emergency, alert, critical, error, warning, notice, info, debug]],
    logger:log(error, <<"binary">>),
    logger:log(error, #{a => 1}, #{k => v}),
    logger:log(error, [{a, 1}]),
    [logger:error(fun(Value) -> Value end, Value)
     || Value <- ["text", {"~p", [1]}, #{a => 1}, ignore, {"text", #{k => v}}]],
    ?LOG_ERROR("macro"), ?LOG_WARNING("~p", [2]), ?LOG(notice, #{a => 1}, #{k => v}), ?LOG_DEBUG(error(computed)),
    logger:update_process_metadata(#{a => 1, b => 1}),
    logger:update_process_metadata(#{b => 2, c => 2}),
    logger:update_primary_config(#{metadata => #{a => 0, z => 0}}),
    logger:error("merged", #{c => 3}),
    show(metadata, {logger:get_process_metadata(), logger:unset_process_metadata(), logger:get_process_metadata()}),
    logger:set_primary_config(#{}),
    show(primary, logger:get_primary_config()).

levels() ->
    show(compare, [logger:compare_levels(A, B) || A <- [debug, error, all], B <- [error, none]]),
    logger:set_module_level(?MODULE, debug),
    ?LOG_DEBUG("shown"), logger:debug("hidden"),
    show(modules, {logger:get_module_level(), logger:get_module_level([?MODULE, other]), logger:allow(info, ?MODULE),
                   logger:unset_module_level(?MODULE), logger:unset_module_level(), logger:allow(info, ?MODULE)}),
    logger:update_handler_config(own, #{level => error}),
    logger:warning("hidden"),
    logger:update_handler_config(own, level, all).

filters() ->
    logger:add_primary_filter(mark, {fun(#{meta := Meta} = Event, Mark) -> Event#{meta := Meta#{mark => Mark}} end, 1}),
    logger:add_handler_filter(own, quiet, {fun logger_filters:level/2, {stop, lt, error}}),
    logger:error("marked"), logger:warning("hidden"),
    show(filters, {logger:remove_primary_filter(mark), logger:remove_handler_filter(own, quiet)}),
    Event = #{level => error, msg => {string, ""}},
    [show({domain, How}, [is_map(logger_filters:domain(Event#{meta => Meta}, {log, How, [a, b]}))
                          || Meta <- [#{}, #{domain => [a]}, #{domain => [a, b]}, #{domain => [a, b, c]}]])
     || How <- [sub, super, equal, not_equal, undefined]],
    [show({level, How},
          [logger_filters:level(Event#{meta => #{}}, {stop, How, Level}) || Level <- [info, error, alert]])
     || How <- [neq, eq, lt, gt, lteq, gteq]],
    show(others, {logger_filters:progress(Event#{meta => #{}}, stop),
                  logger_filters:remote_gl(Event#{meta => #{}}, stop)}).

files() ->
    Formatter = {logger_formatter, #{template => [level, " ", msg, "\n"]}},
    logger:add_handlers([{handler, file, logger_std_h,
                          #{config => #{file => "logs/out.log"}, formatter => Formatter}}]),
    logger:error("é ~p", [1]),
    error_logger:error_msg("a ~p", [1]), error_logger:warning_msg("b"), error_logger:info_msg("c"),
    error_logger:error_report([{a, 1}]), error_logger:warning_report("text"), error_logger:info_report(type, {a, 1}),
    logger:set_handler_config(file, formatter, {?MODULE, #{prefix => "1 "}}),
    logger:error(""),
    logger:update_formatter_config(file, prefix, "2 "),
    logger:error(""),
    show(file, {logger_std_h:filesync(file), file:read_file("logs/out.log"), logger:remove_handler(file)}),
    file:delete("logs/out.log").

formats() ->
    Format = fun(Message, Metadata, Config) ->
        Event = #{level => error, msg => Message, meta => Metadata#{time => 1700000000123456}},
        Whole = maps:merge(#{time_offset => "Z"}, Config),
        call(format, fun() -> unicode:characters_to_binary(logger_formatter:format(Event, Whole)) end)
    end,
    Text = {string, "a,\n   b\nc "},
    [Format(Message, #{}, Config)
     || Message <- [Text, {report, #{a => "text"}}, {report, [{a, 1}, {b, <<"x">>}, c]}, {"~p ~s", [1]}, {report, #{}},
                    {"~p ~w", [lists:seq(1, 40), lists:seq(1, 9)]}],
        Config <- [#{}, #{single_line => false}, #{legacy_header => true}, #{max_size => 40}, #{depth => 5},
                   #{time_designator => $\s, time_offset => "+02:00"}]],
    Format({string, lists:duplicate(99, $a)}, #{}, #{chars_limit => 60}),
    Format({report, #{}}, #{report_cb => fun(_) -> {"~p", [one]} end}, #{}),
    Format({report, #{}}, #{}, #{report_cb => fun(_, _) -> "two" end}),
    Format(Text, #{a => #{b => 1}, s => "x", b => <<"y">>, mfa => {m, f, 1}, t => {1, "a"}, at => 'A b'},
           #{template => [[a, b], " ", s, b, <<"|">>, mfa, t, at, missing, {s, ["y"], ["n"]}, {q, ["y"], ["n"]}, a]}),
    show(report, logger:format_report([{a, 1}, {b, "x"}, c])),
    [show(check, logger_formatter:check_config(Config))
     || Config <- [#{depth => 0}, #{template => [1]}, #{single_line => true}]].
