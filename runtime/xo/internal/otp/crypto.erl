%% Digests, HMAC, derived keys and random numbers. There are no ciphers or public keys.
-module(crypto).
-export([bytes_to_integer/1, exor/2, hash/2, hash_final/1, hash_info/1, hash_init/1, hash_update/2, mac/3, mac/4,
         macN/4, macN/5, mac_final/1, mac_finalN/2, mac_init/2, mac_init/3, mac_update/2, mod_pow/3, pbkdf2_hmac/5,
         rand_uniform/2, strong_rand_range/1, supports/0, supports/1]).

-define(DIGEST, xo@internal@digest).

hash(Type, Data) -> hash_final(hash_update(hash_init(Type), Data)).

hash_init(md5) -> ?DIGEST:md5();
hash_init(sha) -> ?DIGEST:sha1();
hash_init(sha224) -> ?DIGEST:sha224();
hash_init(sha256) -> ?DIGEST:sha256();
hash_init(sha384) -> ?DIGEST:sha384();
hash_init(sha512) -> ?DIGEST:sha512();
hash_init(Type) when Type =:= md4; Type =:= ripemd160; Type =:= sm3; Type =:= blake2b; Type =:= blake2s;
                     Type =:= sha512_224; Type =:= sha512_256; Type =:= shake128; Type =:= shake256;
                     Type =:= sha3_224; Type =:= sha3_256; Type =:= sha3_384; Type =:= sha3_512 ->
    refuse(notsup, "xo does not have this digest");
hash_init(_) -> refuse(badarg, "unknown digest").

refuse(Kind, Description) -> error({Kind, {"crypto", 0}, Description}).

hash_update(State, Data) -> ?DIGEST:add(State, iolist_to_binary(Data)).

hash_final(State) -> ?DIGEST:finish(State).

%% The types are OpenSSL's numbers.
hash_info(md5) -> #{type => 4, size => 16, block_size => 64};
hash_info(sha) -> #{type => 64, size => 20, block_size => 64};
hash_info(sha224) -> #{type => 675, size => 28, block_size => 64};
hash_info(sha256) -> #{type => 672, size => 32, block_size => 64};
hash_info(sha384) -> #{type => 673, size => 48, block_size => 128};
hash_info(sha512) -> #{type => 674, size => 64, block_size => 128};
hash_info(_) -> error(badarg).

supports() -> [{Kind, supports(Kind)} || Kind <- [hashs, ciphers, kems, public_keys, macs, curves, rsa_opts]].

supports(hashs) -> [sha512, sha384, sha256, sha224, sha, md5];
supports(macs) -> [hmac];
supports(Kind) when Kind =:= ciphers; Kind =:= kems; Kind =:= public_keys; Kind =:= curves; Kind =:= rsa_opts -> [].

mac(Type, Key, Data) -> mac(Type, undefined, Key, Data).

mac(Type, Digest, Key, Data) -> mac_final(mac_update(mac_init(Type, Digest, Key), Data)).

macN(Type, Key, Data, Size) -> macN(Type, undefined, Key, Data, Size).

macN(Type, Digest, Key, Data, Size) -> binary:part(mac(Type, Digest, Key, Data), 0, Size).

mac_init(Type, Key) -> mac_init(Type, undefined, Key).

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
