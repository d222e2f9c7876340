%% OTP does not document this module, but packages that are older than `float_to_list(_, [short])` call it.
-module(io_lib_format).
-export([fwrite_g/1]).

fwrite_g(Float) -> float_to_list(Float, [short]).
