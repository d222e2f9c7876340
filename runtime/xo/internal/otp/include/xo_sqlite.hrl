%% What esqlite3_nif and xo_sqlite share.

-define(RESOURCE, xo@internal@term@resource).

%% SQLite's codes.
-define(OK, 0).
-define(ERROR_IN_SQL, 1).
-define(ABORT, 4).
-define(MISUSE, 21).
-define(RANGE, 25).
-define(ROW, 100).
-define(DONE, 101).

%% WASI's.
-define(BAD_DESCRIPTOR, 8).
-define(NO_MEMORY, 48).
-define(NOT_SUPPORTED, 58).

%% A statement. The device of `key` may have been closed, and `sql` is then prepared again. `size` is how much of the
%% text it took, and `bound` has the encoded value at each index.
-record(query, {key, sql, size, flags, parameters, columns, types, bound = #{}}).
