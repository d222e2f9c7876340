%% The standard text of a log event.
-module(logger_formatter).
-xo_steady(true).
-export([format/2, check_config/1, report_format/1]).

format(#{level := Level, msg := Message, meta := Metadata}, Given) ->
    Defaults = #{chars_limit => unlimited, depth => unlimited, max_size => unlimited, legacy_header => false,
                 single_line => true, time_designator => $T, time_offset => ""},
    Config = maps:merge(Defaults, Given),
    Values = with_header(Metadata#{level => Level}, Config),
    Parts = fill(template(Config), Values, Config),
    Room = room(Parts, Config),
    Text = [case Part of msg -> message(Message, Metadata, Config#{chars_limit := Room}); _ -> Part end
            || Part <- Parts],
    cut(Text, map_get(max_size, Config)).

template(#{template := Template}) -> Template;
template(#{legacy_header := true}) -> [[logger_formatter, header], "\n", msg, "\n"];
template(#{single_line := true}) -> [time, " ", level, ": ", msg, "\n"];
template(_) -> [time, " ", level, ":\n", msg, "\n"].

%% It leaves `msg` as it is.
fill(Template, Values, Config) -> lists:flatmap(fun(Item) -> fill_item(Item, Values, Config) end, Template).

fill_item(msg, _, _) -> [msg];
fill_item(Key, Values, Config) when is_atom(Key) -> fill_item([Key], Values, Config);
fill_item([Key | _] = Path, Values, Config) when is_atom(Key) ->
    [value(Path, Value, Config) || {ok, Value} <- [find(Path, Values)]];
fill_item({Key, IfThere, Otherwise}, Values, Config) ->
    case find(if is_atom(Key) -> [Key]; true -> Key end, Values) of
        {ok, _} -> fill(IfThere, Values, Config);
        error -> fill(Otherwise, Values, Config)
    end;
fill_item(Text, _, _) -> [Text].

find([], Value) -> {ok, Value};
find([Key | Rest], Values) when is_map_key(Key, Values) -> find(Rest, map_get(Key, Values));
find(_, _) -> error.

value([time], Time, #{time_offset := Offset, time_designator := Designator}) when is_integer(Time) ->
    calendar:system_time_to_rfc3339(Time, [{unit, microsecond}, {offset, Offset}, {time_designator, Designator}]);
value([mfa], {Module, Name, Arguments}, Config) when is_list(Arguments) ->
    value([mfa], {Module, Name, length(Arguments)}, Config);
value([mfa], {Module, Name, Arity}, _) -> io_lib:format("~tw:~tw/~w", [Module, Name, Arity]);
value(_, Atom, _) when is_atom(Atom) -> atom_to_list(Atom);
value(_, Value, #{single_line := IsSingle}) ->
    case is_text(Value) of
        true -> Value;
        false -> io_lib:format(if IsSingle -> "~0tp"; true -> "~tp" end, [Value])
    end.

is_text(Value) -> Value =/= [] andalso io_lib:printable_unicode_list(Value).

with_header(#{level := Level} = Values, #{legacy_header := true, time_offset := Offset}) ->
    Time = case Values of #{time := Given} -> Given; _ -> logger:timestamp() end,
    IsUniversal = lists:member(Offset, [0, "Z", "z", "+00:00"]),
    {{Year, Month, Day}, {Hour, Minute, Second}} =
        case IsUniversal of
            true -> calendar:system_time_to_universal_time(Time, microsecond);
            false -> calendar:system_time_to_local_time(Time, microsecond)
        end,
    Title = [Letter - $a + $A || Letter <- atom_to_list(Level)] ++ " REPORT",
    Header = io_lib:format("=~s==== ~2..0w-~s-~4w::~2..0w:~2..0w:~2..0w.~6..0w ~s===",
                           [Title, Day, binary_part(<<"JanFebMarAprMayJunJulAugSepOctNovDec">>, Month * 3 - 3, 3), Year,
                            Hour, Minute, Second, Time rem 1000000, ["UTC " || IsUniversal]]),
    Values#{logger_formatter => #{title => Title, header => lists:flatten(Header)}};
with_header(Values, _) -> Values.

%% Limits

room(_, #{chars_limit := unlimited}) -> unlimited;
room(Parts, #{chars_limit := Limit}) -> max(0, Limit - length(characters([Part || Part <- Parts, Part =/= msg]))).

cut(Text, unlimited) -> Text;
cut(Text, Size) ->
    case characters(Text) of
        All when length(All) =< Size -> All;
        All ->
            Ending = "..." ++ [$\n || lists:last(All) =:= $\n],
            lists:sublist(All, max(0, Size - length(Ending))) ++ Ending
    end.

characters(Text) -> unicode:characters_to_list(Text).

%% Messages

message(Message, Metadata, #{single_line := true} = Config) ->
    join_lines(trimmed(characters(message_text(Message, Metadata, Config))));
message(Message, Metadata, Config) -> message_text(Message, Metadata, Config).

trimmed(Text) -> lists:reverse(after_space(lists:reverse(after_space(Text)))).

after_space(Text) -> lists:dropwhile(fun(Character) -> lists:member(Character, " \t\r\n") end, Text).

join_lines(",\n" ++ Rest) -> join_lines([$\n | Rest]);
join_lines("\r\n" ++ Rest) -> join_lines([$\n | Rest]);
join_lines("\n" ++ Rest) -> ", " ++ join_lines(after_space(Rest));
join_lines([Character | Rest]) -> [Character | join_lines(Rest)];
join_lines([]) -> [].

message_text({string, Text}, _, Config) -> formatted("~ts", [Text], Config);
message_text({report, Report}, Metadata, Config) ->
    Callback = maps:get(report_cb, Config, maps:get(report_cb, Metadata, fun report_format/1)),
    try
        case is_function(Callback, 2) of
            true -> [Callback(Report, maps:with([depth, chars_limit, single_line], Config))];
            false -> {Format, Arguments} = Callback(Report), formatted(Format, Arguments, Config)
        end
    catch
        Class:Reason -> formatted("REPORT_CB CRASH: ~0tp; Reason: ~0tp", [Report, {Class, Reason}], Config)
    end;
message_text({Format, Arguments}, _, Config) -> formatted(Format, Arguments, Config).

formatted(Format, Arguments, #{chars_limit := Limit} = Config) ->
    try
        Controls = [adjusted(Control, Config) || Control <- io_lib:scan_format(Format, Arguments)],
        {Adjusted, Values} = io_lib:unscan_format(Controls),
        io_lib:format(Adjusted, Values, [{chars_limit, Limit} || Limit =/= unlimited])
    catch
        error:_ -> io_lib:format("FORMAT ERROR: ~0tp - ~0tp", [Format, Arguments])
    end.

adjusted(#{control_char := Letter, args := [Value]} = Control, #{depth := Depth} = Config)
    when is_integer(Depth), Letter =:= $p orelse Letter =:= $w ->
    adjusted(Control#{control_char := Letter - $a + $A, args := [Value, max(5, Depth)]}, Config);
adjusted(#{control_char := Letter} = Control, #{single_line := true}) when Letter =:= $p; Letter =:= $P ->
    Control#{width := 0};
adjusted(Control, _) -> Control.

report_format(Report) when is_map(Report) -> report_format(maps:to_list(Report));
report_format([_ | _] = Report) ->
    case is_text(Report) of
        true -> {"~ts", [Report]};
        false ->
            {Formats, Arguments} = lists:unzip([report_line(Item) || Item <- Report]),
            {lists:append(lists:join("\n", Formats)), lists:append(Arguments)}
    end;
report_format(Other) -> {"~tp", [Other]}.

report_line({Key, Value}) -> {case is_text(Value) of true -> "    ~tp: ~ts"; false -> "    ~tp: ~tp" end, [Key, Value]};
report_line(Other) -> {"    ~tp", [Other]}.

%% Configuration

check_config(Config) when is_map(Config) ->
    case [{Key, Value} || Key := Value <- Config, not is_valid(Key, Value)] of
        [] -> ok;
        [{template, Template} | _] -> {error, {invalid_formatter_template, ?MODULE, Template}};
        [Setting | _] -> {error, {invalid_formatter_config, ?MODULE, Setting}}
    end;
check_config(Config) -> {error, {invalid_formatter_config, ?MODULE, Config}}.

is_valid(Key, Limit) when Key =:= chars_limit; Key =:= depth; Key =:= max_size ->
    Limit =:= unlimited orelse is_integer(Limit) andalso Limit > 0;
is_valid(Key, Truth) when Key =:= legacy_header; Key =:= single_line -> is_boolean(Truth);
is_valid(report_cb, Fun) -> is_function(Fun, 1) orelse is_function(Fun, 2);
is_valid(time_designator, Character) -> is_integer(Character, 0, 255);
is_valid(time_offset, [Sign, _, _, $:, _, _]) -> Sign =:= $+ orelse Sign =:= $-;
is_valid(time_offset, Offset) -> is_integer(Offset) orelse lists:member(Offset, ["", "Z", "z"]);
is_valid(template, Template) -> is_list(Template) andalso lists:all(fun is_template_item/1, Template);
is_valid(_, _) -> false.

is_template_item({Key, IfThere, Otherwise}) ->
    is_template_item(Key) andalso is_valid(template, IfThere) andalso is_valid(template, Otherwise);
is_template_item(Item) when is_list(Item) -> is_text(Item) orelse lists:all(fun erlang:is_atom/1, Item);
is_template_item(Item) -> is_atom(Item) orelse is_binary(Item).
