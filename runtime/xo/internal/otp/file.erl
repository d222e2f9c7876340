%% Whole files, and directories.
-module(file).
-export([read_file/1, read_file/2, write_file/2, write_file/3, copy/2, copy/3, delete/1, delete/2, rename/2]).
-export([get_cwd/1, list_dir/1, list_dir_all/1, make_dir/1, del_dir/1, del_dir_r/1]).
-export([make_link/2, make_symlink/2, read_link/1, read_link_all/1]).
-export([read_file_info/1, read_file_info/2, read_link_info/1, read_link_info/2, change_mode/2]).
-export([format_error/1, native_name_encoding/0]).
-import(xo_path, [with/2, done/1]).

-include("file.hrl").

-define(DISK, xo@internal@term@disk).

%% Contents

read_file(Name) -> with(Name, fun ?DISK:read/1).

read_file(Name, Options) when is_list(Options) -> read_file(Name).

write_file(Name, Data) -> write_file(Name, Data, []).

write_file(Name, Data, Modes) when is_list(Modes) ->
    lists:foreach(fun check_mode/1, Modes),
    try iolist_to_binary(Data) of
        Bytes -> with(Name, fun(Path) -> write(Path, Bytes, Modes) end)
    catch error:_ -> {error, badarg}
    end;
write_file(_, _, _) -> {error, badarg}.

%% The runtime cannot test for a file and make it in one step, so `exclusive` is no lock between programs.
write(Path, Bytes, Modes) ->
    case lists:member(exclusive, Modes) andalso ?DISK:status(Path, false) of
        {ok, _} -> {error, eexist};
        _ -> done(?DISK:write(Path, Bytes, lists:member(append, Modes)))
    end.

check_mode(Mode) when Mode =:= write; Mode =:= append; Mode =:= exclusive; Mode =:= raw; Mode =:= binary -> ok;
check_mode(Mode) when Mode =:= delayed_write; element(1, Mode) =:= delayed_write; Mode =:= {encoding, latin1} -> ok;
check_mode(Mode) -> error({unsupported, Mode}).

copy(From, To) when is_tuple(From); is_tuple(To) -> copy(From, To, infinity);
copy(From, To) -> with_both(From, To, fun ?DISK:copy/2).

copy({From, _Modes}, To, Limit) -> copy(From, To, Limit);
copy(From, {To, Modes}, Limit) when Limit =:= infinity; is_integer(Limit), Limit >= 0 ->
    maybe
        {ok, Bytes} ?= read_file(From),
        Size = min(byte_size(Bytes), Limit),
        ok ?= write_file(To, binary_part(Bytes, 0, Size), Modes),
        {ok, Size}
    end;
copy(_, {_, _}, _) -> {error, badarg};
copy(From, To, Limit) -> copy(From, {To, []}, Limit).

delete(Name) -> done(with(Name, fun ?DISK:remove_file/1)).

delete(Name, Options) when is_list(Options) -> delete(Name).

rename(Old, New) -> done(with_both(Old, New, fun ?DISK:rename/2)).

with_both(First, Second, Action) -> with(First, fun(One) -> with(Second, fun(Other) -> Action(One, Other) end) end).

%% Directories

get_cwd(_Drive) -> {error, enotsup}.

list_dir(Name) ->
    maybe
        {ok, Names} ?= list_dir_all(Name),
        {ok, [Each || Each <- Names, is_list(Each)]}
    end.

list_dir_all(Name) ->
    maybe
        {ok, Names} ?= with(Name, fun ?DISK:list_directory/1),
        {ok, [xo_path:name(Each) || Each <- Names]}
    end.

make_dir(Name) -> done(with(Name, fun ?DISK:make_directory/1)).

del_dir(Name) -> done(with(Name, fun ?DISK:remove_directory/1)).

del_dir_r(Name) -> done(with(Name, fun ?DISK:remove_tree/1)).

%% Links

make_link(Existing, New) -> done(with_both(Existing, New, fun ?DISK:link/2)).

make_symlink(Target, New) -> done(with_both(Target, New, fun ?DISK:symbolic_link/2)).

read_link(Name) ->
    case read_link_all(Name) of
        {ok, Target} when is_binary(Target) -> {error, einval};
        Outcome -> Outcome
    end.

read_link_all(Name) ->
    maybe
        {ok, Target} ?= with(Name, fun ?DISK:read_link/1),
        {ok, xo_path:name(Target)}
    end.

%% Attributes

read_file_info(Name) -> read_file_info(Name, []).

read_file_info(Name, Options) -> read_info(Name, true, Options).

read_link_info(Name) -> read_link_info(Name, []).

read_link_info(Name, Options) -> read_info(Name, false, Options).

read_info(Name, FollowsLink, Options) ->
    maybe
        {ok, Time} ?= time_form(Options),
        {ok, {status, Size, Mode, Links, Inode, User, Group, Device, Accessed, Modified, Changed}} ?=
            with(Name, fun(Path) -> ?DISK:status(Path, FollowsLink) end),
        {ok, #file_info{size = Size, type = type(Mode band 8#170000), access = access(Mode band 8#600),
                        atime = Time(Accessed), mtime = Time(Modified), ctime = Time(Changed), mode = Mode,
                        links = Links, major_device = Device, minor_device = 0, inode = Inode, uid = User, gid = Group}}
    end.

time_form([]) -> {ok, fun(Seconds) -> erlang:posixtime_to_universaltime(Seconds + xo@internal@os:utc_offset()) end};
time_form([{time, local} | _]) -> time_form([]);
time_form([{time, universal} | _]) -> {ok, fun erlang:posixtime_to_universaltime/1};
time_form([{time, posix} | _]) -> {ok, fun(Seconds) -> Seconds end};
time_form([raw | Options]) -> time_form(Options);
time_form(_) -> {error, badarg}.

type(8#100000) -> regular;
type(8#040000) -> directory;
type(8#120000) -> symlink;
type(Kind) when Kind =:= 8#020000; Kind =:= 8#060000 -> device;
type(_) -> other.

access(8#600) -> read_write;
access(8#400) -> read;
access(8#200) -> write;
access(0) -> none.

change_mode(Name, Mode) when is_integer(Mode) -> done(with(Name, fun(Path) -> ?DISK:set_mode(Path, Mode) end)).

format_error(badarg) -> "bad argument";
format_error(system_limit) -> "a system limit was hit, probably not enough ports";
format_error(terminated) -> "the file server process is terminated";
format_error(Reason) -> erl_posix_msg:message(Reason).

native_name_encoding() -> utf8.
