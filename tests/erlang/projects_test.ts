// Erlang files in projects and packages: how they are found, and what their faults look like.
import assert from "node:assert/strict";
import path from "node:path";
import { assertOneError, assertPrints, program, repeat } from "../commands/common.ts";
import { type Files, writeAll } from "../projects/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import type { Outcome } from "../runner/process.ts";

const test = group("erlang/projects");

const SHOW = `${program("io.print(string.inspect(value()))", "gleam/string", "gleam/dynamic")}
@external(erlang, "ffi", "value")
fn value() -> dynamic.Dynamic
`;
const POLYFILLED = path.join(import.meta.dirname, "../polyfills/packages");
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
  const outcome = await run(scratch, "value() -> erlang.\n", {
    "polyfills/app.polyfill.gleam": "\n",
    "src/app.gleam": withBody,
  });
  assert.equal(outcome.stdout, '"body"');
});

test("a body that is only for JavaScript gives way to Erlang", async (scratch) => {
  const helpers = 'fn helper() { script() }\n@external(javascript, "./a.mjs", "a")\nfn script() -> dynamic.Dynamic\n';
  for (const body of ["helper()", 'panic as "not on JavaScript"', "let _ = 1\npanic"]) {
    const source = SHOW.replace("-> dynamic.Dynamic", `-> dynamic.Dynamic { ${body} }`) + helpers;
    assert.equal((await run(scratch, "value() -> erlang.\n", { "src/app.gleam": source })).stdout, "Erlang");
  }
});

test("a long string is not taken for a module's name", async (scratch) => {
  const forms = `value() -> [M, F] = lists:reverse([abs, erlang]), M:F(-byte_size(<<"${"a".repeat(300)}">>)).\n`;
  assertPrints(await run(scratch, forms), "300");
});

test("a module whose -on_load fails is not loaded", async (scratch) => {
  const other = "-module(other).\n-export([f/0]).\n-on_load(load/0).\nload() -> get(answer).\nf() -> 1.\n";
  const forms = "value() -> [try other:f() catch error:undef -> put(answer, ok), undef end, other:f()].\n";
  assertPrints(await run(scratch, forms, { "src/other.erl": other }), "[Undef, 1]");
});

const UNTRUE = `@external(erlang, "ffi", "value")\nfn pair() -> #(String, List(Int))
@external(erlang, "ffi", "refuse")\nfn refuse() -> Result(Int, BitArray)
fn wrapped() { pair() }\n`;
const untrue = (scratch: Scratch, body: string, flag: string): Promise<Outcome> =>
  run(
    scratch,
    "-export([refuse/0]).\nvalue() -> io:put_chars([$.]), true.\nrefuse() -> {error, enoent}.\n",
    { "src/app.gleam": program(body, "gleam/list") + UNTRUE },
    flag,
  );

for (const flag of ["-O0", "-O2", "--gc", "--vm"]) {
  test(`an untrue type does no harm where nothing looks, ${flag}`, async (scratch) => {
    const body = `pair()\nlet _ = wrapped()\nlist.each([1], fn(_) { wrapped() })\npair() |> fn(_) { Nil }
case refuse() { Ok(_) -> io.print("ok") Error(_) -> io.print("error") }`;
    assertPrints(await untrue(scratch, body, flag), "....error");
  });
}

