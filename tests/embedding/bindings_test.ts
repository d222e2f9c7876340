// What `load` gives: constants, errors, handles, output and commands.
import assert from "node:assert/strict";
import { assertOneError, assertPrints, FIB, program } from "../commands/common.ts";
import { assertStatus, group } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";
import { bind, collectGarbage, type Functions, library, type Load, MODES } from "./common.ts";

const test = group("embedding/bindings");

interface Handle {
  release(): void;
}

const PEOPLE = `import gleam/option.{type Option}
pub type Colour { Red Green }
pub type Pet { Cat(lives: Int) Fish }
pub type Person { Person(name: String, pets: List(Pet), friend: Option(Person)) }
pub fn add(left: Int, right: Int) -> Int { left + right }
pub fn half(value: Float, exact: Bool) -> Float { case exact { True -> value /. 2.0 False -> 0.0 } }
pub fn paint(colour: Colour, at: #(Int, Int)) -> Bool { colour == Red && at.0 == 0 }
pub fn name_of(person: Person) -> String { person.name }
pub fn bits(data: BitArray) -> BitArray { data }
`;

const FAILING = `pub fn boil(degrees: Int) -> String {
  case degrees > 100 {
    True -> panic as "the boiler is too hot"
    False -> "fine"
  }
}
pub fn square(n: Int) -> Int { n * n }
pub fn head(items: List(String)) -> String {
  let assert [first, ..] = items
  first
}
pub fn climb(n: Int) -> Int { climb(n + 1) - climb(n) }
pub fn apply(f: fn(String) -> String) -> String { f("a") <> f("b") }
`;

const COUNTERS = `pub opaque type Counter { Counter(count: Int, name: String) }
pub opaque type Other { Other }
pub fn new(name: String) -> Counter { Counter(0, name) }
pub fn step(counter: Counter) -> Counter { Counter(..counter, count: counter.count + 1) }
pub fn read(counters: List(Counter)) -> List(#(String, Int)) {
  case counters { [] -> [] [first, ..rest] -> [#(first.name, first.count), ..read(rest)] }
}
pub fn other() -> Other { Other }
pub fn adder(n: Int) -> fn(Int) -> Int { fn(x) { x + n } }
`;

const ELEMENTS = `import gleam/list
import gleam/string
pub type Element
pub opaque type Shelf { Shelf(List(Element)) }
@external(wasm, "page", "make")
fn make(name: String) -> Element
@external(wasm, "page", "name")
fn name(element: Element) -> String
pub fn fleeting() -> String { name(make("fleeting")) }
pub fn shelve(elements: List(Element)) -> Shelf { Shelf(elements) }
pub fn contents(shelf: Shelf) -> List(Element) { let Shelf(all) = shelf  list.reverse(all) }
pub fn same(left: Element, right: Element) -> Bool { left == right }
pub fn show(element: Element) -> String { string.inspect(element) }
pub fn ignore(_element: Element, _count: Int) -> Nil { Nil }
`;

const DYNAMIC = `import gleam/dynamic.{type Dynamic}
import gleam/dynamic/decode
pub fn same(value: Dynamic) -> Dynamic { value }
pub fn made() -> Dynamic {
  dynamic.properties([#(dynamic.string("a"), dynamic.list([dynamic.int(1), dynamic.nil(), dynamic.bit_array(<<2>>)]))])
}
pub fn read(value: Dynamic) -> Result(#(String, List(Float), Int), List(decode.DecodeError)) {
  decode.run(value, {
    use name <- decode.subfield(["owner", "name"], decode.string)
    use sizes <- decode.field("sizes", decode.list(decode.float))
    use age <- decode.optional_field("age", 0, decode.int)
    decode.success(#(name, sizes, age))
  })
}
`;

