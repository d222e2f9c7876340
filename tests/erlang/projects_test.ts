// Erlang files in projects and packages: how they are found, and what their faults look like.
import assert from "node:assert/strict";
import { assertOneError, assertPrints, program, repeat } from "../commands/common.ts";
import { type Files, writeAll } from "../projects/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import type { Outcome } from "../runner/process.ts";

const test = group("erlang/projects");

const SHOW = `${program("io.print(string.inspect(value()))", "gleam/string", "gleam/dynamic")}
@external(erlang, "ffi", "value")
fn value() -> dynamic.Dynamic
`;
const HEAD = "-module(ffi).\n-export([value/0]).\n";

/** Runs a project that prints what `ffi:value()` gives. The forms start on line 3. */
function run(scratch: Scratch, forms: string, files: Files = {}, ...flags: string[]): Promise<Outcome> {
  writeAll(scratch, { "gleam.toml": 'name = "app"\n', "src/app.gleam": SHOW, "src/ffi.erl": HEAD + forms, ...files });
  return scratch.xo(["run", "--verify", "--check-leaks", ...flags]);
}

test("a package of Erlang alone is found, with its headers", async (scratch) => {
  const files = {
    "gleam.toml": 'name = "app"\ndependencies.plain = "1.0.0"\n',
    "build/packages/plain/rebar.config": "{erl_opts, []}.\n",
    "build/packages/plain/include/plain.hrl": "-record(point, {x = 1, y}).\n",
    "build/packages/plain/src/private.hrl": "-define(STEP, 10).\n",
    "build/packages/plain/src/deep/plain_move.erl": `-module(plain_move).\n-export([up/1]).
-include("plain.hrl").\n-include("private.hrl").\nup(P = #point{y = Y}) -> P#point{y = Y + ?STEP}.\n`,
  };
  const forms = '-include_lib("plain/include/plain.hrl").\nvalue() -> plain_move:up(#point{y = 2}).\n';
  assertPrints(await run(scratch, forms, files), "Point(1, 12)");
});

test("a package's .app.src gives its application an environment", async (scratch) => {
  const files = {
    "gleam.toml": 'name = "app"\ndependencies.plain = "1.0.0"\n',
    "build/packages/plain/rebar.config": "{erl_opts, []}.\n",
    "build/packages/plain/src/plain.app.src": "{application, plain, [{env, [{a, 1}, {b, 2}]}]}.\n% The end.",
  };
  const forms = `value() ->
    First = application:get_env(plain, b, 0),
    application:set_env(plain, b, 3),
    {First, application:get_env(plain, a, 0), application:get_env(plain, b, 0), application:get_env(app, a, 0)}.\n`;
  assertPrints(await run(scratch, forms, files), "#(2, 1, 3, 0)");
});

test("Erlang calls Gleam modules, and includes the headers of their records", async (scratch) => {
  const shapes = `pub type Shape { Square(side: Int, name: String) }
pub fn grow(shape: Shape, by: fn(Int) -> Int) { Square(..shape, side: by(shape.side)) }\n`;
  const forms = `-include("app@shapes_Square.hrl").
value() ->
    #square{side = Side, name = Name} = app@shapes:grow(#square{side = 2, name = <<"a">>}, fun(N) -> N * N end),
    {Side, gleam@string:uppercase(Name)}.\n`;
  assertPrints(await run(scratch, forms, { "src/app/shapes.gleam": shapes }), '#(4, "A")');
});

test("apply finds what the program names, and nothing else", async (scratch) => {
  const forms = `value() ->
    [M, F] = lists:reverse([twice, other]),
    Hidden = list_to_atom("hid" ++ "den"),
    {apply(M, F, [4]), M:twice(1), try apply(M, Hidden, []) catch error:undef -> undef end}.\n`;
  const other = "-module(other).\n-export([twice/1, hidden/0]).\ntwice(N) -> 2 * N.\nhidden() -> ok.\n";
  assertPrints(await run(scratch, forms, { "src/other.erl": other }), "#(8, 2, Undef)");
});

test("a file is read only when a function in it is reached", async (scratch) => {
  const files = { "src/broken.erl": "-module(broken).\nf( ->.\n" };
  assertPrints(await run(scratch, "value() -> 1.\nunused() -> broken:f().\n", files), "1");
  assertOneError(await run(scratch, "value() -> broken:f().\n", files), 1, /src\/broken.erl:2:4/);
});

test("a polyfill and a Gleam body come before Erlang", async (scratch) => {
  const files = { "polyfills/app.polyfill.gleam": 'fn value() { dynamic.string("polyfill") }\n' };
  assertPrints(await run(scratch, "value() -> erlang.\n", files), '"polyfill"');
  const withBody = SHOW.replace("-> dynamic.Dynamic", '-> dynamic.Dynamic { dynamic.string("body") }');
  const outcome = await run(scratch, "value() -> erlang.\n", { "polyfills/app.polyfill.gleam": "\n", "src/app.gleam": withBody });
  assert.equal(outcome.stdout, '"body"');
});

