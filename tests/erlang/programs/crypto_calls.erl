%% The functions of `crypto` that are the runtime's own.
-module(crypto_calls).
-export([main/0]).
-import(check, [call/2, calls/4, int/2, pick/1, list/2]).

digest() -> pick([md5, sha, sha224, sha256, sha384, sha512, other]).
bytes() -> iolist_to_binary(list(pick([3, 200]), fun() -> int($a, $z) end)).
data() -> pick([bytes(), [bytes(), 200, [bytes()]], bytes(), bytes(), <<1:1>>]).
number() -> pick([int(0, 9), int(1, 999) bsl 70 + 1, <<1, 3>>]).

hash_in_steps(Digest, First, Second) ->
    crypto:hash_final(crypto:hash_update(crypto:hash_update(crypto:hash_init(Digest), First), Second)).

mac_state(Digest, Key, Data) -> crypto:mac_update(crypto:mac_update(crypto:mac_init(hmac, Digest, Key), Data), "x").

every_digest() ->
    [begin
         Data = binary:copy(<<Size>>, Size),
         call({Digest, Size}, fun() -> {crypto:hash(Digest, Data), hash_in_steps(Digest, Data, Data)} end),
         call({Digest, Size}, fun() -> {crypto:hash_info(Digest), crypto:mac(hmac, Digest, Data, Data)} end)
     end || Digest <- [md4, ripemd160, sm3, sha512_224, sha512_256, sha3_224, sha3_256, sha3_384, sha3_512, shake128,
                       shake256, blake2b, blake2s],
            Size <- [0, 55, 56, 64, 71, 72, 128, 135, 136, 168, 300]].

main() ->
    every_digest(),
    calls(hash_xof, 12, fun crypto:hash_xof/3, fun() -> [pick([shake128, shake256]), bytes(), 8 * int(1, 400)] end),
    calls(hash, 40, fun crypto:hash/2, fun() -> [digest(), data()] end),
    calls(steps, 30, fun hash_in_steps/3, fun() -> [digest(), data(), data()] end),
    calls(hash_info, 20, fun crypto:hash_info/1, fun() -> [digest()] end),
    calls(mac, 40, fun crypto:mac/4, fun() -> [hmac, digest(), data(), data()] end),
    calls(macN, 30, fun crypto:macN/5, fun() -> [hmac, digest(), bytes(), bytes(), int(0, 30)] end),
    calls(mac_final, 20, fun(Digest, Key, Data) -> crypto:mac_final(mac_state(Digest, Key, Data)) end,
          fun() -> [digest(), data(), data()] end),
    calls(mac_finalN, 20, fun(Digest, Size) -> crypto:mac_finalN(mac_state(Digest, "k", "d"), Size) end,
          fun() -> [digest(), int(0, 30)] end),
    call(without_digest, fun() -> crypto:mac(hmac, "k", "d") end),
    call(without_digest, fun() -> crypto:macN(hmac, "k", "d", 1) end),
    call(without_digest, fun() -> crypto:mac_init(hmac, "k") end),
    calls(pbkdf2_hmac, 30, fun crypto:pbkdf2_hmac/5,
          fun() -> [pick([sha, sha256, sha512]), bytes(), bytes(), int(0, 9), int(0, 80)] end),
    calls(hash_equals, 20, fun crypto:hash_equals/2, fun() -> [<<"ab">>, pick([<<"ab">>, <<"ac">>, <<"a">>])] end),
    calls(exor, 10, fun crypto:exor/2, fun() -> [<<"ab">>, pick([[1, <<255>>], <<"ac">>, <<"a">>])] end),
    calls(bytes_to_integer, 10, fun crypto:bytes_to_integer/1, fun() -> [bytes()] end),
    calls(mod_pow, 60, fun crypto:mod_pow/3, fun() -> [number(), number(), number()] end),
    calls(strong_rand_bytes, 10, fun(Size) -> byte_size(crypto:strong_rand_bytes(Size)) end, fun() -> [int(-1, 9)] end),
    call(rand_uniform, fun() -> lists:usort([crypto:rand_uniform(-2, 2) || _ <- lists:seq(1, 400)]) end),
    call(rand_uniform, fun() -> crypto:rand_uniform(2, 2) end),
    call(strong_rand_range, fun() -> crypto:strong_rand_range(1) end),
    call(supports, fun() -> [lists:member(sha256, crypto:supports(hashs)), is_list(crypto:supports())] end).
