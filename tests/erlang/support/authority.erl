%% Makes certificates in the working directory: NAME.pem and NAME.key.
-module(authority).
-export([make/0, identity/1]).

-define(KEY, " -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc").

make() ->
    [request(Name, " -addext basicConstraints=critical,CA:true") || Name <- ["ca", "other_ca"]],
    issue("good", "ca", "DNS:localhost,IP:127.0.0.1", ""),
    issue("named", "ca", "DNS:named.test,DNS:*.wild.test", ""),
    issue("stranger", "other_ca", "DNS:localhost,IP:127.0.0.1", ""),
    issue("expired", "ca", "DNS:localhost,IP:127.0.0.1", " -not_before 20200101000000Z -not_after 20200102000000Z").

identity(Name) -> [{certfile, Name ++ ".pem"}, {keyfile, Name ++ ".key"}].

issue(Name, Issuer, Names, Dates) ->
    request(Name, [" -CA ", Issuer, ".pem -CAkey ", Issuer, ".key -addext basicConstraints=CA:false",
                   " -addext 'subjectAltName=", Names, "'", Dates]).

request(Name, Flags) ->
    Command = ["openssl req -x509 -quiet", ?KEY, " -subj /CN=", Name, " -keyout ", Name, ".key",
               " -out ", Name, ".pem", Flags],
    "made\n" = os:cmd(lists:flatten([Command, " 2>/dev/null && echo made"])).
