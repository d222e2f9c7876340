%% What `crypto` and `public_key` do with keys, which here are the records of public_key.hrl.
-module(xo_keys).
-export([curves/0, curve/1, curve_parameters/1, new_rsa/2, new_on_curve/1, private_on_curve/2, public_on_curve/2,
         rsa_from/1, public/1, sign/4, verify/5, agree/2, encrypt/3, decrypt/3]).

-include("public_key.hrl").

-import(xo_crypto_service, [ask/4, refuse/2]).

%% OTP's name, the identifier, OpenSSL's name, and the size of a private key.
-define(CURVES, [{secp224r1, ?secp224r1, "secp224r1", 28}, {secp256r1, ?secp256r1, "prime256v1", 32},
                 {prime256v1, ?secp256r1, "prime256v1", 32}, {secp384r1, ?secp384r1, "secp384r1", 48},
                 {secp521r1, ?secp521r1, "secp521r1", 66}, {secp256k1, ?secp256k1, "secp256k1", 32},
                 {x25519, ?'id-X25519', raw, 32}, {x448, ?'id-X448', raw, 56}, {ed25519, ?'id-Ed25519', raw, 32},
                 {ed448, ?'id-Ed448', raw, 57}]).

curves() -> [Name || {Name, _, _, _} <- ?CURVES].

facts(Curve) ->
    case lists:keyfind(Curve, if is_atom(Curve) -> 1; true -> 2 end, ?CURVES) of
        false -> refuse(notsup, "xo does not have this curve");
        Facts -> Facts
    end.

%% Takes a name or an identifier.
curve(Curve) -> {namedCurve, element(2, facts(Curve))}.

curve_parameters(Curve) ->
    [_, [_, [_, [_, Prime], [{octets, A}, {octets, B} | Seed], {octets, Base}, Order, Cofactor]] | _] =
        xo_der:decode(ask(<<"generate">>, 0, 1, [{text, element(3, facts(Curve))}])),
    Short = fun(Number) -> binary:encode_unsigned(unsigned(Number)) end,
    {{prime_field, Short(Prime)}, {Short(A), Short(B), hd([Bytes || {bits, Bytes} <- Seed] ++ [none])}, Base,
     Short(Order), Short(Cofactor)}.

unsigned(Number) when is_integer(Number) -> Number;
unsigned(Bytes) -> binary:decode_unsigned(Bytes).

%% Making keys

new_rsa(Bits, Exponent) ->
    xo_key_formats:decode('PrivateKeyInfo', ask(<<"generate">>, unsigned(Exponent), Bits, [{text, ""}])).

