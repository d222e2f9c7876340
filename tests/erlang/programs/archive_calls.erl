%% zip and erl_tar, with each other's work and with that of the system's tar.
-module(archive_calls).
-export([main/0]).
-import(check, [call/2, show/2]).

-include_lib("kernel/include/file.hrl").
-include_lib("stdlib/include/zip.hrl").

long_name() -> "tree/" ++ lists:duplicate(120, $n).

make_tree() ->
    ok = filelib:ensure_path("tree/empty"),
    ok = filelib:ensure_path("tree/inner"),
    [ok = file:write_file(Name, Content) || {Name, Content} <- [{"tree/a.txt", binary:copy(<<"again ">>, 200)},
                                                                {"tree/inner/b", <<>>}, {long_name(), <<"long">>}]],
    ok = file:change_mode("tree/a.txt", 8#755).

contents(Directory) ->
    [{Name, Type, Type =:= regular andalso erlang:md5(element(2, file:read_file(Path)))}
     || Name <- lists:sort(filelib:wildcard("**", Directory)), Path <- [filename:join(Directory, Name)],
        {ok, #file_info{type = Type}} <- [file:read_link_info(Path)]].

sorted({ok, Items}) -> lists:sort(Items);
sorted(Other) -> Other.

zips() ->
    {ok, {"m.zip", Bytes}} = zip:create("m.zip", [{"d/a", <<"one">>}, {"b", binary:copy(<<"two">>, 30)}], [memory, {comment, "note"}]),
    show(memory, [zip:unzip(Bytes, [memory]), zip:unzip(Bytes, [memory, {file_list, ["b"]}]), zip:unzip(Bytes, [{cwd, "m"}])]),
    {ok, [Comment | Files]} = zip:list_dir(Bytes),
    show(Comment, [{Name, Size} || #zip_file{name = Name, info = #file_info{size = Size}} <- Files]),
    show(foldl, zip:foldl(fun(Name, _, Get, Rest) -> [{Name, Get()} | Rest] end, [], {"m.zip", Bytes})),
    show(create, zip:create("t.zip", ["tree"])),
    show(extract, {sorted(zip:extract("t.zip", [{cwd, "z"}])), contents("z")}),
    {ok, Handle} = zip:zip_open("t.zip", [memory]),
    show(handle, [zip:zip_get("tree/inner/b", Handle), zip:zip_get("none", Handle), zip:zip_close(Handle)]),
    Damaged = binary:replace(Bytes, <<"one">>, <<"uno">>),
    show(faults, [zip:unzip("absent") | [element(1, zip:unzip(Bad, [memory])) || Bad <- [<<"junk">>, Damaged]]]).

tars() ->
    ok = file:make_symlink("a.txt", "tree/link"),
    show(create, erl_tar:create("t.tgz", ["tree", {"given", <<"bytes">>}], [compressed])),
    show(table, sorted(erl_tar:table("t.tgz", [compressed]))),
    show(extract, {erl_tar:extract("t.tgz", [compressed, {cwd, "t"}]), contents("t")}),
    show(system, {os:cmd("mkdir s && tar -xzf t.tgz -C s"), contents("s")}),
    [begin
         "" = os:cmd("tar --format=" ++ Format ++ " -cf s.tar tree"),
         show(Format, sorted(erl_tar:extract("s.tar", [memory, {files, [long_name(), "tree/inner/b"]}])))
     end || Format <- ["gnu", "pax"]],
    {ok, Open} = erl_tar:open("o.tar", [write]),
    show(add, [erl_tar:add(Open, <<"x">>, "../out", []), erl_tar:add(Open, "absent", []), erl_tar:close(Open)]),
    show(escape, {erl_tar:extract("o.tar", [{cwd, "t"}]), filelib:is_file("out")}),
    {ok, <<Start:600/binary, _/binary>>} = file:read_file("o.tar"),
    show(faults, [erl_tar:extract("absent"), erl_tar:extract({binary, <<1:4096>>}, [memory]),
                  element(1, erl_tar:table({binary, binary:part(Start, 0, 300)}))]).

main() ->
    make_tree(),
    zips(),
    tars().
