%% Gregorian dates and times, and the timestamps of RFC 3339.
-module(calendar).
-xo_steady(true).
-export([date_to_gregorian_days/1, date_to_gregorian_days/3, gregorian_days_to_date/1, day_of_the_week/1,
         day_of_the_week/3, is_leap_year/1, last_day_of_the_month/2, valid_date/1, valid_date/3, iso_week_number/0,
         iso_week_number/1, datetime_to_gregorian_seconds/1, gregorian_seconds_to_datetime/1, time_to_seconds/1,
         seconds_to_time/1, seconds_to_daystime/1, time_difference/2, local_time/0, universal_time/0,
         universal_time_to_local_time/1, local_time_to_universal_time/1, local_time_to_universal_time/2,
         local_time_to_universal_time_dst/1, now_to_datetime/1, now_to_universal_time/1, now_to_local_time/1,
         system_time_to_universal_time/2, system_time_to_local_time/2, universal_time_to_system_time/1,
         universal_time_to_system_time/2, local_time_to_system_time/1, local_time_to_system_time/2,
         system_time_to_rfc3339/1, system_time_to_rfc3339/2, rfc3339_to_system_time/1, rfc3339_to_system_time/2]).

-define(DAYS, xo@internal@number@calendar).
-define(DAYS_BEFORE_1970, 719528).
-define(SECONDS_PER_DAY, 86400).
-define(SECONDS_BEFORE_1970, (?DAYS_BEFORE_1970 * ?SECONDS_PER_DAY)).
-define(SECONDS_TO_YEAR_10000, 253402300800).

%% Dates

date_to_gregorian_days({Year, Month, Day}) -> date_to_gregorian_days(Year, Month, Day).

date_to_gregorian_days(Year, Month, Day) when is_integer(Year), is_integer(Month), is_integer(Day), Day > 0 ->
    ?DAYS:to_days({Year, Month, Day}) + ?DAYS_BEFORE_1970.

gregorian_days_to_date(Days) when is_integer(Days) -> ?DAYS:to_date(Days - ?DAYS_BEFORE_1970).

day_of_the_week({Year, Month, Day}) -> day_of_the_week(Year, Month, Day).

day_of_the_week(Year, Month, Day) -> ?DAYS:weekday(date_to_gregorian_days(Year, Month, Day) - ?DAYS_BEFORE_1970) + 1.

is_leap_year(Year) when is_integer(Year) -> Year rem 4 =:= 0 andalso Year rem 100 =/= 0 orelse Year rem 400 =:= 0.

last_day_of_the_month(Year, Month) when is_integer(Year), is_integer(Month, 1, 12) ->
    ?DAYS:to_days({Year, Month + 1, 1}) - ?DAYS:to_days({Year, Month, 1}).

valid_date({Year, Month, Day}) -> valid_date(Year, Month, Day).

valid_date(Year, Month, Day) when is_integer(Year), is_integer(Month), is_integer(Day) ->
    is_integer(Month, 1, 12) andalso is_integer(Day, 1, last_day_of_the_month(Year, Month)).

iso_week_number() -> iso_week_number(element(1, local_time())).

%% A week belongs to the year of its Thursday.
iso_week_number(Date) ->
    Thursday = date_to_gregorian_days(Date) - day_of_the_week(Date) + 4,
    {Year, _, _} = gregorian_days_to_date(Thursday),
    {Year, (Thursday - date_to_gregorian_days(Year, 1, 1)) div 7 + 1}.

%% Times

datetime_to_gregorian_seconds({Date, Time}) -> date_to_gregorian_days(Date) * ?SECONDS_PER_DAY + time_to_seconds(Time).

gregorian_seconds_to_datetime(Seconds) ->
    {Days, Time} = seconds_to_daystime(Seconds),
    {gregorian_days_to_date(Days), Time}.

time_to_seconds({Hour, Minute, Second})
  when is_integer(Hour, 0, 23), is_integer(Minute, 0, 59), is_integer(Second, 0, 59) ->
    Hour * 3600 + Minute * 60 + Second.

seconds_to_time(Seconds) when is_integer(Seconds, 0, ?SECONDS_PER_DAY - 1) ->
    {Seconds div 3600, Seconds div 60 rem 60, Seconds rem 60}.

seconds_to_daystime(Seconds) ->
    Days = ?DAYS:floor_divide(Seconds, ?SECONDS_PER_DAY),
    {Days, seconds_to_time(Seconds - Days * ?SECONDS_PER_DAY)}.

time_difference(Earlier, Later) ->
    seconds_to_daystime(datetime_to_gregorian_seconds(Later) - datetime_to_gregorian_seconds(Earlier)).

%% Zones

local_time() -> erlang:localtime().

universal_time() -> erlang:universaltime().

universal_time_to_local_time(Universal) -> erlang:universaltime_to_localtime(Universal).

local_time_to_universal_time(Local) -> erlang:localtime_to_universaltime(Local).

local_time_to_universal_time(Local, IsSummer) -> erlang:localtime_to_universaltime(Local, IsSummer).

%% The runtime knows only the offset that the zone has now, so no time is skipped or repeated.
local_time_to_universal_time_dst(Local) -> [local_time_to_universal_time(Local)].

%% System time

now_to_datetime({Millions, Seconds, _}) -> from_unix(Millions * 1000000 + Seconds).

now_to_universal_time(Now) -> now_to_datetime(Now).

now_to_local_time(Now) -> universal_time_to_local_time(now_to_datetime(Now)).

system_time_to_universal_time(Time, Unit) -> from_unix(erlang:convert_time_unit(Time, Unit, second)).

