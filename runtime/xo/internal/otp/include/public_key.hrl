%% The records of keys, and the identifiers that go with them.
-ifndef(PUBLIC_KEY_HRL_).
-define(PUBLIC_KEY_HRL_, 1).

-record('RSAPublicKey', {modulus, publicExponent}).
-record('RSAPrivateKey', {version, modulus, publicExponent, privateExponent, prime1, prime2, exponent1, exponent2,
                          coefficient, otherPrimeInfos = asn1_NOVALUE}).
-record('ECPoint', {point}).
-record('ECPrivateKey', {version, privateKey, parameters = asn1_NOVALUE, publicKey = asn1_NOVALUE,
                         attributes = asn1_NOVALUE}).
-record('ECDSA-Sig-Value', {r, s}).
-record('AlgorithmIdentifier', {algorithm, parameters = asn1_NOVALUE}).
-record('SubjectPublicKeyInfo', {algorithm, subjectPublicKey}).
-record('PrivateKeyInfo', {version, privateKeyAlgorithm, privateKey, attributes = asn1_NOVALUE,
                           publicKey = asn1_NOVALUE}).
-record('PrivateKeyInfo_privateKeyAlgorithm', {algorithm, parameters = asn1_NOVALUE}).
-record('OneAsymmetricKey', {version, privateKeyAlgorithm, privateKey, attributes = asn1_NOVALUE,
                             publicKey = asn1_NOVALUE}).

-define(rsaEncryption, {1, 2, 840, 113549, 1, 1, 1}).
-define('id-ecPublicKey', {1, 2, 840, 10045, 2, 1}).
-define('id-X25519', {1, 3, 101, 110}).
-define('id-X448', {1, 3, 101, 111}).
-define('id-Ed25519', {1, 3, 101, 112}).
-define('id-Ed448', {1, 3, 101, 113}).
-define(secp224r1, {1, 3, 132, 0, 33}).
-define(secp256r1, {1, 2, 840, 10045, 3, 1, 7}).
-define(secp384r1, {1, 3, 132, 0, 34}).
-define(secp521r1, {1, 3, 132, 0, 35}).
-define(secp256k1, {1, 3, 132, 0, 10}).

-endif.
