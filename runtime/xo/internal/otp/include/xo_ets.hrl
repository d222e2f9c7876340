%% What the modules of ETS share.

%% `hints` are the options that change no result. `fixers` has a process for each safe_fixtable that is in force.
-record(table, {id, name, type = set, keypos = 1, protection = protected, is_named = false, hints = #{}, fixers = []}).

-define(SHARED, xo@internal@term@shared).
-define(END, '$end_of_table').