system_time_to_local_time(Time, Unit) -> universal_time_to_local_time(system_time_to_universal_time(Time, Unit)).

universal_time_to_system_time(Universal) -> to_unix(Universal).

universal_time_to_system_time(Universal, Options) -> to_unix(Universal) * per_second(option(unit, Options, second)).

local_time_to_system_time(Local) -> local_time_to_system_time(Local, []).

local_time_to_system_time(Local, Options) ->
    universal_time_to_system_time(local_time_to_universal_time(Local), Options).

from_unix(Seconds) -> gregorian_seconds_to_datetime(Seconds + ?SECONDS_BEFORE_1970).

to_unix(DateTime) -> datetime_to_gregorian_seconds(DateTime) - ?SECONDS_BEFORE_1970.

per_second(second) -> 1;
per_second(millisecond) -> 1000;
per_second(microsecond) -> 1000000;
per_second(Unit) when Unit =:= nanosecond; Unit =:= native -> 1000000000.

option(Name, Options, Default) ->
    case lists:keyfind(Name, 1, Options) of
        {_, Value} -> Value;
        false -> Default
    end.

%% RFC 3339

system_time_to_rfc3339(Time) -> system_time_to_rfc3339(Time, []).

system_time_to_rfc3339(Time, Options) ->
    Unit = option(unit, Options, second),
    Seconds = ?DAYS:floor_divide(Time, per_second(Unit)),
    {Offset, Zone} = zone(option(offset, Options, ""), Seconds, Unit),
    {{Year, Month, Day}, {Hour, Minute, Second}} = from_unix(Seconds + Offset),
    abs(Year) =< 9999 orelse error({badarg, [Time, Options]}),
    Text = lists:flatten([[$- || Year < 0], digits(abs(Year), 4), $-, digits(Month, 2), $-, digits(Day, 2),
                          option(time_designator, Options, $T),
                          digits(Hour, 2), $:, digits(Minute, 2), $:, digits(Second, 2),
                          fraction(Time - Seconds * per_second(Unit), Unit), Zone]),
    case option(return, Options, string) of
        string -> Text;
        binary -> iolist_to_binary(Text)
    end.

%% The offset in seconds, and its text.
zone("", Seconds, _) -> zone(to_unix(universal_time_to_local_time(from_unix(Seconds))) - Seconds, Seconds, second);
zone(Offset, _, Unit) when is_integer(Offset) ->
    Seconds = ?DAYS:floor_divide(Offset, per_second(Unit)),
    Minutes = abs(Seconds) div 60,
    Minutes < 100 * 60 orelse error(badarg),
    {Seconds, [if Seconds < 0 -> $-; true -> $+ end, digits(Minutes div 60, 2), $:, digits(Minutes rem 60, 2)]};
zone(Text, _, _) -> {read_offset(Text), Text}.

fraction(_, second) -> [];
fraction(Count, millisecond) -> [$. | digits(Count, 3)];
fraction(Count, microsecond) -> [$. | digits(Count, 6)];
fraction(Count, nanosecond) -> [$. | digits(Count, 9)];
fraction(Count, native) -> fraction(Count div 1000000, millisecond).

digits(_, 0) -> [];
digits(Number, Width) -> [digits(Number div 10, Width - 1), $0 + Number rem 10].

rfc3339_to_system_time(Text) -> rfc3339_to_system_time(Text, []).

rfc3339_to_system_time(Text, Options) when is_binary(Text) -> rfc3339_to_system_time(binary_to_list(Text), Options);
rfc3339_to_system_time(Text, Options) ->
    {Year, [$-, Mo1, Mo2, $-, D1, D2, _, H1, H2, $:, M1, M2, $:, S1, S2 | Rest]} = read_year(Text),
    Minute = to_unix({{Year, number([Mo1, Mo2]), number([D1, D2])}, {number([H1, H2]), number([M1, M2]), 0}}),
    Second = number([S1, S2]),
    Second =< 60 orelse error(badarg),
    PerSecond = per_second(option(unit, Options, second)),
    {Fraction, Zone} = read_fraction(Rest, PerSecond),
    Seconds = Minute + Second - read_offset(Zone),
    Seconds < ?SECONDS_TO_YEAR_10000 orelse error(badarg),
    Seconds * PerSecond + Fraction.

read_year([$-, Y1, Y2, Y3, Y4 | Rest]) -> {-number([Y1, Y2, Y3, Y4]), Rest};
read_year([Y1, Y2, Y3, Y4 | Rest]) -> {number([Y1, Y2, Y3, Y4]), Rest}.

%% It is rounded to the nearest unit, unless that is a second.
read_fraction([$. | Text], PerSecond) ->
    {Digits, Rest} = lists:splitwith(fun(Character) -> is_integer(Character, $0, $9) end, Text),
    Digits =/= [] orelse PerSecond =:= 1 orelse error(badarg),
    Scale = number([$1 | [$0 || _ <- Digits]]),
    {if PerSecond =:= 1 -> 0; true -> (number(Digits) * PerSecond + Scale div 2) div Scale end, Rest};
read_fraction(Text, _) -> {0, Text}.

read_offset([Letter]) when Letter =:= $Z; Letter =:= $z -> 0;
read_offset([Sign, H1, H2]) -> read_offset([Sign, H1, H2 | ":00"]);
read_offset([$+, H1, H2, $:, M1, M2]) -> number([H1, H2]) * 3600 + number([M1, M2]) * 60;
read_offset([$- | Rest]) -> -read_offset([$+ | Rest]).

number(Digits) -> lists:foldl(fun(Digit, Sum) when is_integer(Digit, $0, $9) -> Sum * 10 + Digit - $0 end, 0, Digits).
