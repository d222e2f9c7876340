%% Unicode's normal forms: of every code point that may have one, and of random texts.
-module(normal_form_calls).
-export([main/0]).

main() ->
    [page(Page) || Page <- lists:seq(0, 16#33) ++ lists:seq(16#A4, 16#AD) ++ [16#D7] ++ lists:seq(16#F9, 16#11F)
                           ++ lists:seq(16#160, 16#16F) ++ lists:seq(16#1BC, 16#1FB) ++ lists:seq(16#2F8, 16#2FA)],
    check:seed(5),
    check:calls(forms, 300, fun forms/1, fun() -> [text()] end),
    check:calls(binaries, 30, fun binaries/1, fun() -> [[unicode:characters_to_binary(text()), [text()]]] end),
    check:calls(equal, 200, fun string:equal/4, fun pair/0),
    [check:call(Bad, fun() -> forms(Bad) end) || Bad <- [atom, [atom], 1]],
    check:show(broken, unicode:characters_to_nfc_binary(<<"e", 16#301/utf8, "ab", 255, "c">>)).

page(Page) ->
    Chars = lists:seq(Page * 256, Page * 256 + 255),
    check:show(Page, [erlang:crc32(Form) || Form <- binaries([[Char, $\n] || Char <- Chars])]).

forms(Text) ->
    [unicode:characters_to_nfc_list(Text), unicode:characters_to_nfd_list(Text),
     unicode:characters_to_nfkc_list(Text), unicode:characters_to_nfkd_list(Text)].

binaries(Text) ->
    [unicode:characters_to_nfc_binary(Text), unicode:characters_to_nfd_binary(Text),
     unicode:characters_to_nfkc_binary(Text), unicode:characters_to_nfkd_binary(Text)].

text() -> lists:append(check:list(4, fun cluster/0)).

cluster() ->
    Bases = "aeAEoOsuåÅÅéệǖſẛαΩᾳйﬁ①ｶか가각",
    case check:int(1, 8) of
        1 -> [16#1100 + check:int(0, 18), 16#1161 + check:int(0, 20) | check:list(1, fun() -> 16#11A8 end)];
        _ -> [check:pick(Bases) | check:list(3, fun mark/0)]
    end.

mark() -> check:pick([16#300, 16#301, 16#302, 16#304, 16#307, 16#308, 16#30A, 16#31B, 16#323, 16#327, 16#345, 16#3099]).

pair() ->
    Text = check:pick(["Åström", "ﬁancé", "Ệ①", "각ǖ"]),
    Other = check:pick(forms(check:pick([Text, string:lowercase(Text)]))),
    [Text, Other, check:pick([true, false]), check:pick([none, nfc, nfd, nfkc, nfkd])].