new_on_curve(Curve) ->
    case facts(Curve) of
        {_, _, raw, Size} ->
            Key = private_on_curve(Curve, crypto:strong_rand_bytes(Size)),
            {#'ECPoint'{point = Point}, _} = public(Key),
            Key#'ECPrivateKey'{publicKey = Point};
        {_, _, Name, _} -> xo_key_formats:decode('PrivateKeyInfo', ask(<<"generate">>, 0, 0, [{text, Name}]))
    end.

private_on_curve(Curve, Secret) ->
    Bytes = case facts(Curve) of
        {_, _, raw, _} -> Secret;
        {_, _, _, Size} ->
            is_integer(unsigned(Secret), 1, 1 bsl (Size * 8) - 1)
                orelse refuse(badarg, "the key does not suit the curve"),
            <<(unsigned(Secret)):Size/unit:8>>
    end,
    #'ECPrivateKey'{version = ecPrivkeyVer1, privateKey = Bytes, parameters = curve(Curve)}.

public_on_curve(Curve, Point) -> {#'ECPoint'{point = Point}, curve(Curve)}.

%% From the list that `crypto` has for a key.
rsa_from(Parts) ->
    case lists:map(fun unsigned/1, Parts) of
        [E, N] -> #'RSAPublicKey'{modulus = N, publicExponent = E};
        [E, N, D] ->
            P = factor(N, D * E - 1, 2),
            Q = N div P,
            rsa_from([E, N, D, P, Q, D rem (P - 1), D rem (Q - 1), power(Q, P - 2, P)]);
        [E, N | Rest] -> list_to_tuple(['RSAPrivateKey', 'two-prime', N, E | Rest ++ [asn1_NOVALUE]])
    end.

power(Base, Exponent, Modulus) -> unsigned(crypto:mod_pow(Base, Exponent, Modulus)).

%% Any base to that power is 1, so halving the power comes to a square root of 1. Half of all bases give one that
%% shares a factor with the modulus.
factor(_, _, 200) -> refuse(badarg, "these numbers are no key of RSA");
factor(Modulus, Power, Base) ->
    case root(Modulus, Power, Base) of
        Root when Root =:= 1; Root =:= Modulus - 1 -> factor(Modulus, Power, Base + 1);
        Root -> case divisor(Root - 1, Modulus) of 1 -> factor(Modulus, Power, Base + 1); Prime -> Prime end
    end.

root(_, Power, _) when Power =< 0; Power rem 2 =:= 1 -> 1;
root(Modulus, Power, Base) ->
    case power(Base, Power div 2, Modulus) of
        1 -> root(Modulus, Power div 2, Base);
        Root -> Root
    end.

divisor(Number, 0) -> abs(Number);
divisor(Larger, Smaller) -> divisor(Smaller, Larger rem Smaller).

public(Key) -> xo_key_formats:unwrap(ask(<<"public_key">>, 0, 0, [private_der(Key)])).

private_der(#'RSAPrivateKey'{prime1 = Prime} = Key) when not is_integer(Prime) ->
    private_der(rsa_from([Key#'RSAPrivateKey'.publicExponent, Key#'RSAPrivateKey'.modulus,
                          Key#'RSAPrivateKey'.privateExponent]));
private_der(#'ECPrivateKey'{parameters = {namedCurve, Curve}} = Key) ->
    xo_key_formats:encode('PrivateKeyInfo', Key#'ECPrivateKey'{parameters = curve(Curve)});
private_der({ed_pri, Curve, _, Secret}) -> private_der(private_on_curve(Curve, Secret));
private_der(Key) -> xo_key_formats:encode('PrivateKeyInfo', Key).

public_der({#'ECPoint'{point = Point}, {namedCurve, Curve}}) -> xo_key_formats:wrap(public_on_curve(Curve, Point));
public_der({ed_pub, Curve, Point}) -> xo_key_formats:wrap(public_on_curve(Curve, Point));
public_der(#'RSAPublicKey'{} = Key) -> xo_key_formats:wrap(Key);
public_der(Private) -> public_der(public(Private)).

%% Using them

sign(Message, Digest, Key, Options) -> signature(<<"sign">>, Digest, private_der(Key), Options, [Message]).

verify(Message, Digest, Signature, Key, Options) ->
    signature(<<"verify">>, Digest, public_der(Key), Options, [Message, Signature]) =/= forged.

signature(_, _, _, _, [{digest, _} | _]) -> refuse(notsup, "xo signs messages, and not digests");
signature(Operation, Digest, Der, Options, Inputs) ->
    [Algorithm | _] = hd([Item || Item <- xo_der:decode(Der), is_list(Item)]),
    Name = case xo_key_formats:has_raw_keys(Algorithm) of true -> ""; false -> digest_name(Digest, Options) end,
    Padding = case proplists:get_value(rsa_padding, Options, rsa_pkcs1_padding) of
        rsa_pkcs1_padding -> 1;
        rsa_pkcs1_pss_padding -> 6;
        _ -> refuse(notsup, "xo does not have this padding")
    end,
    ask(Operation, Padding, proplists:get_value(rsa_pss_saltlen, Options, -2), [{text, Name}, Der | Inputs]).

digest_name(Digest, Options) ->
    proplists:get_value(rsa_mgf1_md, Options, Digest) =:= Digest
        orelse refuse(notsup, "the mask needs the same digest"),
    crypto:hash_info(Digest),
    [if Letter =:= $_ -> $-; true -> Letter end || Letter <- atom_to_list(Digest)] ++ [$1 || Digest =:= sha].

agree(Public, Private) -> ask(<<"derive">>, 0, 0, [private_der(Private), public_der(Public)]).

encrypt(Plain, Key, Options) -> rsa(1, public_der(Key), Plain, Options).

decrypt(Sealed, Key, Options) -> rsa(0, private_der(Key), Sealed, Options).

rsa(Direction, Der, Data, Padding) when is_atom(Padding) -> rsa(Direction, Der, Data, [{rsa_padding, Padding}]);
rsa(Direction, Der, Data, Options) ->
    Older = proplists:get_value(rsa_pad, Options, rsa_pkcs1_padding),
    Padding = case proplists:get_value(rsa_padding, Options, Older) of
        rsa_pkcs1_padding -> 1;
        rsa_no_padding -> 3;
        rsa_pkcs1_oaep_padding -> 4;
        _ -> refuse(notsup, "xo does not have this padding")
    end,
    Digest = digest_name(proplists:get_value(rsa_oaep_md, Options, sha), Options),
    ask(<<"rsa">>, Padding, Direction, [{text, Digest}, Der, proplists:get_value(rsa_oaep_label, Options, <<>>), Data]).
