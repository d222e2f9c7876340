%% The ciphers of `crypto`.
-module(cipher_calls).
-export([main/0]).
-import(check, [call/2, int/2]).

bytes(Count) -> << <<(int(0, 255))>> || _ <- lists:seq(1, Count) >>.

plain(Cipher, KeySize, NonceSize) ->
    {Key, Nonce} = {bytes(KeySize), bytes(NonceSize)},
    [call({Cipher, Size, Padding}, fun() ->
         Sealed = crypto:crypto_one_time(Cipher, Key, Nonce, [bytes(Size)], [{encrypt, true} | Padding]),
         {Sealed, crypto:crypto_one_time(Cipher, Key, Nonce, Sealed, [{encrypt, false} | Padding])}
     end) || Size <- [0, 16, 37], Padding <- [[], [{padding, pkcs_padding}], [{padding, none}], [{padding, zero}]]].

authenticated(Cipher, KeySize, Size, Extra) ->
    {Key, Nonce, Data} = {bytes(KeySize), bytes(12), bytes(Size)},
    Open = fun(Sealed, Tag) -> crypto:crypto_one_time_aead(Cipher, Key, Nonce, Sealed, Extra, Tag, false) end,
    call({Cipher, Size}, fun() ->
        {Sealed, Tag} = crypto:crypto_one_time_aead(Cipher, Key, Nonce, Data, Extra, true),
        [Sealed, Tag, Open(Sealed, Tag), Open(Sealed, bytes(byte_size(Tag))), Open([Sealed, 0], Tag),
         crypto:crypto_one_time_aead(Cipher, Key, Nonce, Data, Extra, 16, true)]
    end).

main() ->
    [plain(Cipher, Key, Nonce)
     || {Cipher, Key, Nonce} <- [{aes_128_cbc, 16, 16}, {aes_cbc, 24, 16}, {aes_256_ctr, 32, 16}, {aes_256_ecb, 32, 0},
                                 {aes_128_cfb8, 16, 16}, {aes_cfb128, 32, 16}, {aes_192_ofb, 24, 16},
                                 {chacha20, 32, 16}, {des_ede3_cbc, 24, 8}, {aes_128_cbc, 17, 16},
                                 {aes_128_cbc, 16, 15}, {other, 16, 16}]],
    [authenticated(Cipher, Key, Size, Extra)
     || {Cipher, Key} <- [{aes_128_gcm, 16}, {aes_gcm, 32}, {aes_256_ccm, 32}, {chacha20_poly1305, 32}, {aes_256_gcm, 16}],
        {Size, Extra} <- [{0, <<"head">>}, {33, <<>>}, {5, ["he", <<"ad">>]}]],
    call(ecb, fun() -> crypto:crypto_one_time(aes_128_ecb, <<1:128>>, <<2:128>>, true) end),
    call(bad_padding, fun() ->
        crypto:crypto_one_time(aes_128_cbc, <<1:128>>, <<2:128>>, <<3:128>>, [{encrypt, false}, {padding, pkcs_padding}])
    end),
    call(long, fun() ->
        erlang:md5(crypto:crypto_one_time(aes_128_ctr, <<1:128>>, <<2:128>>, binary:copy(<<"long">>, 50000), true))
    end).
