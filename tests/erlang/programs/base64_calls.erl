-module(base64_calls).
-export([main/0]).

main() ->
    [check:calls(encode, 30, Fun, fun() -> [data()] end)
     || Fun <- [fun base64:encode/1, fun base64:encode_to_string/1]],
    [check:calls(encode, 60, Fun, fun() -> [data(), options()] end)
     || Fun <- [fun base64:encode/2, fun base64:encode_to_string/2]],
    [check:calls(Name, 200, Fun, fun() -> [encoded()] end)
     || {Name, Fun} <- [{decode, fun base64:decode/1}, {decode, fun base64:decode_to_string/1},
                        {mime, fun base64:mime_decode/1}, {mime, fun base64:mime_decode_to_string/1}]],
    [check:calls(Name, 400, Fun, fun() -> [encoded(), options()] end)
     || {Name, Fun} <- [{decode, fun base64:decode/2}, {decode, fun base64:decode_to_string/2},
                        {mime, fun base64:mime_decode/2}, {mime, fun base64:mime_decode_to_string/2}]],
    [check:call({bad, Data}, fun() -> base64:encode(Data) end) || Data <- [a, <<1:3>>]],
    check:call(options, fun() -> base64:encode(<<1>>, []) end),
    check:show(padding, try base64:decode("AQ") catch error:Reason -> Reason end).

data() -> list_or_binary(check:list(9, fun() -> check:int(0, 255) end)).

options() -> check:pick([#{}, #{mode => urlsafe}, #{padding => false}, #{mode => urlsafe, padding => false},
                         #{mode => standard, padding => true}]).

encoded() ->
    Clean = base64:encode_to_string(data(), options()),
    list_or_binary(lists:flatmap(fun spoil/1, Clean) ++ check:pick(["", "", "", "\r\n", "=", "A"])).

spoil(Character) ->
    case check:int(1, 25) of
        1 -> [check:pick(" \t\n=!+/-_\377"), Character];
        2 -> [Character, $\s];
        _ -> [Character]
    end.

list_or_binary(Bytes) -> check:pick([Bytes, iolist_to_binary(Bytes)]).
