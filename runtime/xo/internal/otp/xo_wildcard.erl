%% The search of filelib:wildcard/2.
-module(xo_wildcard).
-export([find/2]).

find(Pattern, Directory) ->
    {Start, Parts} = case filename:split(Pattern) of
        ["/" | Rest] -> {"/", Rest};
        [".", Next | Rest] -> {"", [Next | Rest]};
        All -> {"", All}
    end,
    lists:usort([Path || Path <- search([read_part(Part) || Part <- Parts], Start, Directory), Path =/= ""]).

%% Patterns

read_part("**") -> any_depth;
read_part(Part) ->
    Items = read(Part),
    case lists:all(fun is_integer/1, Items) of
        true -> {name, Items};
        false -> {pattern, Items}
    end.

read([]) -> [];
read([$\\, Character | Rest]) -> [Character | read(Rest)];
read("**" ++ Rest) -> read([$* | Rest]);
read([$* | Rest]) -> [any_run | read(Rest)];
read([$? | Rest]) -> [any_one | read(Rest)];
read([$[, First | Rest]) ->
    case lists:splitwith(fun(Character) -> Character =/= $] end, Rest) of
        {Members, [$] | After]} -> [{one_of, ranges([First | Members])} | read(After)];
        _ -> [$[ | read([First | Rest])]
    end;
read([${ | Rest]) -> read_choices(Rest, [], []);
read([Character | Rest]) -> [Character | read(Rest)].

ranges([$\\, Character | Rest]) -> [{Character, Character} | ranges(Rest)];
ranges([Lowest, $-, Highest | Rest]) when Lowest =< Highest -> [{Lowest, Highest} | ranges(Rest)];
ranges([Character | Rest]) -> [{Character, Character} | ranges(Rest)];
ranges([]) -> [].

read_choices([$\\, Character | Rest], Seen, Choices) -> read_choices(Rest, [Character, $\\ | Seen], Choices);
read_choices([$, | Rest], Seen, Choices) -> read_choices(Rest, [], [read(lists:reverse(Seen)) | Choices]);
read_choices([$} | Rest], Seen, Choices) -> [{choices, [read(lists:reverse(Seen)) | Choices]} | read(Rest)];
read_choices([Character | Rest], Seen, Choices) -> read_choices(Rest, [Character | Seen], Choices);
read_choices([], _, _) -> error({badpattern, missing_delimiter}).

matches([], []) -> true;
matches([Character | Items], [Character | Name]) -> matches(Items, Name);
matches([any_one | Items], [_ | Name]) -> matches(Items, Name);
matches([any_run | Items] = All, Name) -> matches(Items, Name) orelse (Name =/= [] andalso matches(All, tl(Name)));
matches([{one_of, Ranges} | Items], [Character | Name]) ->
    lists:any(fun({Lowest, Highest}) -> is_integer(Character, Lowest, Highest) end, Ranges)
        andalso matches(Items, Name);
matches([{choices, Choices} | Items], Name) -> lists:any(fun(Choice) -> matches(Choice ++ Items, Name) end, Choices);
matches(_, _) -> false.

%% Searching. A path is as the result shows it, which is from the directory.

search([], Path, _) -> [Path];
search([{name, Name} | Parts], Path, Directory) ->
    Next = below(Path, Name),
    case Parts =/= [] orelse file:read_link_info(filename:join(Directory, Next)) of
        {error, _} -> [];
        _ -> search(Parts, Next, Directory)
    end;
search([{pattern, Items} | Parts], Path, Directory) ->
    [Found || Name <- names(Path, Directory), matches(Items, Name),
              Found <- search(Parts, below(Path, Name), Directory)];
search([any_depth], Path, Directory) -> descendants(Path, Directory);
search([any_depth | Parts], Path, Directory) ->
    [Found || Start <- [Path | descendants(Path, Directory)], Found <- search(Parts, Start, Directory)].

descendants(Path, Directory) ->
    [Found || Name <- names(Path, Directory), Child <- [below(Path, Name)],
              Found <- [Child | descendants(Child, Directory)]].

names(Path, Directory) ->
    case file:list_dir(filename:join(Directory, Path)) of
        {ok, Names} -> Names;
        {error, _} -> []
    end.

below("", Name) -> Name;
below(Path, Name) -> filename:join(Path, Name).
