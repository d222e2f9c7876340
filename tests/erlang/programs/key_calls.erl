%% Public keys, through `crypto` and `public_key`. What is random shows only by whether it fits.
-module(key_calls).
-export([main/0]).
-import(check, [call/2]).

-include_lib("public_key/include/public_key.hrl").

rsa_key() ->
    P = list_to_integer("D8AF7F35BBDC7E7CE26C0668E51AC99EDFFEBA9740B73674E3334B4F047DB307"
                        "83AB3AEFC29B87768C6B2472735A44FE7074514B4CCEC33E870BC8DE67052813", 16),
    Q = list_to_integer("C1D0192F11FBE1E4E7E7C0BC1890DA66B0D4AB5800144D60516072AEB94D52C6"
                        "9C492D889C8F15B2AD72E3B055B3B778A711FB107F1B4D8BBD60436EB97E44BF", 16),
    D = inverse(65537, (P - 1) * (Q - 1)),
    #'RSAPrivateKey'{version = 'two-prime', modulus = P * Q, publicExponent = 65537, privateExponent = D, prime1 = P,
                     prime2 = Q, exponent1 = D rem (P - 1), exponent2 = D rem (Q - 1), coefficient = inverse(Q, P)}.

inverse(1, _) -> 1;
inverse(Number, Modulus) -> (1 + Modulus * (Number - inverse(Modulus rem Number, Number))) div Number.

stored(Type, Key) ->
    Pem = public_key:pem_encode([public_key:pem_entry_encode(Type, Key)]),
    {Pem, [public_key:pem_entry_decode(Entry) || Entry <- public_key:pem_decode(Pem)]}.

fits(Digest, Private, Public, Options) ->
    Signature = public_key:sign(<<"text">>, Digest, Private, Options),
    [public_key:verify(Text, Digest, Each, Public, Options)
     || {Text, Each} <- [{<<"text">>, Signature}, {<<"other">>, Signature}, {<<"text">>, <<1, 2>>}]].

rsa() ->
    #'RSAPrivateKey'{modulus = N, privateExponent = D} = Private = rsa_key(),
    Public = #'RSAPublicKey'{modulus = N, publicExponent = 65537},
    [call(Type, fun() -> stored(Type, Key) end)
     || {Type, Key} <- [{'RSAPrivateKey', Private}, {'PrivateKeyInfo', Private}, {'RSAPublicKey', Public},
                        {'SubjectPublicKeyInfo', Public}]],
    [call(Digest, fun() -> {public_key:sign(<<"text">>, Digest, Private), crypto:sign(rsa, Digest, "text", [65537, N, D])} end)
     || Digest <- [sha, sha256, sha3_256]],
    [call(Options, fun() -> fits(sha256, Private, Public, Options) end)
     || Options <- [[], [{rsa_padding, rsa_pkcs1_pss_padding}], [{rsa_padding, rsa_pkcs1_pss_padding}, {rsa_pss_saltlen, -1}]]],
    [call(Options, fun() -> public_key:decrypt_private(public_key:encrypt_public(<<"text">>, Public, Options), Private, Options) end)
     || Options <- [[], [{rsa_padding, rsa_pkcs1_oaep_padding}],
                    [{rsa_padding, rsa_pkcs1_oaep_padding}, {rsa_oaep_md, sha256}, {rsa_oaep_label, <<"label">>}]]],
    call(new_rsa, fun() ->
        {Open, Secret} = crypto:generate_key(rsa, {1024, 65537}),
        {hd(Open), length(Secret), crypto:verify(rsa, sha256, "text", crypto:sign(rsa, sha256, "text", Secret), Open)}
    end).

weierstrass(Curve, Identifier) ->
    {Point, Secret} = crypto:generate_key(ecdh, Curve, 12345678901234567890),
    Private = #'ECPrivateKey'{version = ecPrivkeyVer1, privateKey = Secret, parameters = {namedCurve, Identifier},
                              publicKey = Point},
    Public = {#'ECPoint'{point = Point}, {namedCurve, Identifier}},
    call(Curve, fun() -> [stored('ECPrivateKey', Private), stored('PrivateKeyInfo', Private)] end),
    call(Curve, fun() -> {stored('SubjectPublicKeyInfo', Public), fits(sha384, Private, Public, [])} end),
    call(Curve, fun() -> crypto:compute_key(ecdh, Point, 77, Curve) end),
    call(Curve, fun() -> crypto:compute_key(ecdh, <<4, 1, 2>>, 77, Curve) end),
    call(Curve, fun() -> crypto:ec_curve(Curve) end),
    call(Curve, fun() ->
        #'ECPrivateKey'{publicKey = Theirs} = New = public_key:generate_key({namedCurve, Curve}),
        public_key:compute_key(#'ECPoint'{point = Point}, New) =:= crypto:compute_key(ecdh, Theirs, Secret, Curve)
    end).

edwards(Curve, Identifier, Size) ->
    {Point, Secret} = crypto:generate_key(eddsa, Curve, <<7:Size/unit:8>>),
    Private = #'ECPrivateKey'{version = 1, privateKey = Secret, parameters = {namedCurve, Identifier}},
    Public = {#'ECPoint'{point = Point}, {namedCurve, Identifier}},
    call(Curve, fun() -> [stored('PrivateKeyInfo', Private), stored('SubjectPublicKeyInfo', Public)] end),
    call(Curve, fun() -> {crypto:sign(eddsa, none, <<>>, [Secret, Curve]), fits(none, Private, Public, [])} end),
    call(Curve, fun() -> crypto:sign(eddsa, none, "text", [<<1>>, Curve]) end).

montgomery(Curve, Size) ->
    {Point, Secret} = crypto:generate_key(ecdh, Curve, <<7:Size/unit:8>>),
    {Theirs, Other} = crypto:generate_key(ecdh, Curve),
    call(Curve, fun() ->
        {Point, crypto:compute_key(ecdh, Point, Other, Curve) =:= crypto:compute_key(ecdh, Theirs, Secret, Curve)}
    end).

main() ->
    rsa(),
    weierstrass(secp256r1, ?secp256r1),
    weierstrass(secp521r1, ?secp521r1),
    weierstrass(secp256k1, ?secp256k1),
    edwards(ed25519, ?'id-Ed25519', 32),
    edwards(ed448, ?'id-Ed448', 57),
    montgomery(x25519, 32),
    montgomery(x448, 56),
    call(signature, fun() -> public_key:der_decode('ECDSA-Sig-Value', public_key:der_encode('ECDSA-Sig-Value', {'ECDSA-Sig-Value', 128, 1})) end),
    call(wrapped, fun() ->
        Algorithm = #'AlgorithmIdentifier'{algorithm = ?'id-X25519'},
        Key = #'OneAsymmetricKey'{version = 0, privateKeyAlgorithm = Algorithm, privateKey = <<4, 32, 1:256>>},
        public_key:der_decode('PrivateKeyInfo', public_key:der_encode('PrivateKeyInfo', Key))
    end),
    call(damaged, fun() -> public_key:der_decode('RSAPublicKey', <<48, 9, 2>>) end).
