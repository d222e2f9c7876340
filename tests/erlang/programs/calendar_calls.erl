-module(calendar_calls).
-export([main/0]).

main() ->
    dates(),
    times(),
    zones(),
    timestamps().

dates() ->
    [check:calls(Name, 80, Fun, fun() -> [day()] end)
     || {Name, Fun} <- [{days, fun calendar:date_to_gregorian_days/1}, {weekday, fun calendar:day_of_the_week/1},
                        {valid, fun calendar:valid_date/1}]],
    [check:calls(Name, 40, Fun, fun() -> tuple_to_list(day()) end)
     || {Name, Fun} <- [{days, fun calendar:date_to_gregorian_days/3}, {weekday, fun calendar:day_of_the_week/3},
                        {valid, fun calendar:valid_date/3}]],
    [check:show({week, Date}, calendar:iso_week_number(Date))
     || Year <- lists:seq(2003, 2016), Day <- [1, 2, 3, 4],
        Date <- [{Year, 1, Day}, {Year, 6, Day}, {Year, 12, 27 + Day}]],
    check:calls(date, 80, fun calendar:gregorian_days_to_date/1, fun() -> [check:int(-400000, 1000000)] end),
    check:calls(leap, 40, fun calendar:is_leap_year/1, fun() -> [year()] end),
    check:calls(last, 80, fun calendar:last_day_of_the_month/2, fun() -> [year(), check:int(0, 13)] end).

times() ->
    check:calls(seconds, 60, fun calendar:datetime_to_gregorian_seconds/1, fun() -> [{day(), clock()}] end),
    check:calls(datetime, 60, fun calendar:gregorian_seconds_to_datetime/1, fun() -> [seconds() * 40] end),
    check:calls(seconds, 60, fun calendar:time_to_seconds/1, fun() -> [clock()] end),
    check:calls(time, 40, fun calendar:seconds_to_time/1, fun() -> [check:int(-9000, 99000)] end),
    check:calls(daystime, 40, fun calendar:seconds_to_daystime/1, fun() -> [seconds()] end),
    check:calls(difference, 40, fun calendar:time_difference/2, fun() -> [moment(), moment()] end),
    [check:calls(now, 10, Fun, fun() -> [{check:int(0, 2000), check:int(0, 999999), 5}] end)
     || Fun <- [fun calendar:now_to_datetime/1, fun calendar:now_to_universal_time/1]],
    check:calls(universal, 40, fun calendar:system_time_to_universal_time/2, fun() -> [seconds(), unit()] end),
    check:calls(system, 10, fun calendar:universal_time_to_system_time/1, fun() -> [moment()] end),
    check:calls(system, 30, fun calendar:universal_time_to_system_time/2, fun() -> [moment(), [{unit, unit()}]] end).

%% These hold in any zone.
zones() ->
    {Millions, Seconds, _} = Now = erlang:timestamp(),
    Time = Millions * 1000000 + Seconds,
    Universal = calendar:now_to_datetime(Now),
    Local = calendar:now_to_local_time(Now),
    IsSoon = fun(Earlier, Later) -> calendar:time_difference(Earlier, Later) < {0, {0, 1, 0}} end,
    check:show(zones, [calendar:universal_time_to_local_time(Universal) =:= Local,
                       calendar:system_time_to_local_time(Time, second) =:= Local,
                       calendar:local_time_to_universal_time(Local) =:= Universal,
                       calendar:local_time_to_universal_time(Local, undefined) =:= Universal,
                       lists:member(Universal, calendar:local_time_to_universal_time_dst(Local)),
                       calendar:local_time_to_system_time(Local) =:= Time,
                       calendar:local_time_to_system_time(Local, [{unit, millisecond}]) =:= Time * 1000,
                       calendar:rfc3339_to_system_time(calendar:system_time_to_rfc3339(Time)) =:= Time,
                       IsSoon(Local, calendar:local_time()), IsSoon(Universal, calendar:universal_time()),
                       calendar:iso_week_number() >= calendar:iso_week_number(element(1, Local))]).

timestamps() ->
    check:calls(write, 300,
                fun(Time, Options) -> iolist_to_binary([calendar:system_time_to_rfc3339(Time, Options)]) end,
                fun() -> [seconds() * check:pick([1, 1, 70, 999]), write_options()] end),
    [check:call(write, fun() -> calendar:system_time_to_rfc3339(0, [{offset, "Z"}, {return, Type}]) end)
     || Type <- [string, binary]],
    check:calls(read, 100, fun calendar:rfc3339_to_system_time/1, fun() -> [timestamp()] end),
    check:calls(read, 400, fun calendar:rfc3339_to_system_time/2, fun() -> [timestamp(), [{unit, unit()}]] end).

write_options() ->
    [{offset, check:pick(["Z", "z", "+01:30", "-11:00", "+02", "x", 0, 7200, -3661, -300000, 90000])}, {unit, unit()}
     | check:pick([[], [{time_designator, $\s}], [{return, binary}]])].

timestamp() ->
    iolist_to_binary([check:pick(["1969-12-31", "1970-01-01", "2024-02-29", "0000-01-01", "9999-12-31", "2023-02-30",
                                  "2018-07-14", "2018-13-01", "18-01-01", "-0044-03-15"]),
                      check:pick("Tt "),
                      check:pick(["00:00:00", "23:59:59", "23:59:60", "12:34:56", "07:08:09", "24:00:00", "10:60:00",
                                  "10:00:61"]),
                      check:pick(["", "", ".5", ".088", ".9996", ".123456789", ".0000004994", "."]),
                      check:pick(["Z", "Z", "z", "+01:00", "-09:30", "+05", "-00:00", "+0100", "+24:00", ""])]).

year() -> check:pick([1900, 2000, 2024, 0, -1, -400, check:int(-3000, 3000)]).

day() -> {year(), check:int(0, 13), check:pick([0, 1, 28, 29, 30, 31, 32, check:int(1, 28)])}.

clock() -> {check:int(-1, 25), check:int(-1, 61), check:int(55, 61)}.

moment() -> calendar:gregorian_seconds_to_datetime(62167219200 + seconds()).

seconds() -> check:int(-1000000000, 1000000000).

unit() -> check:pick([second, millisecond, microsecond, nanosecond, native]).
