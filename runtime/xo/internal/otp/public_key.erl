%% What clients and servers of TLS need for their options.
-module(public_key).
-export([cacerts_get/0, pem_decode/1, pkix_verify_hostname_match_fun/1]).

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

types(<<"CERTIFICATE">>) -> ['Certificate'];
types(<<"CERTIFICATE REQUEST">>) -> ['CertificationRequest'];
types(<<"X509 CRL">>) -> ['CertificateList'];
types(<<"PRIVATE KEY">>) -> ['PrivateKeyInfo'];
types(<<"RSA PRIVATE KEY">>) -> ['RSAPrivateKey'];
types(<<"EC PRIVATE KEY">>) -> ['ECPrivateKey'];
types(<<"EC PARAMETERS">>) -> ['EcpkParameters'];
types(<<"PUBLIC KEY">>) -> ['SubjectPublicKeyInfo'];
types(<<"RSA PUBLIC KEY">>) -> ['RSAPublicKey'];
types(<<"ENCRYPTED PRIVATE KEY">>) -> error(notsup);
types(_) -> [].

pkix_verify_hostname_match_fun(https) -> fun matches_wildcard/2.

matches_wildcard({dns_id, Name}, {dNSName, "*." ++ Domain}) ->
    case lists:dropwhile(fun(Character) -> Character =/= $. end, Name) of
        [$. | Rest] -> folded(Rest) =:= folded(Domain);
        [] -> false
    end;
matches_wildcard(_, _) -> default.

folded(Name) -> [if Letter >= $A, Letter =< $Z -> Letter + 32; true -> Letter end || Letter <- Name].
