%% Digests, derived keys and random numbers, which are the runtime's; ciphers and public keys, which are the host's.
-module(crypto).
-export([bytes_to_integer/1, exor/2, hash/2, hash_final/1, hash_info/1, hash_init/1, hash_update/2, hash_xof/3, mac/3,
         mac/4, macN/4, macN/5, mac_final/1, mac_finalN/2, mac_init/2, mac_init/3, mac_update/2, mod_pow/3,
         pbkdf2_hmac/5, rand_uniform/2, strong_rand_range/1, supports/0, supports/1]).
-export([crypto_one_time/4, crypto_one_time/5, crypto_one_time_aead/6, crypto_one_time_aead/7]).
-export([generate_key/2, generate_key/3, compute_key/4, sign/4, sign/5, verify/5, verify/6, public_encrypt/4,
         private_decrypt/4, ec_curve/1, ec_curves/0]).

-include("public_key.hrl").

-import(xo_crypto_service, [refuse/2]).

-define(DIGEST, xo@internal@digest).
-define(BLAKE2, xo@internal@digest@blake2).
-define(KECCAK, xo@internal@digest@keccak).
-define(RARE, xo@internal@digest@rare).

%% OpenSSL's number for each, its size, and that of its block.
-define(DIGESTS, #{md4 => {257, 16, 64}, md5 => {4, 16, 64}, ripemd160 => {117, 20, 64}, sm3 => {1143, 32, 64},
                   sha => {64, 20, 64}, sha224 => {675, 28, 64}, sha256 => {672, 32, 64}, sha384 => {673, 48, 128},
                   sha512 => {674, 64, 128}, sha512_224 => {1094, 28, 128}, sha512_256 => {1095, 32, 128},
                   sha3_224 => {1096, 28, 144}, sha3_256 => {1097, 32, 136}, sha3_384 => {1098, 48, 104},
                   sha3_512 => {1099, 64, 72}, shake128 => {1100, 0, 168}, shake256 => {1101, 0, 136},
                   blake2b => {1056, 64, 128}, blake2s => {1057, 32, 64}}).

%% Digests

hash(Type, Data) -> hash_final(hash_update(hash_init(Type), Data)).

hash_init(md4) -> ?RARE:md4();
hash_init(md5) -> ?DIGEST:md5();
hash_init(ripemd160) -> ?RARE:ripemd160();
hash_init(sm3) -> ?RARE:sm3();
hash_init(sha) -> ?DIGEST:sha1();
hash_init(sha224) -> ?DIGEST:sha224();
hash_init(sha256) -> ?DIGEST:sha256();
hash_init(sha384) -> ?DIGEST:sha384();
hash_init(sha512) -> ?DIGEST:sha512();
hash_init(sha512_224) -> ?RARE:short_sha512(224);
hash_init(sha512_256) -> ?RARE:short_sha512(256);
hash_init(sha3_224) -> ?KECCAK:sha3(28);
hash_init(sha3_256) -> ?KECCAK:sha3(32);
hash_init(sha3_384) -> ?KECCAK:sha3(48);
hash_init(sha3_512) -> ?KECCAK:sha3(64);
hash_init(shake128) -> ?KECCAK:shake(16, 16);
hash_init(shake256) -> ?KECCAK:shake(32, 32);
hash_init(blake2b) -> ?BLAKE2:blake2b();
hash_init(blake2s) -> ?BLAKE2:blake2s();
hash_init(_) -> refuse(badarg, "unknown digest").

hash_update(State, Data) -> ?DIGEST:add(State, iolist_to_binary(Data)).

hash_final(State) -> ?DIGEST:finish(State).

hash_xof(Type, Data, Bits) when Type =:= shake128 orelse Type =:= shake256, is_integer(Bits), Bits >= 0 ->
    hash_final(hash_update(?KECCAK:shake(if Type =:= shake128 -> 16; true -> 32 end, Bits div 8), Data));
hash_xof(_, _, _) -> refuse(badarg, "this takes shake128 or shake256, and a number of bits").

