%% Between Erlang's names of files and the bytes that the system takes.
-module(xo_path).
-xo_steady(true).
-export([bytes/1, name/1, directories/1, with/2, done/1]).

bytes(Name) when is_binary(Name) -> Name;
bytes(Name) -> << <<Character/utf8>> || Character <- filename:flatten(Name) >>.

%% What is not UTF-8 stays a binary.
name(Bytes) ->
    case xo@internal@text@utf8:is_valid(Bytes) of
        true -> [Character || <<Character/utf8>> <= Bytes];
        false -> Bytes
    end.

%% Of a list such as PATH.
directories(Text) -> [name(Part) || Part <- gleam@string:split(bytes(Text), <<":">>)].

with(Name, Action) ->
    try bytes(Name) of
        Path ->
            case gleam@string:contains(Path, <<0>>) of
                true -> {error, badarg};
                false -> Action(Path)
            end
    catch error:_ -> {error, badarg}
    end.

done({ok, nil}) -> ok;
done(Error) -> Error.
