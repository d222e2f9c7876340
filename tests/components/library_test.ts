// Libraries as components, called through jco.
import assert from "node:assert/strict";
import { assertContains, assertStatus, group, matrix, type Scratch } from "../runner/harness.ts";
import { transpile } from "../runner/jco.ts";
import { execute } from "../runner/process.ts";
import { build, instantiate } from "./common.ts";
import { DECLARATIONS, KINDS, seed } from "./values.ts";

const test = group("components/library");

const SAMPLES = 40;
/** With these, the parameters of a function are too many to be passed flat. */
const FILLING = `#(${Array(16).fill("U8").join(", ")})`;

// jco turns a result that stands alone into an exception, so those are in tuples.
const ALL_TYPES = `import gleam/dict.{type Dict}
import gleam/option.{type Option}
import gleam/set.{type Set}
import gleam/string
import gleam/string_tree.{type StringTree}
import xo/array.{type Array}
import xo/bytes.{type Bytes}
${DECLARATIONS}${KINDS.map(
  ({ type }, index) => `
@external(wasm, "host", "flat${index}")
fn host_flat${index}(value: ${type}) -> #(${type})
@external(wasm, "host", "stored${index}")
fn host_stored${index}(filling: ${FILLING}, value: ${type}) -> #(U8, ${type})
pub fn show${index}(value: ${type}) -> String { string.inspect(value) }
pub fn flat${index}(value: ${type}) -> #(${type}) { host_flat${index}(value) }
pub fn stored${index}(filling: ${FILLING}, value: ${type}) -> #(U8, ${type}) { host_stored${index}(filling, value) }
`,
).join("")}`;

/** jco leaves out some of the properties that are `undefined`, and keeps others. */
function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidied);
  if (typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  const present = Object.entries(value!).filter(([, part]) => part !== undefined);
  return Object.fromEntries(present.map(([name, part]) => [name, tidied(part)]));
}

for (const level of ["-O0", "-O2", "-Oz"]) {
  matrix("components/library")("every type crosses in each direction", level, async (scratch) => {
    await build(scratch, "logic.xo", ALL_TYPES, level);
    let seen: unknown;
    const host = new Proxy(
      {},
      {
        get: (_, name: string) =>
          name.startsWith("flat")
            ? (value: unknown) => [(seen = value)]
            : (filling: number[], value: unknown) => [filling[15], (seen = value)],
      },
    );
    const { logic } = (await instantiate(scratch, { "xo:logic/host": host })).exports;
    const filling = Array.from({ length: 16 }, (_, index) => 200 + index);
    seed(level.charCodeAt(2));
    for (const [index, { type, make }] of KINDS.entries()) {
      const same = (actual: unknown, expected: unknown) =>
        assert.deepEqual({ type, value: tidied(actual) }, { type, value: tidied(expected) });
      for (let count = 0; count < SAMPLES; count++) {
        const { value, shown } = make();
        if (shown !== undefined) same(logic[`show${index}`](value), shown);
        same(logic[`flat${index}`](value), [value]);
        same(seen, value);
        same(logic[`stored${index}`](filling, value), [215, value]);
        same(seen, value);
      }
    }
  });
}

const SHOP = `import gleam/list

/// What a customer has picked.
pub opaque type Cart {
  Cart(items: List(Item))
}

pub type Item {
  Item(name: String, price: Int)
}

pub type Order {
  /// Nothing was in it.
  Empty
  Placed(cart: Cart, total: Int)
}

pub const currency = "EUR"

pub fn cart() -> Cart {
  Cart([])
}

/// Gives a new cart.
/// The old one is unchanged.
pub fn add(cart: Cart, item: Item) -> Cart {
  Cart([item, ..cart.items])
}

pub fn items(carts: List(Cart)) -> List(Item) {
  list.flat_map(carts, fn(cart) { cart.items })
}

pub fn order(cart: Cart) -> Order {
  case cart.items {
    [] -> Empty
    items -> Placed(cart, list.fold(items, 0, fn(sum, item) { sum + item.price }))
  }
}

pub fn cancel(order: Order) -> List(Item) {
  case order {
    Empty -> []
    Placed(cart, _) -> cart.items
  }
}
`;