hash_info(Type) ->
    case ?DIGESTS of
        #{Type := {Number, Size, Block}} -> #{type => Number, size => Size, block_size => Block};
        _ -> error(badarg)
    end.

supports() -> [{Kind, supports(Kind)} || Kind <- [hashs, ciphers, kems, public_keys, macs, curves, rsa_opts]].

supports(hashs) -> maps:keys(?DIGESTS);
supports(ciphers) -> xo_ciphers:names();
supports(kems) -> [];
supports(public_keys) -> [rsa, ecdsa, ecdh, eddsa, eddh];
supports(macs) -> [hmac];
supports(curves) -> ec_curves();
supports(rsa_opts) ->
    [rsa_pkcs1_padding, rsa_pkcs1_pss_padding, rsa_pss_saltlen, rsa_pkcs1_oaep_padding, rsa_oaep_label, rsa_oaep_md,
     rsa_no_padding].

mac(Type, Key, Data) -> mac(Type, undefined, Key, Data).

mac(Type, Digest, Key, Data) -> mac_final(mac_update(mac_init(Type, Digest, Key), Data)).

macN(Type, Key, Data, Size) -> macN(Type, undefined, Key, Data, Size).

macN(Type, Digest, Key, Data, Size) -> binary:part(mac(Type, Digest, Key, Data), 0, Size).

mac_init(Type, Key) -> mac_init(Type, undefined, Key).

mac_init(hmac, Digest, _) when Digest =:= shake128; Digest =:= shake256 -> refuse(error, "HMAC cannot use SHAKE");
mac_init(hmac, Digest, Key) -> ?DIGEST:hmac_hashers(hash_init(Digest), iolist_to_binary(Key));
mac_init(Type, _, _) when Type =:= cmac; Type =:= poly1305 -> refuse(notsup, "xo has only HMAC");
mac_init(_, _, _) -> refuse(badarg, "unknown MAC").

mac_update({Inner, Outer}, Data) -> {hash_update(Inner, Data), Outer}.

mac_final({Inner, Outer}) -> hash_final(hash_update(Outer, hash_final(Inner))).

mac_finalN(State, Size) -> binary:part(mac_final(State), 0, Size).

pbkdf2_hmac(Digest, Password, Salt, Rounds, Size)
  when is_binary(Password), is_binary(Salt), is_integer(Rounds), Rounds > 0, is_integer(Size), Size > 0 ->
    xo@internal@term@keys:stretch(hash_init(Digest), Password, Salt, Rounds, Size);
pbkdf2_hmac(_, _, _, _, _) -> refuse(badarg, "PBKDF2 takes two binaries and two positive integers").

%% Numbers

exor(Left, Right) -> xo@internal@term@keys:exclusive_or(iolist_to_binary(Left), iolist_to_binary(Right)).

bytes_to_integer(Bytes) -> binary:decode_unsigned(Bytes).

unsigned(Number) when is_integer(Number), Number >= 0 -> Number;
unsigned(Bytes) -> bytes_to_integer(Bytes).

mod_pow(Base, Exponent, Modulus) ->
    case power(unsigned(Base), <<<<Bit>> || <<Bit:1>> <= binary:encode_unsigned(unsigned(Exponent))>>,
               unsigned(Modulus), 1) of
        0 -> <<>>;
        Power -> binary:encode_unsigned(Power)
    end.

power(_, <<>>, _, Power) -> Power;
power(Base, <<0, Bits/binary>>, Modulus, Power) -> power(Base, Bits, Modulus, Power * Power rem Modulus);
power(Base, <<1, Bits/binary>>, Modulus, Power) -> power(Base, Bits, Modulus, Power * Power * Base rem Modulus).

rand_uniform(Lowest, Limit) when is_integer(Lowest), is_integer(Limit), Lowest < Limit ->
    Lowest + strong_rand_range(Limit - Lowest);
rand_uniform(_, _) -> error(badarg).

