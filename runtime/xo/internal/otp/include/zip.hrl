%% The records of zip:list_dir/1.
-ifndef(ZIP_HRL_).
-define(ZIP_HRL_, 1).

-record(zip_file, {name, info, comment, offset, comp_size}).
-record(zip_comment, {comment}).

-endif.