const dispose = (resource: unknown) => (resource as Disposable)[Symbol.dispose]();

test("an opaque type is a resource", async (scratch) => {
  await build(scratch, "shop.gleam", SHOP);
  const { shop } = (await instantiate(scratch)).exports;
  const tea = { name: "tea", price: 3n };
  const one = shop.add(shop.cart(), tea);
  const two = shop.add(one, tea);
  assert.deepEqual(shop.items([one, two]), [tea, tea, tea]);
  dispose(one);
  const order = shop.order(two) as { val: { total: bigint } };
  assert.equal(order.val.total, 6n);
  assert.deepEqual(shop.cancel(order), [tea, tea]);
  assert.deepEqual(shop.items([two]), [tea, tea]);
  assert.equal(shop.currency(), "EUR");
});

test("`ir --stage wit` prints the world that the component has, with the doc comments", async (scratch) => {
  await build(scratch, "shop.gleam", SHOP);
  const { stdout } = await scratch.xo(["ir", "--stage", "wit", "shop.gleam"]);
  assertContains(stdout, "  /// What a customer has picked.\n  resource cart-type;");
  assertContains(stdout, "    /// Nothing was in it.\n    empty,");
  assertContains(stdout, "  /// Gives a new cart.\n  /// The old one is unchanged.\n  add: func(");
  assertContains(stdout, "items: func(carts: list<borrow<cart-type>>) -> list<item>;");
  // jco prints the same for a component that it makes from that text.
  const jco = await import("@bytecodealliance/jco");
  const dummy = await jco.componentEmbed({ witSource: stdout, dummy: true });
  assert.equal(
    await jco.componentWit(scratch.read("out.wasm")),
    await jco.componentWit(await jco.componentNew(dummy, [])),
  );
});

test("memory stays flat over a million calls", async (scratch) => {
  const source = `${SHOP}
@external(wasm, "host", "label")
fn label(names: List(String)) -> String

pub fn describe(item: Item) -> List(String) {
  [label([item.name, "!"]), item.name <> "?"]
}`;
  await build(scratch, "shop.gleam", source, "-O2");
  const host = { label: (names: string[]) => names.join("") };
  const { exports, memorySize } = await instantiate(scratch, { "xo:shop/host": host });
  const empty = exports.shop.cart();
  const call = (times: number) => {
    for (let count = 0; count < times; count += 2) {
      const item = { name: `item ${count}`, price: 1n };
      assert.equal((exports.shop.describe(item) as string[])[0], `${item.name}!`);
      dispose(exports.shop.add(empty, item));
    }
  };
  call(1000);
  const size = memorySize();
  call(1_000_000);
  assert.equal(memorySize(), size);
});

test("an external type is a resource of the host's, which is dropped when Gleam lets go of it", async (scratch) => {
  const source = `import gleam/list
pub type File

@external(wasm, "acme:disk/files@1.2.0", "open")
fn open(name: String) -> File

@external(wasm, "acme:disk/files@1.2.0", "size_of")
fn size_of(file: File) -> Int

let mut kept: List(File) = []

pub fn total(names: List(String)) -> Int { list.fold(list.map(names, open), 0, fn(sum, file) { sum + size_of(file) }) }
pub fn make(name: String) -> File { open(name) }
pub fn keep(file: File) -> Int {
  kept = [file]
  size_of(file)
}
pub fn measure_kept() -> List(Int) { list.map(kept, size_of) }
`;
  await build(scratch, "logic.xo", source);
  const dropped: string[] = [];
  class File {
    name = "";
    [Symbol.dispose] = () => dropped.push(this.name);
  }
  const files = {
    open: (name: string) => Object.assign(new File(), { name }),
    sizeOf: (file: File) => BigInt(file.name.length),
  };
  const imports = { "acme:disk/files": files, "xo:logic/external-types": { File } };
  const { logic } = (await instantiate(scratch, imports)).exports;
  assert.equal(logic.total(["a", "bcd"]), 4n);
  assert.deepEqual(dropped.splice(0).sort(), ["a", "bcd"]);
  const given = logic.make("given") as File;
  assert.equal(given.name, "given");
  assert.equal(logic.keep(given), 5n);
  assert.deepEqual(dropped, []);
  assert.throws(() => logic.measureKept(), WebAssembly.RuntimeError);
});

