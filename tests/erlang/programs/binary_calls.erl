%% Every function of `binary`.
-module(binary_calls).
-export([main/0]).
-import(check, [calls/4, int/2, pick/1, list/2]).

bytes(Longest) -> iolist_to_binary(list(Longest, fun() -> pick("aaab," ++ [200]) end)).
subject() -> case int(1, 25) of 1 -> pick([a, <<1:3>>, "ab"]); _ -> bytes(12) end.
needle() -> <<(pick("ab,")), (bytes(1))/binary>>.
pattern() -> pick([needle(), needle(), list(3, fun needle/0), bytes(2), binary:compile_pattern([needle(), needle()])]).
part() -> {int(-1, 6), int(-3, 6)}.
options(Choices) -> list(2, fun() -> pick([{scope, part()} | Choices]) end).

searches(Label, Fun, More) ->
    [begin
         Subject = <<(bytes(6))/binary, "aab,", (bytes(6))/binary>>,
         Pattern = pattern(),
         Extra = More(),
         check:call({Label, Subject, Extra}, fun() -> Fun(Subject, Pattern, Extra) end)
     end || _ <- bytes_of(150)].

bytes_of(Count) -> binary:bin_to_list(binary:copy(<<0>>, Count)).

main() ->
    [calls(Name, 30, Fun, fun() -> [subject()] end)
     || {Name, Fun} <- [{first, fun binary:first/1}, {last, fun binary:last/1}, {copy, fun binary:copy/1},
                        {bin_to_list, fun binary:bin_to_list/1}, {list_to_bin, fun binary:list_to_bin/1},
                        {encode_hex, fun binary:encode_hex/1}, {decode_unsigned, fun binary:decode_unsigned/1}]],
    calls(at, 30, fun binary:at/2, fun() -> [subject(), int(-1, 6)] end),
    calls(copy, 30, fun binary:copy/2, fun() -> [subject(), int(-1, 3)] end),
    calls(part, 40, fun binary:part/2, fun() -> [bytes(9), part()] end),
    calls(part, 40, fun binary:part/3, fun() -> [bytes(9), int(-1, 6), int(-3, 6)] end),
    calls(bin_to_list, 40, fun binary:bin_to_list/2, fun() -> [bytes(9), part()] end),
    calls(bin_to_list, 40, fun binary:bin_to_list/3, fun() -> [bytes(9), int(-1, 6), int(-3, 6)] end),
    calls(encode_hex, 20, fun binary:encode_hex/2, fun() -> [subject(), pick([lowercase, uppercase, a])] end),
    calls(decode_hex, 30, fun binary:decode_hex/1, fun() -> [bytes(4)] end),
    calls(encode_unsigned, 30, fun binary:encode_unsigned/1, fun() -> [int(-1, 4) bsl int(0, 90)] end),
    calls(encode_unsigned, 30, fun binary:encode_unsigned/2, fun() -> [int(0, 9) bsl 70, pick([big, little, a])] end),
    calls(decode_unsigned, 30, fun binary:decode_unsigned/2, fun() -> [subject(), pick([big, little])] end),
    calls(join, 30, fun binary:join/2, fun() -> [list(3, fun subject/0), bytes(2)] end),
    calls(prefix, 40, fun binary:longest_common_prefix/1, fun() -> [list(3, fun() -> bytes(5) end)] end),
    calls(suffix, 40, fun binary:longest_common_suffix/1, fun() -> [list(3, fun() -> bytes(5) end)] end),
    [calls(Name, 60, Fun, fun() -> [subject(), needle()] end)
     || {Name, Fun} <- [{match, fun binary:match/2}, {matches, fun binary:matches/2}, {split, fun binary:split/2}]],
    calls(replace, 30, fun binary:replace/3, fun() -> [subject(), needle(), bytes(2)] end),
    searches(match, fun binary:match/3, fun() -> options([]) end),
    searches(matches, fun binary:matches/3, fun() -> options([]) end),
    searches(split, fun binary:split/3, fun() -> options([global, global, trim, trim_all]) end),
    searches(replace, fun(Subject, Pattern, {New, Options}) -> binary:replace(Subject, Pattern, New, Options) end,
             fun() ->
                 {pick([<<"XY">>, fun(Old) -> <<$[, Old/binary, $]>> end]),
                  options([global, global, {insert_replaced, int(0, 2)}, {insert_replaced, [2, 0]}])}
             end),
    Long = <<(binary:copy(<<"ab">>, 10))/binary, "c">>,
    check:show(long, binary:matches(<<"abab", Long/binary, "ab", Long/binary, "aba">>, Long)),
    check:show(referenced, binary:referenced_byte_size(<<"abc">>)).
