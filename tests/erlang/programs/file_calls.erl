%% `file` and `filelib` in a directory of their own, and `os`, `init` and `code`.
-module(file_calls).
-export([main/0, known/0]).
-import(check, [call/2, calls/4, show/2, pick/1, list/2]).

-include_lib("kernel/include/file.hrl").

main() ->
    file:del_dir_r("t"),
    contents(), changes(), attributes(), searches(), environment(), modules(),
    show(del_dir_r, [file:del_dir_r("t"), file:del_dir_r("t")]),
    each(format_error, fun file:format_error/1, [enoent, eacces, eexist, badarg, terminated, other]).

each(Label, Fun, Values) -> [call({Label, Value}, fun() -> Fun(Value) end) || Value <- Values].

names() -> ["t/a.txt", <<"t/a.txt">>, 't/a.txt', [t, "/", ["é"]], "t", "t/no", "t/a.txt/b", "", [0], 1, [<<"t">>]].

contents() ->
    show(make_dir, [file:make_dir("t"), file:make_dir("t"), file:make_dir("t/no/b")]),
    each(write_file, fun(Name) -> file:write_file(Name, ["a", <<"b">>]) end, names() -- ["t/no"]),
    each(write_file, fun(Data) -> file:write_file("t/b", Data) end, [a, [256], <<1:3>>, "x"]),
    each(modes, fun(Modes) -> {file:write_file("t/b", "y", Modes), file:read_file("t/b")} end,
         [[append], [exclusive], [raw, binary], [write, append]]),
    each(read_file, fun file:read_file/1, names()),
    show(read_file, file:read_file("t/b", [raw])),
    show(copy, [file:copy("t/b", "t/c"), file:copy("t/no", "t/c"), file:copy("t/a.txt", {"t/c", [append]}),
                file:copy({"t/c", []}, "t/d", 3), file:read_file("t/d")]),
    show(encoding, file:native_name_encoding()).

changes() ->
    each(ensure_dir, fun filelib:ensure_dir/1, ["t/x/y/z", "t/x/w/", <<"t/x/y/z">>, "t/b/c", "t/b/c/d", "a"]),
    each(ensure_path, fun filelib:ensure_path/1, ["t/x/y/z", "t/b", "t/e"]),
    show(rename, [file:rename("t/d", "t/x/d.txt"), file:rename("t/d", "t/f"), file:rename("t/b", "t/x"),
                  file:rename("t/e", "t/x"), file:rename("t/e", "t/b")]),
    each(del_dir, fun file:del_dir/1, ["t/e", "t/e", "t/x", "t/b"]),
    show(delete, [file:delete("t/c"), file:delete("t/c", [raw]), file:delete("t/x")]),
    show(links, [file:make_link("t/b", "t/hard"), file:make_link("t/b", "t/hard"), file:make_symlink("x/y", "t/soft"),
                 file:make_symlink("gone", "t/broken"), file:make_symlink("../../..", "t/x/w/out"),
                 file:make_symlink("loop", "t/loop")]),
    each(read_link, fun(Name) -> {file:read_link(Name), file:read_link_all(Name)} end, ["t/soft", "t/b", "t/no"]),
    each(safe_relative_path, fun(Name) -> filelib:safe_relative_path(Name, "t") end,
         ["", ".", "a/../b", "..", "/a", "soft/z", "soft/..", "x/w/out", "loop", <<"x/./y">>, <<"x/..">>, "x//y/"]),
    file:delete("t/x/w/out"),
    [each(list_dir, fun(Name) -> maybe {ok, Names} ?= List(Name), lists:sort(Names) end end, names())
     || List <- [fun file:list_dir/1, fun file:list_dir_all/1]].

attributes() ->
    show(change_mode, [file:change_mode("t/b", 8#750), file:change_mode("t/no", 8#600)]),
    {ok, Info} = file:read_file_info("t/b", [{time, posix}]),
    #file_info{size = Size, access = Access, mode = Mode, links = Links, mtime = Seconds} = Info,
    show(info, {Size, Access, Mode, Links, abs(Seconds - os:system_time(second)) < 600}),
    {ok, #file_info{mtime = Universal}} = file:read_link_info("t/b", [raw, {time, universal}]),
    show(times, [erlang:universaltime_to_posixtime(Universal) =:= Seconds, filelib:last_modified("t/no"),
                 filelib:last_modified("t/b") =:= erlang:universaltime_to_localtime(Universal)]),
    [each(type, fun(Name) -> maybe {ok, #file_info{type = Type}} ?= Read(Name), Type end end,
          ["t/soft", "t/broken", "t/loop" | names()])
     || Read <- [fun file:read_file_info/1, fun file:read_link_info/1]],
    each(is, fun(Name) -> {filelib:is_dir(Name), filelib:is_file(Name), filelib:is_regular(Name)} end, names()),
    each(file_size, fun filelib:file_size/1, ["t/b", "t/no"]),
    show(find_executable, [os:find_executable(Name, "no:t") || Name <- ["b", "a.txt", "x", "no"]]).

searches() ->
    [file:write_file("t/" ++ Name, "") || Name <- [".hidden", "x/y/b.txt", "x/y/z/c.erl", "x/*", "x/a-b"]],
    each(wildcard, fun filelib:wildcard/1,
         ["", "t", "t/", "t/*", "./t/?", "./t/b", ".", "t//x/*", "t/**",
          "t/**/*.{txt,erl}", "t/x/\\*", "t/[a-c]*", "t/x/a[-x]b",
          "t/{a", "t/[a", "t/x/../b", "t/*/..", "t/broken", "t/no", "t/b/.", "t/{,x}b", "t/./b", "t/x/**/"]),
    Part = fun() -> pick(["*", "**", "x", "y", "?", "*.txt", "{x,b*}", "[x-z]", "*b*"]) end,
    Pattern = fun() -> filename:join(lists:uniq([Part() | list(2, Part)])) end,
    calls(wildcard, 100, fun filelib:wildcard/2, fun() -> [Pattern(), "t"] end),
    each(fold_files, fun(IsRecursive) ->
        lists:sort(filelib:fold_files("t", "\\.txt$", IsRecursive, fun(Path, Paths) -> [Path | Paths] end, []))
    end, [true, false]).

environment() ->
    show(putenv, [os:getenv("XO_A"), os:getenv("XO_A", no), os:putenv("XO_A", "é=λ"), os:getenv("XO_A"),
                  lists:member("XO_A=é=λ", os:getenv()), lists:keyfind("XO_A", 1, os:env()), os:unsetenv("XO_A"),
                  os:getenv("XO_A")]),
    each(getenv, fun os:getenv/1, ["", "a=b", <<"a">>, a, [0], [["a"]]]),
    each(putenv, fun({Name, Value}) -> os:putenv(Name, Value) end, [{"a=", "b"}, {"a", [0]}, {"a", b}]),
    show(type, element(1, os:type())),
    show(init, [init:get_argument(absent), init:get_plain_arguments(), init:script_id(),
                lists:keymember(progname, 1, init:get_arguments())]).

known() -> ok.

modules() ->
    Modules = [?MODULE, xo_absent],
    (hd(Modules)):known(),
    each(ensure_loaded, fun code:ensure_loaded/1, [lists, json, 1 | Modules]),
    each(loaded, fun(Module) ->
        {code:is_loaded(Module) =/= false, code:which(Module) =/= non_existing, erlang:module_loaded(Module)}
    end, Modules),
    show(code, [code:ensure_modules_loaded(Modules), code:priv_dir(xo_absent), code:objfile_extension()]).
