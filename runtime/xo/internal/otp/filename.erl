%% Names of files, by the rules of Unix. A result is a binary if an argument is one.
-module(filename).
-xo_steady(true).
-export([absname/1, absname/2, absname_join/2, basedir/2, basedir/3, basename/1, basename/2, dirname/1, extension/1,
         flatten/1, join/1, join/2, nativename/1, pathtype/1, rootname/1, rootname/2, split/1]).

flatten(Name) when is_binary(Name) -> Name;
flatten(Name) -> flatten(Name, []).

flatten([Character | Rest], Tail) when is_integer(Character) -> [Character | flatten(Rest, Tail)];
flatten([First | Rest], Tail) -> flatten(First, flatten(Rest, Tail));
flatten([], Tail) -> Tail;
flatten(Atom, Tail) when is_atom(Atom) -> atom_to_list(Atom) ++ Tail.

%% The work is done on flat lists, of characters or of bytes.
change(Name, Work) when is_binary(Name) -> list_to_binary(Work(binary_to_list(Name)));
change(Name, Work) -> Work(flatten(Name)).

change(First, Second, Work) when is_binary(First); is_binary(Second) ->
    list_to_binary(Work(binary_to_list(xo_path:bytes(First)), binary_to_list(xo_path:bytes(Second))));
change(First, Second, Work) -> Work(flatten(First), flatten(Second)).

pathtype(Name) ->
    case flatten(Name) of
        <<$/, _/binary>> -> absolute;
        [$/ | _] -> absolute;
        _ -> relative
    end.

%% Putting together

absname(Name) ->
    {ok, Directory} = file:get_cwd(),
    absname(Name, Directory).

absname(Name, Directory) -> join(Directory, Name).

absname_join(Directory, Name) -> join(Directory, Name).

join([Name]) -> nativename(Name);
join([First, Second]) -> join(First, Second);
join([First, Second | Rest]) -> join([join(First, Second) | Rest]).

join(First, Second) -> change(First, Second, fun joined/2).

joined(_, [$/ | _] = Absolute) -> tidy(Absolute, []);
joined([], []) -> [];
joined(First, Second) -> tidy(First ++ [$/ | Second], []).

nativename(Name) -> change(Name, fun(Path) -> tidy(Path, []) end).

tidy([$/ | Rest], [$/ | _] = Seen) -> tidy(Rest, Seen);
tidy([$/ | Rest], [$., $/ | Seen]) -> tidy(Rest, [$/ | Seen]);
tidy([Character | Rest], Seen) -> tidy(Rest, [Character | Seen]);
tidy([], [$/ | [_ | _] = Seen]) -> lists:reverse(Seen);
tidy([], Seen) -> lists:reverse(Seen).

%% Taking apart

split(Name) when is_binary(Name) -> [list_to_binary(Part) || Part <- split(binary_to_list(Name))];
split(Name) ->
    case flatten(Name) of
        [$/ | Rest] -> ["/" | parts(Rest)];
        Path -> parts(Path)
    end.

parts([]) -> [];
parts([$/ | Rest]) -> parts(Rest);
parts(Path) ->
    {Part, Rest} = until_slash(Path),
    [Part | parts(Rest)].

until_slash(Path) -> lists:splitwith(fun(Character) -> Character =/= $/ end, Path).

basename(Name) -> change(Name, fun last_part/1).

basename(Name, Extension) -> change(Name, Extension, fun stem/2).

stem(Path, Extension) ->
    case lists:suffix("/", Path) of
        true -> last_part(Path);
        false -> without_end(last_part(Path), Extension)
    end.

last_part(Path) -> lists:last([[] | parts(Path)]).

without_end(Path, End) ->
    case lists:suffix(End, Path) of
        true -> lists:sublist(Path, length(Path) - length(End));
        false -> Path
    end.

dirname(Name) -> change(Name, fun(Path) -> directory(element(2, until_slash(lists:reverse(Path)))) end).

directory([]) -> ".";
directory("/") -> "/";
directory([$/ | Backwards]) -> directory(Backwards);
directory(Backwards) -> lists:reverse(Backwards).

extension(Name) -> change(Name, fun extension_of/1).

extension_of(Path) -> last_dot(lists:reverse(Path), []).

%% A dot that starts a name hides the file, and starts no extension.
last_dot([$., Before | _], Seen) when Before =/= $/ -> [$. | Seen];
last_dot([Character | Rest], Seen) when Character =/= $/ -> last_dot(Rest, [Character | Seen]);
last_dot(_, _) -> [].

%% As in OTP, a dot at the very start does count here.
rootname(Name) -> change(Name, fun(Path) -> without_end(Path, extension_of([$_ | Path])) end).

rootname(Name, Extension) -> change(Name, Extension, fun root/2).

root(Path, Extension) ->
    case lists:suffix([$/ | Extension], Path) of
        true -> Path;
        false -> without_end(Path, Extension)
    end.

%% Where applications keep files

basedir(Kind, Application) -> basedir(Kind, Application, #{}).

basedir(Kind, Application, Options) ->
    Own = [Application | [Version || #{version := Version} <- [Options]]],
    case Options of
        #{os := windows} -> error({unsupported, {os, windows}});
        #{os := darwin} -> on_darwin(Kind, Own);
        _ -> by_xdg(Kind, Own)
    end.

on_darwin(user_cache, Own) -> join([home(), "Library/Caches" | Own]);
on_darwin(user_log, Own) -> join([home(), "Library/Logs" | Own]);
on_darwin(Kind, Own) when Kind =:= user_config; Kind =:= user_data ->
    join([home(), "Library/Application Support" | Own]);
on_darwin(Kind, Own) when Kind =:= site_config; Kind =:= site_data -> [join(["/Library/Application Support" | Own])].

by_xdg(user_cache, Own) -> of_user("XDG_CACHE_HOME", ".cache", Own);
by_xdg(user_config, Own) -> of_user("XDG_CONFIG_HOME", ".config", Own);
by_xdg(user_data, Own) -> of_user("XDG_DATA_HOME", ".local/share", Own);
by_xdg(user_log, Own) -> join(by_xdg(user_cache, Own), "log");
by_xdg(site_config, Own) -> of_site("XDG_CONFIG_DIRS", "/etc/xdg", Own);
by_xdg(site_data, Own) -> of_site("XDG_DATA_DIRS", "/usr/local/share:/usr/share", Own).

of_user(Variable, Default, Own) ->
    case os:getenv(Variable, "") of
        "" -> join([home(), Default | Own]);
        Directory -> join([Directory | Own])
    end.

of_site(Variable, Default, Own) ->
    Directories = case os:getenv(Variable, "") of "" -> Default; Given -> Given end,
    [join([Directory | Own]) || Directory <- xo_path:directories(Directories), Directory =/= ""].

home() ->
    {ok, [[Home]]} = init:get_argument(home),
    Home.
