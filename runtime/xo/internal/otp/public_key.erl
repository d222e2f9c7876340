%% Keys and their files, and what clients and servers of TLS need for their options.
-module(public_key).
-export([cacerts_get/0, pkix_verify_hostname_match_fun/1]).
-export([pem_decode/1, pem_encode/1, pem_entry_decode/1, pem_entry_encode/2, der_decode/2, der_encode/2]).
-export([generate_key/1, compute_key/2, sign/3, sign/4, verify/4, verify/5, encrypt_public/2, encrypt_public/3,
         decrypt_private/2, decrypt_private/3]).

-include("public_key.hrl").

-define(LABELS, [{<<"CERTIFICATE">>, 'Certificate'}, {<<"CERTIFICATE REQUEST">>, 'CertificationRequest'},
                 {<<"X509 CRL">>, 'CertificateList'}, {<<"PRIVATE KEY">>, 'PrivateKeyInfo'},
                 {<<"RSA PRIVATE KEY">>, 'RSAPrivateKey'}, {<<"EC PRIVATE KEY">>, 'ECPrivateKey'},
                 {<<"EC PARAMETERS">>, 'EcpkParameters'}, {<<"PUBLIC KEY">>, 'SubjectPublicKeyInfo'},
                 {<<"RSA PUBLIC KEY">>, 'RSAPublicKey'}]).

-define(BUNDLES, ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
                  "/etc/ssl/cert.pem"]).

cacerts_get() ->
    case os:getenv("SSL_CERT_FILE", "") of
        "" -> first_bundle(?BUNDLES);
        Path -> first_bundle([Path])
    end.

first_bundle([]) -> error({failed_load_cacerts, enoent});
first_bundle([Path | Others]) ->
    case file:read_file(Path) of
        {ok, Pem} -> [{cert, Der, undefined} || {'Certificate', Der, _} <- pem_decode(Pem)];
        {error, _} -> first_bundle(Others)
    end.

pem_decode(Pem) -> lists:flatmap(fun entry/1, tl(binary:split(Pem, <<"-----BEGIN ">>, [global]))).

entry(Text) ->
    [Label, Content, _] = binary:split(hd(binary:split(Text, <<"END ", (label(Text))/binary>>)), <<"-----">>, [global]),
    [{Type, base64:decode(Content), not_encrypted} || Type <- types(Label)].

label(Text) -> hd(binary:split(Text, <<"-----">>)).

types(<<"ENCRYPTED PRIVATE KEY">>) -> error(notsup);
types(Label) -> [Type || {Own, Type} <- ?LABELS, Own =:= Label].

pem_encode(Entries) ->
    iolist_to_binary([["-----BEGIN ", Label, "-----\n", lines(base64:encode(Der)), "-----END ", Label, "-----\n\n"]
                      || Entry <- Entries, {Label, Der} <- [labelled(Entry)]]).

labelled({Type, Der, not_encrypted}) -> {element(1, lists:keyfind(Type, 2, ?LABELS)), Der}.

lines(<<Line:64/binary, Rest/binary>>) when Rest =/= <<>> -> [Line, $\n | lines(Rest)];
lines(Last) -> [Last, $\n].

pem_entry_decode({'SubjectPublicKeyInfo', Der, not_encrypted}) -> xo_key_formats:unwrap(Der);
pem_entry_decode({Type, Der, not_encrypted}) -> der_decode(Type, Der).

pem_entry_encode('SubjectPublicKeyInfo', Key) -> {'SubjectPublicKeyInfo', xo_key_formats:wrap(Key), not_encrypted};
pem_entry_encode(Type, Key) -> {Type, der_encode(Type, Key), not_encrypted}.

der_decode(Type, Der) -> xo_key_formats:decode(Type, Der).

der_encode(Type, Value) -> xo_key_formats:encode(Type, Value).

generate_key({rsa, Bits, Exponent}) -> xo_keys:new_rsa(Bits, Exponent);
generate_key({namedCurve, Curve}) -> xo_keys:new_on_curve(Curve).

compute_key(#'ECPoint'{} = Point, #'ECPrivateKey'{parameters = Curve} = Key) -> xo_keys:agree({Point, Curve}, Key).

sign(Message, Digest, Key) -> sign(Message, Digest, Key, []).

sign(Message, Digest, Key, Options) -> xo_keys:sign(Message, Digest, Key, Options).

verify(Message, Digest, Signature, Key) -> verify(Message, Digest, Signature, Key, []).

verify(Message, Digest, Signature, Key, Options) -> xo_keys:verify(Message, Digest, Signature, Key, Options).

encrypt_public(Plain, Key) -> encrypt_public(Plain, Key, []).

encrypt_public(Plain, Key, Options) -> xo_keys:encrypt(Plain, Key, Options).

decrypt_private(Sealed, Key) -> decrypt_private(Sealed, Key, []).

decrypt_private(Sealed, Key, Options) -> xo_keys:decrypt(Sealed, Key, Options).

pkix_verify_hostname_match_fun(https) -> fun matches_wildcard/2.

matches_wildcard({dns_id, Name}, {dNSName, "*." ++ Domain}) ->
    case lists:dropwhile(fun(Character) -> Character =/= $. end, Name) of
        [$. | Rest] -> folded(Rest) =:= folded(Domain);
        [] -> false
    end;
matches_wildcard(_, _) -> default.

folded(Name) -> [if Letter >= $A, Letter =< $Z -> Letter + 32; true -> Letter end || Letter <- Name].
