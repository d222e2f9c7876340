// xo/tls, and what a comparison with Erlang cannot show of ssl.
import path from "node:path";
import { assertStatus, matrix } from "../runner/harness.ts";
import { makeCertificates } from "./authority.ts";

const WAYS = { vm: '"$XO" run --vm', wasm: '"$XO" run -O0', gc: '"$XO" run -O0 --gc', native: '"$NATIVE" run -O0' };

const DEFAULTS = `-module(defaults).
-export([main/0]).

connect(Name, Options) ->
    {ok, Listener} = ssl:listen(0, [{ip, {127, 0, 0, 1}}, {certfile, Name ++ ".pem"}, {keyfile, Name ++ ".key"}]),
    spawn(fun() -> ssl:handshake(element(2, ssl:transport_accept(Listener))), timer:sleep(infinity) end),
    {ok, {Address, Port}} = ssl:sockname(Listener),
    ssl:connect(Address, Port, Options).

main() ->
    {ok, _} = connect("good", []),
    {ok, _} = connect("good", httpc:ssl_verify_host_options(true)),
    {error, {tls_alert, {bad_certificate, _}}} = connect("named", []),
    {error, {tls_alert, {unknown_ca, _}}} = connect("stranger", []),
    {error, {tls_alert, {unknown_ca, _}}} = connect("good", [{cacerts, []}]),
    {error, {options, _}} = connect("good", [{verify_fun, {fun(_, _, State) -> {fail, State} end, []}}]),
    {error, {options, _}} = ssl:listen(0, [{ip, {127, 0, 0, 1}}, {certfile, "good.pem"}, {keyfile, "named.key"}]),
    os:putenv("SSL_CERT_FILE", "missing.pem"),
    {error, {tls_alert, {unknown_ca, _}}} = connect("good", []),
    nil.
`;

for (const [way, run] of Object.entries(WAYS)) {
  matrix("system/tls")("xo/tls", way, async (scratch) => {
    await makeCertificates(scratch);
    const checks = path.join(import.meta.dirname, "tls.xo");
    assertStatus(await scratch.shell(`SSL_CERT_FILE=ca.pem ${run} --check-leaks '${checks}'`), 0);
  });

  matrix("system/tls")("ssl verifies by default", way, async (scratch) => {
    await makeCertificates(scratch);
    scratch.write("defaults.erl", DEFAULTS);
    scratch.write("main.gleam", '@external(erlang, "defaults", "main")\npub fn main() -> Nil\n');
    assertStatus(await scratch.shell(`SSL_CERT_FILE=ca.pem ${run} main.gleam`), 0);
  });
}