test("an untrue type fails where something looks", async (scratch) => {
  for (const [body, message] of [
    ["io.print(wrapped().0)", /cannot cast True to #\(String, List\(Int\)\)/],
    ["list.map([1], fn(_) { wrapped() }) |> list.each(fn(pair) { io.print(pair.0) })", /cannot cast True/],
    ["assert refuse() == Error(<<>>)", /cannot cast Enoent to BitArray/],
  ] as const) {
    const outcome = await untrue(scratch, body, "-O0");
    assertStatus(outcome, 101);
    assert.match(outcome.stderr, message);
  }
});

test("gleam_json's null is Erlang's", async (scratch) => {
  const body = 'io.print(string.inspect(json.decode_to_dynamic(<<"null">>) == Ok(value())))';
  const source = SHOW.replace(/io\.print.*/, body);
  const files = { "src/app.gleam": `import gleam/json\n${source}` };
  assertPrints(await run(scratch, "value() -> null.\n", files, "-I", POLYFILLED), "True");
});

test("gleam_json's Json is its text, both ways", async (scratch) => {
  const body =
    'io.print(json.do_to_string(json.do_preprocessed_array([wrap(json.do_object([#("a", json.do_null())]))])))';
  const source = `${program(body, "gleam/json")}@external(erlang, "ffi", "wrap")\nfn wrap(inner: json.Json) -> json.Json\n`;
  const forms = `-export([wrap/1]).\nvalue() -> ok.\nwrap(Json) -> [<<"{\\"z\\":">>, Json, ",\\"b\\":[1,2.5,true]}"].\n`;
  const outcome = await run(scratch, forms, { "src/app.gleam": source }, "-I", POLYFILLED);
  assertPrints(outcome, '[{"z":{"a":null},"b":[1,2.5,true]}]');
});

test("a monitor and a node are the same in Erlang and in gleam_erlang", async (scratch) => {
  const body = `let monitor = watch(process.spawn(fn() { Nil }))
  let selector = process.select_specific_monitor(process.new_selector(), monitor, fn(down) { down.monitor == monitor })
  assert process.selector_receive(selector, 5000) == Ok(True)
  assert drop(process.monitor(process.spawn(process.sleep_forever)), node.self())
  io.print("down")`;
  const external = `@external(erlang, "ffi", "watch")\nfn watch(pid: process.Pid) -> process.Monitor
@external(erlang, "ffi", "drop")\nfn drop(monitor: process.Monitor, node: node.Node) -> Bool\n`;
  const forms = `-export([watch/1, drop/2]).\nvalue() -> ok.\nwatch(Pid) -> monitor(process, Pid).
drop(Monitor, Node) -> demonitor(Monitor, [info]) andalso Node =:= node().\n`;
  assertPrints(
    await run(scratch, forms, {
      "src/app.gleam": program(body, "gleam/erlang/process", "gleam/erlang/node") + external,
    }),
    "down",
  );
});

test("a module that only Erlang calls may have externals for JavaScript alone", async (scratch) => {
  const files = {
    "src/deep/late.gleam": 'pub fn one() { 1 }\n@external(javascript, "./a.mjs", "a")\npub fn script() -> Int\n',
  };
  assertPrints(await run(scratch, "value() -> deep@late:one().\n", files), "1");
  assertOneError(await run(scratch, "value() -> deep@late:script().\n", files), 1, /script/);
});

test("pog counts 0 rows for a statement that has none", async (scratch) => {
  const files = {
    "gleam.toml": 'name = "app"\ndependencies.pog = "4.1.0"\n',
    "build/packages/pog/gleam.toml": 'name = "pog"\n',
    "build/packages/pog/src/pog_ffi.erl":
      '-module(pog_ffi).\n-export([query/4]).\nquery(_, <<"drop">>, _, _) -> {ok, {table, []}};\nquery(_, _, _, _) -> {ok, {2, []}}.\n',
    "build/packages/pog/src/pog.gleam": `import gleam/dynamic.{type Dynamic}
pub type Connection { Pool }\npub type Value\npub type QueryError { Refused }
@external(erlang, "pog_ffi", "query")
fn run_query(a: Connection, b: String, c: List(Value), d: Int) -> Result(#(Int, List(Dynamic)), QueryError)
pub fn execute(sql: String) { run_query(Pool, sql, [], 0) }\n`,
    "src/app.gleam": program(
      'io.print(string.inspect(#(pog.execute("drop"), pog.execute("add"))))',
      "gleam/string",
      "pog",
    ),
  };
  assertPrints(await run(scratch, "", files), "#(Ok(#(0, [])), Ok(#(2, [])))");
});

test("a package's application starts before main, if the program reaches the package", async (scratch) => {
  const callback = (name: string) => `-module(${name}).\n-export([start/2, get/0]).
start(normal, []) -> io:put_chars("${name} "), {ok, spawn_link(fun() -> receive stop -> ok end end)}.
get() -> application:get_env(${name}, size).\n`;
  const files = {
    "gleam.toml": 'name = "app"\nversion = "1.2.3"\n[dependencies]\nplain = "1.0.0"\nglossy = "1.0.0"\n',
    "build/packages/plain/src/plain.app.src": "{application, plain, [{mod, {plain, []}}, {env, [{size, 7}]}]}.\n",
    "build/packages/plain/src/plain.erl": callback("plain"),
    "build/packages/glossy/gleam.toml": 'name = "glossy"\nerlang.application_start_module = "glossy"\n',
    "build/packages/glossy/src/glossy.erl": callback("glossy"),
  };
  assertPrints(await run(scratch, "value() -> plain:get().\n", files), "plain Ok(7)");
  const forms = "value() -> {ok, Version} = application:get_key(app, vsn), {glossy:get(), list_to_binary(Version)}.\n";
  assertPrints(await run(scratch, forms, files), 'glossy Undefined("1.2.3")');
});

test("a package with only ebin/NAME.app starts, and its modules can be listed and called", async (scratch) => {
  const files = {
    "gleam.toml": 'name = "app"\ndependencies.plain = "1.0.0"\n',
    "build/packages/plain/ebin/plain.app": "{application, 'plain', [{env, [{size, 7}]}]}.\n",
    "build/packages/plain/src/plain.erl": `-module(plain).\n-export([all/0, size/0]).\nsize() -> 1.
all() -> {ok, Modules} = application:get_key(plain, modules), [{Module, Module:size()} || Module <- Modules].\n`,
    "build/packages/plain/src/sized.erl":
      "-module(sized).\n-export([size/0]).\nsize() -> application:get_env(plain, size, 0).\n",
  };
  assertPrints(await run(scratch, "value() -> plain:all().\n", files), "[Plain(1), Sized(7)]");
});

test("a name of gleam/erlang/process is an atom", async (scratch) => {
  const body = `let name = process.new_name("first")
  claim(name)
  assert process.named(name) == Ok(process.self())
  let assert Ok(Nil) = process.unregister(name)
  let assert Ok(Nil) = process.register(process.self(), fixed())
  assert find(fixed()) == process.self()
  io.print("done")`;
  const externals = `@external(erlang, "ffi", "claim")\nfn claim(name: process.Name(Int)) -> Nil
@external(erlang, "ffi", "value")\nfn fixed() -> process.Name(Int)
@external(erlang, "erlang", "whereis")\nfn find(name: process.Name(Int)) -> process.Pid\n`;
  const forms =
    "-export([claim/1]).\nvalue() -> second.\nclaim(Name) -> register(list_to_atom(atom_to_list(Name)), self()).\n";
  assertPrints(
    await run(scratch, forms, { "src/app.gleam": program(body, "gleam/erlang/process") + externals }),
    "done",
  );
});

test("fun_info tells funs apart by their code, and module_info lists a module", async (scratch) => {
  const forms = `value() ->
    [A, B, C] = [erlang:fun_info(F, name) || F <- [adder(1), adder(2), fun(N) -> N end]],
    {A =:= B, A =:= C, module_info(exports), erlang:function_exported(ffi, value, 0)}.
adder(Step) -> fun(N) -> N + Step end.\n`;
  assertPrints(await run(scratch, forms), "#(True, False, [ModuleInfo(0), ModuleInfo(1), Value(0)], True)");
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
