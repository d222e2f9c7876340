%% The older way to log, on top of `logger`.
-module(error_logger).
-export([error_msg/1, error_msg/2, format/2, warning_msg/1, warning_msg/2, info_msg/1, info_msg/2, error_report/1,
         error_report/2, warning_report/1, warning_report/2, info_report/1, info_report/2, warning_map/0,
         get_format_depth/0, tty/1]).

error_msg(Format) -> error_msg(Format, []).

error_msg(Format, Arguments) -> message(error, error, Format, Arguments).

format(Format, Arguments) -> error_msg(Format, Arguments).

warning_msg(Format) -> warning_msg(Format, []).

warning_msg(Format, Arguments) -> message(warning, warning_msg, Format, Arguments).

info_msg(Format) -> info_msg(Format, []).

info_msg(Format, Arguments) -> message(notice, info_msg, Format, Arguments).

message(Level, Tag, Format, Arguments) ->
    logger:log(Level, #{label => {error_logger, Tag}, format => Format, args => Arguments},
               #{error_logger => #{tag => Tag}, report_cb => fun(#{format := F, args := A}) -> {F, A} end}).

error_report(Report) -> error_report(std_error, Report).

error_report(Type, Report) -> report(error, error_report, Type, Type =:= std_error, Report).

warning_report(Report) -> warning_report(std_warning, Report).

warning_report(Type, Report) -> report(warning, warning_report, Type, Type =:= std_warning, Report).

info_report(Report) -> info_report(std_info, Report).

info_report(Type, Report) -> report(notice, info_report, Type, Type =:= std_info, Report).

%% The default handler leaves out a report of another type, by its domain.
report(Level, Tag, Type, IsStandard, Report) ->
    Metadata = #{error_logger => #{tag => Tag, type => Type},
                 report_cb => fun(#{report := Inner}) -> logger:format_report(Inner) end},
    logger:log(Level, #{label => {error_logger, Tag}, report => Report},
               if IsStandard -> Metadata; true -> Metadata#{domain => [Type]} end).

warning_map() -> warning.

get_format_depth() -> application:get_env(kernel, error_logger_format_depth, unlimited).

tty(false) -> logger:add_handler_filter(default, error_logger_tty_false, {fun(_, _) -> stop end, []}), ok;
tty(true) -> logger:remove_handler_filter(default, error_logger_tty_false), ok.