for (const flags of MODES) {
  const at = `at ${flags.join(" ")}`;

  test(`constants are values ${at}`, async (scratch) => {
    const source = `pub const answer = 42\npub const large = 9_223_372_036_854_775_807\npub const half = 0.5
pub const on = True\npub const name = "xo"\npub const primes = [#(2, "two")]\npub const nothing = Nil`;
    assert.deepEqual(await library(scratch, source, flags), {
      ...{ answer: 42, large: 2n ** 63n - 1n, half: 0.5, on: true },
      ...{ name: "xo", primes: [[2, "two"]], nothing: undefined },
    });
  });

  test(`a panic is an Error with its place, and calls go on ${at}`, async (scratch) => {
    const logic = await library(scratch, FAILING, [...flags, "--overflow", "trap"]);
    const message = "logic.gleam:3: panic: the boiler is too hot";
    assert.throws(() => logic.boil(101), { name: "Error", message, file: "logic.gleam", line: 3 });
    assert.throws(() => logic.square(2 ** 40), { message: "logic.gleam:7: integer overflow", line: 7 });
    assert.throws(() => logic.head([]), { line: 9 });
    assert.throws(() => logic.climb(0), RangeError);
    const own = new Error("from the host");
    const fail = () => assert.fail(own);
    assert.throws(() => logic.apply(fail), own);
    assert.throws(() => logic.apply(() => logic.boil(200)), { message });
    assert.equal(
      logic.apply((text: string) => logic.head([text + text])),
      "aabb",
    );
    assert.deepEqual([logic.boil(20), logic.square(2 ** 30)], ["fine", 2n ** 60n]);
  });

  test(`opaque values and functions are handles ${at}`, async (scratch) => {
    scratch.write("logic.gleam", COUNTERS);
    const load = await bind(scratch, "logic.gleam", ...flags);
    const [logic, second] = [await load(), await load()];
    const first = logic.new("a") as Handle;
    const later = logic.step(logic.step(first));
    assert.deepEqual(logic.read([first, later]), [
      ["a", 0],
      ["a", 2],
    ]);
    for (const wrong of [{ count: 0, name: "a" }, logic.other(), second.new("a"), 1]) {
      assert.throws(() => logic.step(wrong), { name: "TypeError", message: /`counter` must be .*Counter/ });
    }
    first.release();
    first.release();
    assert.throws(() => logic.step(first), /unreleased/);
    assert.deepEqual(logic.read([later, logic.new("b")]), [
      ["a", 2],
      ["b", 0],
    ]);

    const addTwo = logic.adder(2) as Handle & ((n: unknown) => number);
    assert.equal(addTwo(40), 42);
    assert.throws(() => addTwo("x"), /`argument1` must be/);
    addTwo.release();
    assert.throws(() => addTwo(1), /released/);
  });

  test(`host values are released when Gleam drops them ${at}`, async (scratch) => {
    const made = new Map<string, WeakRef<object>>();
    const make = (name: string) => (made.set(name, new WeakRef({ name })), made.get(name)?.deref());
    const live = async () => (await collectGarbage(), [...made].flatMap(([name, one]) => (one.deref() ? [name] : [])));
    const logic = await library(scratch, ELEMENTS, flags, {
      page: { make, name: (one: { name: string }) => one.name },
    });

    assert.equal(logic.fleeting(), "fleeting");
    assert.throws(() => logic.ignore(make("refused"), "x"), TypeError);
    const kept = logic.shelve([make("a"), undefined, make("b")]) as Handle;
    logic.shelve([make("forgotten")]);
    assert.deepEqual(await live(), ["a", "b"]);
    assert.deepEqual(logic.contents(kept), [{ name: "b" }, undefined, { name: "a" }]);
    assert.ok((logic.contents(kept) as unknown[])[0] === made.get("b")?.deref());
    kept.release();
    assert.deepEqual(await live(), []);

    assert.deepEqual([logic.same(made, made), logic.same({}, {})], [true, false]);
    assert.match(logic.show(1) as string, /Element/);
  });

  test(`Dynamic is any value ${at}`, async (scratch) => {
    const logic = await library(scratch, DYNAMIC, flags);
    const cyclic: unknown[] = [];
    cyclic.push(cyclic);
    for (const value of [undefined, true, -7, 2n ** 60n, 0.5, "é", cyclic, {}, Math.abs])
      assert.equal(logic.same(value), value);
    assert.deepEqual(logic.same(Uint8Array.of(1)), Uint8Array.of(1));
    assert.deepEqual(logic.made(), new Map([["a", [1, undefined, Uint8Array.of(2)]]]));

    class Owner {
      get name() {
        return "Ada";
      }
    }
    const data = { owner: new Owner(), sizes: [1, 2.5], cyclic };
    assert.deepEqual(logic.read(data), { ok: true, value: ["Ada", [1, 2.5], 0] });
    assert.deepEqual(logic.read(new Map(Object.entries({ ...data, age: 3 }))), {
      ok: true,
      value: ["Ada", [1, 2.5], 3],
    });
    const error = [{ expected: "Int", found: "String", path: ["age"] }];
    assert.deepEqual(logic.read({ ...data, age: "3" }), { ok: false, error });
  });
}

test("a wrong argument is a TypeError that names the parameter", async (scratch) => {
  const logic = await library(scratch, PEOPLE, []);
  const person = { name: "a", pets: [] };
  const narcissus: Record<string, unknown> = { ...person };
  narcissus.friend = narcissus;
  const cases: [string, unknown[], string][] = [
    ["add", [1], "add: `right` must be a safe integer or a bigint, not undefined"],
    ...[1.5, "1", NaN, 2 ** 53, null].map((n): [string, unknown[], string] => ["add", [n, 1], "`left` must be"]),
    ["half", [1n, true], "`value` must be a number, not 1"],
    ["half", [1, 1], "`exact` must be a boolean"],
    ["paint", ["Blue", [0, 0]], '`colour` must be one of "Red", "Green", not "Blue"'],
    ["paint", ["Red", [0]], "`at` must be an array of 2, not an array of 1"],
    ["name_of", [null], "`person` must be an object"],
    ["name_of", [{ ...person, name: "\ud800" }], "`person.name` must be a well-formed string"],
    [
      "name_of",
      [{ ...person, pets: [{ type: "Dog" }] }],
      '`person.pets[0]` must be an object whose `type` is one of "Cat"',
    ],
    ["name_of", [{ ...person, friend: { ...person, pets: [{ type: "Cat" }] } }], "`person.friend.pets[0].lives` must"],
    ["name_of", [narcissus], "`person` must not contain itself"],
    ["bits", [[1]], "`data` must be a Uint8Array"],
    ["bits", [Object.assign(Uint8Array.of(1), { bitSize: 9 })], "`data` must be a Uint8Array"],
  ];
  for (const [name, values, text] of cases) {
    assert.throws(
      () => logic[name](...values),
      (error) => error instanceof TypeError && error.message.includes(text),
      text,
    );
  }
  assert.equal(logic.name_of(person), "a");
});