strong_rand_range(Count) when is_integer(Count), Count > 0 ->
    %% Drawing again past the last whole multiple of the count keeps all results equally likely.
    Size = byte_size(binary:encode_unsigned(Count)) + 1,
    Drawn = bytes_to_integer(crypto:strong_rand_bytes(Size)),
    case Drawn - Drawn rem Count + Count =< 1 bsl (Size * 8) of
        true -> Drawn rem Count;
        false -> strong_rand_range(Count)
    end;
strong_rand_range(Count) when is_binary(Count) -> binary:encode_unsigned(strong_rand_range(bytes_to_integer(Count)));
strong_rand_range(_) -> error(badarg).

%% Ciphers

crypto_one_time(Cipher, Key, Data, Options) -> crypto_one_time(Cipher, Key, <<>>, Data, Options).

crypto_one_time(Cipher, Key, Nonce, Data, Options) -> xo_ciphers:run(Cipher, Key, Nonce, Data, Options).

crypto_one_time_aead(Cipher, Key, Nonce, Data, Extra, true) -> xo_ciphers:seal(Cipher, Key, Nonce, Data, Extra, usual).

crypto_one_time_aead(Cipher, Key, Nonce, Data, Extra, Size, true) ->
    xo_ciphers:seal(Cipher, Key, Nonce, Data, Extra, Size);
crypto_one_time_aead(Cipher, Key, Nonce, Data, Extra, Tag, false) ->
    xo_ciphers:open(Cipher, Key, Nonce, Data, Extra, Tag).

%% Public keys

ec_curves() -> xo_keys:curves().

ec_curve(Curve) -> xo_keys:curve_parameters(Curve).

generate_key(Type, Parameters) -> generate_key(Type, Parameters, undefined).

generate_key(rsa, {Bits, Exponent}, undefined) ->
    Numbers = lists:sublist(tuple_to_list(xo_keys:new_rsa(Bits, Exponent)), 3, 8),
    [N, E | Secrets] = lists:map(fun binary:encode_unsigned/1, Numbers),
    {[E, N], [E, N | Secrets]};
generate_key(Type, Curve, Secret) when Type =:= ecdh; Type =:= eddh; Type =:= eddsa ->
    Key = if Secret =:= undefined -> xo_keys:new_on_curve(Curve); true -> xo_keys:private_on_curve(Curve, Secret) end,
    {#'ECPoint'{point = Point}, _} = xo_keys:public(Key),
    {Point, Key#'ECPrivateKey'.privateKey};
generate_key(_, _, _) -> refuse(notsup, "xo does not have this kind of key").

compute_key(Type, Point, Secret, Curve) when Type =:= ecdh; Type =:= eddh ->
    xo_keys:agree(xo_keys:public_on_curve(Curve, Point), xo_keys:private_on_curve(Curve, Secret));
compute_key(_, _, _, _) -> refuse(notsup, "xo does not have this kind of key").

key(rsa, Parts, _) -> xo_keys:rsa_from(Parts);
key(Type, [Bytes, Curve], OnCurve) when Type =:= ecdsa; Type =:= eddsa -> OnCurve(Curve, Bytes);
key(_, _, _) -> refuse(notsup, "xo does not have this kind of key").

sign(Type, Digest, Message, Key) -> sign(Type, Digest, Message, Key, []).

sign(Type, Digest, Message, Key, Options) ->
    xo_keys:sign(Message, Digest, key(Type, Key, fun xo_keys:private_on_curve/2), Options).

verify(Type, Digest, Message, Signature, Key) -> verify(Type, Digest, Message, Signature, Key, []).

verify(Type, Digest, Message, Signature, Key, Options) ->
    xo_keys:verify(Message, Digest, Signature, key(Type, Key, fun xo_keys:public_on_curve/2), Options).

public_encrypt(rsa, Plain, Key, Options) -> xo_keys:encrypt(Plain, xo_keys:rsa_from(Key), Options).

private_decrypt(rsa, Sealed, Key, Options) -> xo_keys:decrypt(Sealed, xo_keys:rsa_from(Key), Options).