test("a body that is only for JavaScript gives way to Erlang", async (scratch) => {
  const helpers = 'fn helper() { script() }\n@external(javascript, "./a.mjs", "a")\nfn script() -> dynamic.Dynamic\n';
  for (const body of ["helper()", 'panic as "not on JavaScript"']) {
    const source = SHOW.replace("-> dynamic.Dynamic", `-> dynamic.Dynamic { ${body} }`) + helpers;
    assert.equal((await run(scratch, "value() -> erlang.\n", { "src/app.gleam": source })).stdout, "Erlang");
  }
});

const SAVED: [name: string, change: (text: string) => string][] = [
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["tabs and no last newline", (text) => text.replaceAll("    ", "\t").trimEnd()],
];
for (const [name, change] of SAVED) {
  test(`a file with ${name} means the same`, async (scratch) => {
    const text = `${HEAD}value() ->\n    % é\n    {?LINE, <<"é\nb"/utf8>>, ~"""\n    x\n     y\n    """}.\n`;
    const clean = await run(scratch, "", { "src/ffi.erl": text });
    assertPrints(clean, '#(5, "é\\nb", "x\\n y")');
    assert.deepEqual(await run(scratch, "", { "src/ffi.erl": change(text) }), clean);
  });
}

const MISTAKES: [name: string, forms: string, message: RegExp][] = [
  ["a syntax error", "value() ->\n  [1, 2.\n", /ffi.erl:4:8/],
  ["an unbound variable", "value() -> X.\n", /`X`[^]*ffi.erl:3:12/],
  ["an undefined function", "value() -> nowhere(1).\n", /`nowhere\/1`[^]*ffi.erl:3:12/],
  ["an undefined record", "value() -> #point{}.\n", /`point`[^]*ffi.erl:3:13/],
  ["an undefined macro", "value() -> ?NOTHING.\n", /`NOTHING`[^]*ffi.erl:3:1[23]/],
  ["a missing header", '-include("absent.hrl").\nvalue() -> 1.\n', /`absent.hrl`[^]*ffi.erl:3:/],
  ["a header that includes itself", '-include("ffi.erl").\nvalue() -> 1.\n', /20 deep/],
  ["a macro that never ends", "-define(A, [?A]).\nvalue() -> ?A.\n", /macro[^]*ffi.erl:/],
  [
    "macros that double",
    `-define(M0, 1).\n${repeat(40, (at) => `-define(M${at + 1}, {?M${at}, ?M${at}}).`)}\nvalue() -> ?M40.\n`,
    /tokens/,
  ],
  ["deep nesting", `value() -> ${"[".repeat(100_000)}${"]".repeat(100_000)}.\n`, /nesting-too-deep/],
];
for (const [name, forms, message] of MISTAKES) {
  test(`${name} is a located error`, async (scratch) => {
    const outcome = await run(scratch, forms);
    assertStatus(outcome, 1);
    assert.match(outcome.stderr, message);
  });
}

test("long lists and bodies need no depth", async (scratch) => {
  const forms = `value() ->\n${repeat(5000, (at) => `X${at} = ${at}`, ",\n")},
    {length([${repeat(20_000, String, ",")}]), lists:sum([${repeat(5000, (at) => `X${at}`, ",")}])}.\n`;
  assertPrints(await run(scratch, forms, {}, "--vm"), "#(20000, 12497500)");
});

test("a function of OTP that xo lacks is an error with the chain of calls, and a warning from check", async (scratch) => {
  const built = await run(scratch, "value() -> helper().\nhelper() -> erlang:load_nif(x, 0).\n");
  assertOneError(built, 1, /erlang:load_nif\/2[^]*app.main[^]*ffi:value\/0[^]*ffi:helper\/0/);
  const checked = await scratch.xo(["check"]);
  assertStatus(checked, 0);
  assert.match(checked.stderr, /^warning[^]*erlang:load_nif\/2[^]*src\/ffi.erl:4/);
});

for (const engine of ["xo -O0", "xo --gc", "xo --vm", "native -O0"]) {
  const [tool, flag] = engine.split(" ") as ["xo" | "native", string];
  test(`a failure has its file and line, ${engine}`, async (scratch) => {
    writeAll(scratch, { "main.gleam": SHOW, "ffi.erl": `${HEAD}value() ->\n    {ok, X} = {error, self},\n    X.\n` });
    const outcome = await scratch[tool](["run", "main.gleam", flag]);
    assertStatus(outcome, 101);
    assert.match(outcome.stderr, /^ffi.erl:4: .*Badmatch\(Error\(Self\)\)/);
  });
}

test("the REPL calls Erlang", async (scratch) => {
  scratch.write("ffi.erl", "-module(ffi).\n-export([sum/1]).\nsum(Items) -> lists:sum([N * N || N <- Items]).\n");
  const input = '@external(erlang, "ffi", "sum") fn sum(items: List(Int)) -> Int\nsum([1, 2])\nsum([3])\n';
  const outcome = await scratch.xo(["repl"], { input });
  assertContains(outcome.stdout, "5 : Int\n9 : Int\n");
});