test("a resource in a dead cycle is dropped, though not while the host allocates", async (scratch) => {
  const source = `import xo/array.{type Array}
pub type File
@external(wasm, "host", "open")
fn open() -> File
type Node { Node(File, Array(Node), List(String)) }
pub fn tangle(names: List(String)) -> Nil {
  let links = array.from_list([])
  array.push(links, Node(open(), links, names))
}
`;
  await build(scratch, "logic.xo", source);
  let dropped = 0;
  class File {
    [Symbol.dispose] = () => dropped++;
  }
  const imports = { "xo:logic/host": { open: () => new File() }, "xo:logic/external-types": { File } };
  const { exports, memorySize } = await instantiate(scratch, imports);
  const names = Array(20).fill("x".repeat(5000));
  for (let count = 0; count < 2000; count++) exports.logic.tangle(names);
  assert.ok(dropped > 1000, `${dropped} were dropped`);
  assert.ok(memorySize() < 50_000_000, `${memorySize()} bytes`);
});

test("under -g it prints a failure, and its processes run during a call", async (scratch) => {
  const source = `import gleam/erlang/process
pub fn half(number: Int) -> Int {
  assert number % 2 == 0
  let answer = process.new_subject()
  process.spawn(fn() { process.send(answer, number / 2) })
  process.receive_forever(answer)
}
`;
  await build(scratch, "logic.gleam", source, "-g", "-O1");
  await transpile(scratch);
  scratch.write("jco/use.js", 'import { logic } from "./out.js";\nconsole.log(logic.half(8n));\nlogic.half(3n);\n');
  const outcome = await execute(process.execPath, [scratch.path("jco/use.js")]);
  assert.equal(outcome.stdout, "4n\n");
  assertContains(outcome.stderr, "logic.gleam:3: assertion failed");
});

test("top-level statements run once, and may call the host", async (scratch) => {
  const source = `@external(wasm, "settings", "get")
fn get(name: String) -> String

let mut log = get("greeting")

pub fn add(word: String) -> String {
  log = log <> " " <> word
  log
}
`;
  await build(scratch, "logic.xo", source);
  const { logic } = (await instantiate(scratch, { "xo:logic/settings": { get: (name: string) => `<${name}>` } }))
    .exports;
  assert.deepEqual([logic.add("a"), logic.add("b")], ["<greeting> a", "<greeting> a b"]);
});

test("a failure traps, as does an Int that does not fit", async (scratch) => {
  await build(scratch, "logic.gleam", "pub fn square(n: Int) -> Int {\n  assert n != 0\n  n * n\n}\n");
  assert.equal((await instantiate(scratch)).exports.logic.square(-(2n ** 31n)), 2n ** 62n);
  for (const number of [0n, 2n ** 32n]) {
    const { logic } = (await instantiate(scratch)).exports;
    assert.throws(() => logic.square(number), WebAssembly.RuntimeError);
  }
});

