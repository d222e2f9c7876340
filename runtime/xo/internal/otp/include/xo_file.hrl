%% An open file is `{file_descriptor, Serve, #file{}}`. Modules that need not carry xo_file call `Serve` instead.
-record(file, {handle, path, is_raw, is_binary, syncs}).

-define(HANDLES, xo@internal@term@disk_handles).