test("imports are checked, and may be called by a module's statements", async (scratch) => {
  const source = `@external(wasm, "the \\"host\\"", "__proto__")\nfn ask(question: String) -> String
let answer = ask("who")\npub fn known() -> String { answer }`;
  scratch.write("logic.xo", source);
  const load = await bind(scratch, "logic.xo");
  const supply = (ask: unknown) => load({ 'the "host"': { ["__proto__"]: ask } });
  assert.equal((await supply((question: string) => `${question}?`)).known(), "who?");
  await assert.rejects(load(), { name: "TypeError", message: /"__proto__" of "the "host"" must be a function/ });
  await assert.rejects(
    supply(() => 1),
    { name: "TypeError", message: /`result` must be a well-formed string, not 1/ },
  );
});

test("names that JavaScript gives a meaning still work", async (scratch) => {
  const source =
    "pub fn then(new: Int) -> Int { new }\npub fn default(class: String) -> String { class }\npub fn wasm() { 1 }";
  const logic = await library(scratch, source, []);
  assert.deepEqual([logic.then$(1), logic.default("a"), logic.wasm()], [1, "a", 1]);
});

test("the source may be bytes, a module, a response or a URL, and the script needs no address", async (scratch) => {
  await bind(scratch, FIB);
  const script = `data:text/javascript;base64,${scratch.read("fib.mjs").toString("base64")}`;
  const { default: load } = (await import(script)) as { default: Load<Functions> };
  const bytes = scratch.read("fib.wasm");
  const labelled = new Response(bytes, { headers: { "content-type": "application/wasm" } });
  const sources = [bytes, new WebAssembly.Module(bytes), new Response(bytes), Promise.resolve(labelled)];
  for (const source of [...sources, new URL(`file://${scratch.path("fib.wasm")}`)]) {
    assert.equal((await load({}, source)).fib(20), 6765);
  }
  await assert.rejects(load({}, new Response("", { status: 404 })), /status 404/);
});

test("the script holds only the conversions that it needs", async (scratch) => {
  await bind(scratch, FIB);
  const script = scratch.read("fib.mjs").toString();
  assert.match(script, /intCodec/);
  assert.doesNotMatch(script, /stringCodec|floatCodec|class Writer|FinalizationRegistry|fd_write|^import/m);
});

test("a command gives its status, and prints to the console or to a hook", async (scratch) => {
  scratch.write("main.gleam", program('io.print("a")\n  io.print("é\\nb")\n  io.println_error("c")\n  panic as "d"'));
  const written: unknown[] = [];
  const { main } = await (
    await bind(scratch, "main.gleam")
  )({ xo: { write: (...pair: unknown[]) => written.push(pair) } });
  assert.equal(main(), 101);
  assert.deepEqual(written.slice(0, 3), [
    [1, "a"],
    [1, "é\nb"],
    [2, "c\n"],
  ]);

  scratch.write("host.mjs", 'import load from "./main.mjs";\nconsole.log((await load()).main());');
  assert.deepEqual(await execute("node", [scratch.path("host.mjs")]), {
    status: 0,
    stdout: "aé\nb\n101\n",
    stderr: "c\nmain.gleam:7: panic: d\n",
  });
  const outcome = await scratch.xo(["run", "--js", "main.gleam"]);
  assert.deepEqual(outcome, { status: 101, stdout: "aé\nb", stderr: "c\nmain.gleam:7: panic: d\n" });
  assertOneError(await scratch.xo(["run", "--js", FIB]), 1, /is a library/);
});

test("-o names the files or their directory, and nobody's script is replaced", async (scratch) => {
  const filesOf = (name: string) => ["d.mts", "d.ts", "mjs", "wasm"].map((extension) => `${name}.${extension}`);
  for (const output of ["a #1%.wasm", "b.mjs", "b.mjs", "deep/er/"]) {
    assertPrints(await scratch.xo(["build", "--js", FIB, "-o", output]), "");
  }
  assert.deepEqual(scratch.list(), [...filesOf("a #1%"), ...filesOf("b"), "deep"]);
  scratch.write(
    "host.mjs",
    'import a from "./a %231%25.mjs";\nimport b from "./deep/er/fib.mjs";\nawait a(), await b();',
  );
  assertStatus(await execute("node", [scratch.path("host.mjs")]), 0);

  assertOneError(await scratch.xo(["build", "--js", FIB, "-o", "host.wasm"]), 1, /would replace `host.mjs`/);
  assert.match(scratch.read("host.mjs").toString(), /^import a/);
  assert.ok(!scratch.list().includes("host.wasm"));
});