test("names that are keywords, or that would clash, are still told apart", async (scratch) => {
  const source = `pub type List2 { Record(list: Int, a_1: Int, a1: Int) }
pub fn list_2(record: List2) -> Int { record.a_1 * 10 + record.a1 }
pub fn world(_: Int, _: Int) -> Nil { Nil }
pub fn memory() -> Int { 7 }
`;
  await build(scratch, "component.gleam", source);
  const { component } = (await instantiate(scratch)).exports;
  assert.equal(component.list2({ list: 0n, a1: 1n, a12: 2n }), 12n);
  assert.equal(component.memory(), 7n);
  const { stdout } = await scratch.xo(["ir", "--stage", "wit", "component.gleam"]);
  assertContains(stdout, "%world: func(argument: s64, argument2: s64);");
});

test("a component that greets by name is at most 4 KB, and imports nothing", async (scratch) => {
  await build(
    scratch,
    "greeter.gleam",
    'pub fn greet(name: String) -> String {\n  "Hello, " <> name <> "!"\n}\n',
    "-Oz",
  );
  assert.ok(scratch.read("out.wasm").length <= 4000, `${scratch.read("out.wasm").length} bytes`);
  assert.equal((await instantiate(scratch)).exports.greeter.greet("Ada"), "Hello, Ada!");
});

async function refusal(scratch: Scratch, source: string, ...flags: string[]): Promise<string> {
  scratch.write("logic.gleam", source);
  const outcome = await scratch.xo(["build", "--component", "logic.gleam", ...flags]);
  assertStatus(outcome, flags.length > 0 ? 2 : 1);
  assert.deepEqual(scratch.list(), ["logic.gleam"]);
  return outcome.stderr;
}

const external = (module: string, name: string, signature: string, call: string) =>
  `@external(wasm, "${module}", "${name}")\nfn f${signature}\npub fn main() { ${call} }`;

const REFUSALS: Record<string, string[]> = {
  "a recursive type": [
    "pub type Tree { Node(List(Tree)) }\npub fn same(trees: List(Tree)) { trees }",
    "error[not-in-wit]: WIT cannot express `Tree`",
    "logic.gleam:2:1",
    "make `Tree` opaque",
  ],
  "a function": [
    "pub fn call(f: fn() -> Int) { f() }",
    "WIT cannot express `fn() -> Int`",
    "wrap it in an opaque type",
  ],
  "a type that grows for ever": [
    "pub type Nest(a) { End(a) More(Nest(List(a))) }\npub fn same(nest: Nest(Int)) { nest }",
    "WIT cannot express `Nest(Int)`",
  ],
  "an opaque type in an import": [
    `pub opaque type Key { Key }\n${external("host", "f", "(key: Key) -> Nil", "f(Key)")}`,
    "an import cannot refer to a resource that the component itself defines",
  ],
  "a bad name of an interface": [
    external("a:b/c@1", "f", "() -> Nil", "f()"),
    "`a:b/c@1` is not the name of an interface",
  ],
  "a function of WASI at a wrong type": [
    external("wasi:random/random@0.2.0", "get-random-u64", "() -> String", "f()"),
    "error[world-mismatch]",
    "logic.gleam:2:1",
    "`String` cannot stand for `u64`.",
  ],
  "a service": [
    'import xo/socket\npub fn main() { socket.connect("127.0.0.1", 1, 1) }',
    "the service `sockets`, which a component does not have",
  ],
  "a handler of text": [
    'import xo/http\npub fn handle(_: http.Request(String)) { http.Response(200, [], "") }',
    "pub fn handle(request: Request(BitArray)) -> Response(BitArray)",
  ],
};

for (const [name, [source, ...parts]] of Object.entries(REFUSALS)) {
  test(`${name} is refused`, async (scratch) => {
    const report = await refusal(scratch, source);
    for (const part of parts) assertContains(report, part);
  });
}

test("the options that a component cannot have are refused", async (scratch) => {
  for (const flag of ["--gc", "--js", "--split"])
    assertContains(await refusal(scratch, "", flag), "a component cannot");
  assertContains((await scratch.xo(["run", "--component", "logic.gleam"])).stderr, "xo does not run components");
});
