%% The records of public_key.hrl in DER: PKCS #1 and #8, SEC 1, and RFC 5280 and 8410.
-module(xo_key_formats).
-export([encode/2, decode/2, wrap/1, unwrap/1, has_raw_keys/1]).

-include("public_key.hrl").

has_raw_keys(Curve) -> lists:member(Curve, [?'id-X25519', ?'id-X448', ?'id-Ed25519', ?'id-Ed448']).

encode(Type, Value) -> xo_der:encode(tree(Type, Value)).

tree('RSAPublicKey', #'RSAPublicKey'{modulus = Modulus, publicExponent = Exponent}) -> [Modulus, Exponent];
tree('RSAPrivateKey', #'RSAPrivateKey'{otherPrimeInfos = asn1_NOVALUE} = Key) ->
    [0 | lists:sublist(tuple_to_list(Key), 3, 8)];
tree('ECPrivateKey', #'ECPrivateKey'{privateKey = Secret, parameters = Parameters, publicKey = Point}) ->
    [1, {octets, Secret}] ++ [{tagged, 16#A0, xo_der:encode(Curve)} || {namedCurve, Curve} <- [Parameters]]
        ++ [{tagged, 16#A1, xo_der:encode({bits, Point})} || is_binary(Point)];
tree('EcpkParameters', {namedCurve, Curve}) -> Curve;
tree(Type, {Type, R, S}) when Type =:= 'ECDSA-Sig-Value'; Type =:= 'Dss-Sig-Value' -> [R, S];
tree('SubjectPublicKeyInfo', #'SubjectPublicKeyInfo'{algorithm = Algorithm, subjectPublicKey = Bytes}) ->
    [algorithm_tree(Algorithm), {bits, Bytes}];
tree('PrivateKeyInfo', {Record, _, Algorithm, Bytes, asn1_NOVALUE, asn1_NOVALUE})
  when Record =:= 'PrivateKeyInfo'; Record =:= 'OneAsymmetricKey' ->
    [0, algorithm_tree(Algorithm), {octets, Bytes}];
tree('PrivateKeyInfo', #'RSAPrivateKey'{} = Key) ->
    [0, [?rsaEncryption, 'NULL'], {octets, encode('RSAPrivateKey', Key)}];
tree('PrivateKeyInfo', #'ECPrivateKey'{privateKey = Secret, parameters = {namedCurve, Curve}} = Key) ->
    case has_raw_keys(Curve) of
        true -> [0, [Curve], {octets, xo_der:encode({octets, Secret})}];
        false ->
            Bare = Key#'ECPrivateKey'{parameters = asn1_NOVALUE},
            [0, [?'id-ecPublicKey', Curve], {octets, encode('ECPrivateKey', Bare)}]
    end;
tree(Type, _) -> error({unsupported, Type}).

algorithm_tree({_, Algorithm, asn1_NOVALUE}) -> [Algorithm];
algorithm_tree({_, Algorithm, 'NULL'}) -> [Algorithm, 'NULL'];
algorithm_tree({_, Algorithm, {namedCurve, Curve}}) -> [Algorithm, Curve];
algorithm_tree({_, Algorithm, {asn1_OPENTYPE, Bytes}}) -> [Algorithm, xo_der:decode(Bytes)];
algorithm_tree({_, Algorithm, Bytes}) when is_binary(Bytes) -> [Algorithm, xo_der:decode(Bytes)].

decode(Type, Bytes) -> record(Type, xo_der:decode(Bytes)).

record('RSAPublicKey', [Modulus, Exponent]) when is_integer(Modulus), is_integer(Exponent) ->
    #'RSAPublicKey'{modulus = Modulus, publicExponent = Exponent};
record('RSAPrivateKey', [0 | Numbers]) when length(Numbers) =:= 8 ->
    list_to_tuple(['RSAPrivateKey', 'two-prime' | Numbers ++ [asn1_NOVALUE]]);
record('ECPrivateKey', [1, {octets, Secret} | Rest]) ->
    Optional = fun(Tag, Make) -> hd([Make(Bytes) || {tagged, Own, Bytes} <- Rest, Own =:= Tag] ++ [asn1_NOVALUE]) end,
    #'ECPrivateKey'{version = ecPrivkeyVer1, privateKey = Secret,
                    parameters = Optional(16#A0, fun(Bytes) -> decode('EcpkParameters', Bytes) end),
                    publicKey = Optional(16#A1, fun(Bytes) -> {bits, Point} = xo_der:decode(Bytes), Point end)};
record('EcpkParameters', Curve) when is_integer(element(1, Curve)) -> {namedCurve, Curve};
record(Type, [R, S]) when Type =:= 'ECDSA-Sig-Value'; Type =:= 'Dss-Sig-Value' -> {Type, R, S};
record('SubjectPublicKeyInfo', [Algorithm, {bits, Bytes}]) ->
    #'SubjectPublicKeyInfo'{algorithm = algorithm('AlgorithmIdentifier', Algorithm), subjectPublicKey = Bytes};
record('PrivateKeyInfo', [_, [?rsaEncryption | _], {octets, Bytes} | _]) -> decode('RSAPrivateKey', Bytes);
record('PrivateKeyInfo', [_, [?'id-ecPublicKey', Curve], {octets, Bytes} | _]) ->
    (decode('ECPrivateKey', Bytes))#'ECPrivateKey'{parameters = record('EcpkParameters', Curve)};
record('PrivateKeyInfo', [_, [Curve], {octets, Bytes} | _]) when Curve =:= ?'id-Ed25519'; Curve =:= ?'id-Ed448' ->
    {octets, Secret} = xo_der:decode(Bytes),
    #'ECPrivateKey'{version = 1, privateKey = Secret, parameters = {namedCurve, Curve}};
record('PrivateKeyInfo', [_, Algorithm, {octets, Bytes} | _]) ->
    #'PrivateKeyInfo'{version = v1, privateKeyAlgorithm = algorithm('PrivateKeyAlgorithmIdentifier', Algorithm),
                      privateKey = Bytes};
record(Type, _) -> error({unsupported, Type}).

algorithm(Record, [Algorithm]) -> {Record, Algorithm, asn1_NOVALUE};
algorithm(Record, [Algorithm, 'NULL']) -> {Record, Algorithm, 'NULL'};
algorithm(Record, [?'id-ecPublicKey', Curve]) -> {Record, ?'id-ecPublicKey', record('EcpkParameters', Curve)};
algorithm(Record, [Algorithm, Other]) -> {Record, Algorithm, {asn1_OPENTYPE, xo_der:encode(Other)}}.

%% Between a public key and its SubjectPublicKeyInfo.

wrap(#'RSAPublicKey'{} = Key) -> wrap(?rsaEncryption, 'NULL', encode('RSAPublicKey', Key));
wrap({#'ECPoint'{point = Point}, {namedCurve, Curve}}) ->
    case has_raw_keys(Curve) of
        true -> wrap(Curve, asn1_NOVALUE, Point);
        false -> wrap(?'id-ecPublicKey', {namedCurve, Curve}, Point)
    end;
wrap(#'SubjectPublicKeyInfo'{} = Info) -> encode('SubjectPublicKeyInfo', Info).

wrap(Algorithm, Parameters, Bytes) ->
    wrap(#'SubjectPublicKeyInfo'{algorithm = {'AlgorithmIdentifier', Algorithm, Parameters}, subjectPublicKey = Bytes}).

unwrap(Der) ->
    case decode('SubjectPublicKeyInfo', Der) of
        {_, {_, ?rsaEncryption, _}, Bytes} -> decode('RSAPublicKey', Bytes);
        {_, {_, ?'id-ecPublicKey', Curve}, Point} -> {#'ECPoint'{point = Point}, Curve};
        {_, {_, Curve, _}, Point} ->
            has_raw_keys(Curve) orelse error({unsupported, Curve}),
            {#'ECPoint'{point = Point}, {namedCurve, Curve}}
    end.
