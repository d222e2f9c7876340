%% Files and directories.
-module(file).
-export([read_file/1, read_file/2, write_file/2, write_file/3, copy/2, copy/3, delete/1, delete/2, rename/2]).
-export([get_cwd/1, list_dir/1, list_dir_all/1, make_dir/1, del_dir/1, del_dir_r/1]).
-export([make_link/2, make_symlink/2, read_link/1, read_link_all/1]).
-export([read_file_info/1, read_file_info/2, read_link_info/1, read_link_info/2, change_mode/2]).
-export([write_file_info/2, write_file_info/3, change_time/2, change_time/3, change_owner/2, change_owner/3,
         change_group/2]).
-export([open/2, close/1, read/2, read_line/1, write/2, pread/2, pread/3, pwrite/2, pwrite/3, position/2, truncate/1,
         sync/1, datasync/1, advise/4, allocate/3, consult/1]).
-export([sendfile/2, sendfile/5]).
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
        Bytes -> with(Name, fun(Path) -> done(write_whole(Path, Bytes, Modes)) end)
    catch error:_ -> {error, badarg}
    end;
write_file(_, _, _) -> {error, badarg}.

write_whole(Path, Bytes, Modes) ->
    case lists:member(exclusive, Modes) of
        true -> ?DISK:write_new(Path, Bytes);
        false -> ?DISK:write(Path, Bytes, lists:member(append, Modes))
    end.

check_mode(Mode) when Mode =:= write; Mode =:= append; Mode =:= exclusive; Mode =:= raw; Mode =:= binary -> ok;
check_mode(Mode) when Mode =:= delayed_write; element(1, Mode) =:= delayed_write; Mode =:= {encoding, latin1} -> ok;
check_mode(Mode) -> error({unsupported, Mode}).

copy(From, To) when is_tuple(From); is_tuple(To) -> copy(From, To, infinity);
copy(From, To) -> with_both(From, To, fun ?DISK:copy/2).

copy(From, To, Limit) -> xo_file:copy(From, To, Limit).

consult(Name) ->
    maybe
        {ok, Bytes} ?= read_file(Name),
        xo_term_parser:terms(Bytes)
    end.

delete(Name) -> done(with(Name, fun ?DISK:remove_file/1)).

delete(Name, Options) when is_list(Options) -> delete(Name).

rename(Old, New) -> done(with_both(Old, New, fun ?DISK:rename/2)).

with_both(First, Second, Action) -> with(First, fun(One) -> with(Second, fun(Other) -> Action(One, Other) end) end).

%% Open files

open(Name, Modes) -> xo_file:open(Name, Modes).

close(File) -> xo_file:close(File).

read(standard_io, Count) when is_integer(Count), Count >= 0 -> xo_console:read(Count);
read(File, Count) -> xo_file:read(File, Count).

read_line(standard_io) -> xo_console:read_line();
read_line(File) -> xo_file:read_line(File).

write(Device, Data) when Device =:= standard_io; Device =:= standard_error -> xo_console:write(Device, Data);
write(File, Data) -> xo_file:write(File, Data).

pread(File, Parts) -> xo_file:pread(File, Parts).

pread(File, Place, Count) -> xo_file:pread(File, Place, Count).

pwrite(File, Parts) -> xo_file:pwrite(File, Parts).

pwrite(File, Place, Data) -> xo_file:pwrite(File, Place, Data).

position(File, Place) -> xo_file:position(File, Place).

truncate(File) -> xo_file:truncate(File).

sync(File) -> xo_file:sync(File).

datasync(File) -> xo_file:datasync(File).

advise(File, Offset, Size, Advice) -> xo_file:advise(File, Offset, Size, Advice).

allocate(File, Offset, Size) -> xo_file:allocate(File, Offset, Size).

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
            status(Name, FollowsLink),
        {ok, #file_info{size = Size, type = type(Mode band 8#170000), access = access(Mode band 8#600),
                        atime = Time(Accessed), mtime = Time(Modified), ctime = Time(Changed), mode = Mode,
                        links = Links, major_device = Device, minor_device = 0, inode = Inode, uid = User, gid = Group}}
    end.

status({file_descriptor, Serve, File}, _) -> Serve(File, status);
status(Name, FollowsLink) -> with(Name, fun(Path) -> ?DISK:status(Path, FollowsLink) end).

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

change_owner(Name, User) -> change_owner(Name, User, -1).

change_group(Name, Group) -> change_owner(Name, -1, Group).

change_owner(Name, User, Group) when is_integer(User), is_integer(Group) ->
    done(with(Name, fun(Path) -> ?DISK:set_owner(Path, User, Group) end)).

change_time(Name, Modified) -> write_file_info(Name, #file_info{mtime = Modified}).

change_time(Name, Accessed, Modified) -> write_file_info(Name, #file_info{atime = Accessed, mtime = Modified}).

write_file_info(Name, Info) -> write_file_info(Name, Info, []).

%% What is as it should be is left alone, since not every host can set it.
write_file_info(Name, #file_info{mode = Mode, uid = User, gid = Group} = Info, Options) ->
    maybe
        {ok, Accessed, Modified} ?= times_in(Info, Options),
        {ok, #file_info{mode = OldMode, uid = OldUser, gid = OldGroup}} ?= read_file_info(Name, [{time, posix}]),
        ok ?= case {change(User, OldUser), change(Group, OldGroup)} of
                  {-1, -1} -> ok;
                  {NewUser, NewGroup} -> change_owner(Name, NewUser, NewGroup)
              end,
        ok ?= case change(Mode, OldMode) of -1 -> ok; _ -> change_mode(Name, Mode) end,
        done(with(Name, fun(Path) -> ?DISK:set_times(Path, Accessed, Modified) end))
    end.

change(New, Old) when New =:= undefined; New =:= Old -> -1;
change(New, _) -> New.

times_in(#file_info{atime = Accessed, mtime = Modified}, Options) ->
    try
        Form = case lists:keyfind(time, 1, Options) of {time, Given} -> Given; false -> local end,
        First = seconds(Accessed, Form, xo@internal@os:clock() div 1_000_000_000),
        {ok, First, seconds(Modified, Form, First)}
    catch error:_ -> {error, badarg}
    end.

seconds(undefined, _, Default) -> Default;
seconds(Time, posix, _) when is_integer(Time) -> Time;
seconds(Time, universal, _) -> erlang:universaltime_to_posixtime(Time);
seconds(Time, local, _) -> erlang:universaltime_to_posixtime(Time) - xo@internal@os:utc_offset().

format_error({Line, xo_term_parser, Message}) -> integer_to_list(Line) ++ ": " ++ Message;
format_error(badarg) -> "bad argument";
format_error(system_limit) -> "a system limit was hit, probably not enough ports";
format_error(terminated) -> "the file server process is terminated";
format_error(Reason) -> erl_posix_msg:message(Reason).

native_name_encoding() -> utf8.

%% Sockets

sendfile(Name, Socket) -> xo_sendfile:whole(Name, Socket).

sendfile(File, Socket, Offset, Count, Options) -> xo_sendfile:part(File, Socket, Offset, Count, Options).
