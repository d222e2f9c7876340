%% The symmetric ciphers of `crypto`.
-module(xo_ciphers).
-export([names/0, run/5, seal/6, open/6]).

-import(xo_crypto_service, [ask/4, refuse/2]).

-define(AES_MODES, ["cbc", "ecb", "ctr", "cfb8", "cfb128", "ofb", "gcm", "ccm"]).

names() ->
    [list_to_atom("aes_" ++ Size ++ Mode) || Mode <- ?AES_MODES, Size <- ["", "128_", "192_", "256_"]]
        ++ [chacha20, chacha20_poly1305, des_ede3_cbc].

%% Gives OpenSSL's name, and the size of a block or `aead`.
method(chacha20, _) -> {"chacha20", 1};
method(chacha20_poly1305, _) -> {"chacha20-poly1305", aead};
method(des_ede3_cbc, _) -> {"des-ede3-cbc", 8};
method(Cipher, Key) ->
    case lists:member(Cipher, names()) andalso string:split(atom_to_list(Cipher), "_", all) of
        ["aes", Mode] -> aes(integer_to_list(iolist_size(Key) * 8), Mode);
        ["aes", Bits, Mode] -> aes(Bits, Mode);
        false -> refuse(notsup, "xo does not have this cipher")
    end.

aes(Bits, Mode) ->
    lists:member(Bits, ["128", "192", "256"]) orelse refuse(badarg, "a key of AES has 16, 24 or 32 bytes"),
    {["aes-", Bits, $-, if Mode =:= "cfb128" -> "cfb"; true -> Mode end],
     if Mode =:= "cbc"; Mode =:= "ecb" -> 16; Mode =:= "gcm"; Mode =:= "ccm" -> aead; true -> 1 end}.

run(Cipher, Key, Nonce, Data, Encrypts) when is_boolean(Encrypts) ->
    run(Cipher, Key, Nonce, Data, [{encrypt, Encrypts}]);
run(Cipher, Key, Nonce, Data, Options) ->
    {Name, Block} = method(Cipher, Key),
    Block =:= aead andalso refuse(badarg, "this cipher needs crypto_one_time_aead"),
    Padding = if Block =:= 1 -> undefined; true -> proplists:get_value(padding, Options) end,
    Run = fun(Direction, Bytes) -> ask(<<"cipher">>, 0, Direction, [{text, Name}, Key, Nonce, <<>>, <<>>, Bytes]) end,
    case proplists:get_value(encrypt, Options, true) of
        true -> Run(1, pad(Padding, Block, iolist_to_binary(Data)));
        false when Padding =:= pkcs_padding -> unpad(Block, Run(0, Data));
        false -> Run(0, pad(if Padding =:= undefined -> undefined; true -> none end, Block, iolist_to_binary(Data)))
    end.

pad(Padding, Block, Bytes) ->
    Odd = byte_size(Bytes) rem Block,
    Missing = Block - Odd,
    case Padding of
        pkcs_padding -> [Bytes, lists:duplicate(Missing, Missing)];
        undefined -> binary:part(Bytes, 0, byte_size(Bytes) - Odd);
        _ when Odd =:= 0 -> Bytes;
        zero -> [Bytes, <<0:Missing/unit:8>>];
        random -> [Bytes, crypto:strong_rand_bytes(Missing)];
        none -> refuse(error, "the last block is not full, and there is no padding")
    end.

%% It looks at the whole last block, wherever the fault is.
unpad(_, <<>>) -> refuse(error, "the padding is wrong");
unpad(Block, Bytes) ->
    Count = binary:last(Bytes),
    Last = lists:enumerate(binary:bin_to_list(Bytes, byte_size(Bytes), -Block)),
    Faults = lists:sum([(Byte bxor Count) band ((Block - Count - Index) bsr 16) || {Index, Byte} <- Last]),
    (Faults =:= 0) and (Count >= 1) and (Count =< Block) orelse refuse(error, "the padding is wrong"),
    binary:part(Bytes, 0, byte_size(Bytes) - Count).

authenticated(Cipher, Key) ->
    case method(Cipher, Key) of
        {Name, aead} -> Name;
        _ -> refuse(badarg, "this cipher does not authenticate")
    end.

seal(Cipher, Key, Nonce, Data, Extra, usual) ->
    Size = case lists:suffix("ccm", atom_to_list(Cipher)) of true -> 12; false -> 16 end,
    seal(Cipher, Key, Nonce, Data, Extra, Size);
seal(Cipher, Key, Nonce, Data, Extra, Size) when is_integer(Size), Size > 0, Size =< 16 ->
    Sealed = ask(<<"cipher">>, Size, 1, [{text, authenticated(Cipher, Key)}, Key, Nonce, Extra, <<>>, Data]),
    split_binary(Sealed, byte_size(Sealed) - Size);
seal(_, _, _, _, _, _) -> refuse(badarg, "a tag has 1 to 16 bytes").

open(Cipher, Key, Nonce, Data, Extra, Tag) ->
    is_integer(iolist_size(Tag), 1, 16) orelse refuse(badarg, "a tag has 1 to 16 bytes"),
    case ask(<<"cipher">>, iolist_size(Tag), 0, [{text, authenticated(Cipher, Key)}, Key, Nonce, Extra, Tag, Data]) of
        forged -> error;
        Plain -> Plain
    end.
