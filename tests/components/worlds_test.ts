// `xo-wasm bindings`, and `--wit`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { assertContains, assertStatus, group, type Scratch } from "../runner/harness.ts";
import { JCO } from "../runner/jco.ts";
import { execute, root, succeed } from "../runner/process.ts";
import { build, type Functions, instantiate } from "./common.ts";

const test = group("components/worlds");

const SHIPPED = path.join(root, "node_modules/@bytecodealliance/jco/lib/wit/builtin");

const shippedPackages = () =>
  new Set(fs.globSync("**/*.wit", { cwd: SHIPPED, exclude: ["**/deps"] }).map((file) => path.dirname(file)));

/** Lays out one of jco's packages in `wit/`, with all the others as its dependencies. */
function layOut(scratch: Scratch, directory: string): void {
  fs.rmSync(scratch.path("wit"), { recursive: true, force: true });
  for (const each of shippedPackages()) {
    const place = each === directory ? "wit" : `wit/deps/${each.replace("/", "-")}`;
    for (const file of fs.globSync("*.wit", { cwd: path.join(SHIPPED, each) }))
      scratch.write(`${place}/${file}`, fs.readFileSync(path.join(SHIPPED, each, file)));
  }
}

test("the bindings of each package that jco ships pass check", async (scratch) => {
  assert.ok(shippedPackages().size >= 18);
  for (const directory of shippedPackages()) {
    layOut(scratch, directory);
    const text = fs.globSync("wit/*.wit", { cwd: scratch.directory }).map((file) => scratch.read(file).toString());
    const worlds = Array.from(text.join("\n").matchAll(/^world ([\w-]+)/gm), ([, name]) => ["--world", name]);
    for (const choice of worlds.length > 0 ? worlds : [[]]) {
      assertPrints(await scratch.xo(["bindings", "wit", ...choice, "-o", "bound.gleam"]), "");
      assertContains(scratch.read("bound.gleam").toString(), "@external(wasm, ");
      assertPrints(await scratch.xo(["check", "bound.gleam"]), "");
    }
  }
});

for (const directory of ["0.2.12/wasi-cli", "0.2.12/wasi-http"]) {
  test(`each import of ${directory} fits its world`, async (scratch) => {
    layOut(scratch, directory);
    const world = ["--world", "imports"];
    assertPrints(await scratch.xo(["bindings", "wit", ...world, "-o", "bound.gleam"]), "");
    const names = Array.from(
      scratch
        .read("bound.gleam")
        .toString()
        .matchAll(/^pub fn (\w+)/gm),
      ([, name]) => name,
    );
    assert.ok(names.length > 80);
    const source = `import bound\npub fn main() {\n${names.map((name) => `  echo bound.${name}\n`).join("")}}`;
    await build(scratch, "all.gleam", source, "--wit", "wit", ...world);
  });
}

const SHOP = `package acme:shop@1.0.0;

interface types {
  flags marks { new, on-sale }
  enum kind { food, DIY, none }
  variant change { none, add(tuple<u8, s16>), rename(string) }
  record item { %type: kind, marks: marks, weight: f32, initial: char, code: list<u8>, last: option<change> }
  type items = list<item>;
  record error { code: u16 }
}

interface stock {
  use types.{items, item, error};
  resource shelf {
    constructor(size: u8);
    put: func(item: item) -> result<_, error>;
    items: func() -> items;
    sizes: static func(all: list<borrow<shelf>>) -> u64;
  }
  name: func() -> string;
}

interface carts {
  use types.{item as good};
  resource cart {
    constructor(owner: string);
    with-item: func(good: good) -> cart;
    describe: func() -> string;
    guest: static func() -> cart;
  }
  record ticket { cart: cart, number: u32 }
  name: func() -> string;
}

interface tills {
  use carts.{cart, ticket};
  queue: func(cart: cart) -> ticket;
  name: func() -> string;
}

world shop {
  use types.{items};
  record report { kept: items, refused: list<u16>, room: u64, place: string }
  import stock;
  import log: func(text: string);
  import clock: interface { name: func() -> string; }
  export restock: func(all: items, size: s32) -> report;
  export carts;
  export tills;
}
`;

const SHOP_LIBRARY = `import bound.{type Items, type Report, type Ticket}
import gleam/list
import gleam/string

pub fn restock(all: Items, size: Int) -> Report {
  let shelf = bound.shelf_new(size:)
  let refused = list.filter_map(all, fn(item) {
    case bound.shelf_put(shelf, item) {
      Ok(Nil) -> Error(Nil)
      Error(error) -> Ok(error.code)
    }
  })
  bound.log(string.inspect(list.first(all)))
  let place = bound.stock_name() <> bound.clock_name()
  bound.Report(kept: bound.shelf_items(shelf), refused:, room: bound.shelf_sizes([shelf, shelf]), place:)
}

pub opaque type Cart { Cart(owner: String, kinds: List(bound.Kind)) }
pub fn cart_new(owner: String) -> Cart { Cart(owner, []) }
pub fn cart_with_item(cart: Cart, good: bound.Item) -> Cart { Cart(..cart, kinds: [good.type_, ..cart.kinds]) }
pub fn cart_describe(cart: Cart) -> String { cart.owner <> string.inspect(cart.kinds) }
pub fn cart_guest() -> Cart { cart_new("guest") }
pub fn queue(cart: Cart) -> Ticket(Cart) { bound.Ticket(cart:, number: 7) }
pub fn carts_name() -> String { "carts" }
pub fn tills_name() -> String { "tills" }
`;

const ITEM = {
  type: "DIY",
  marks: { new: false, onSale: true },
  weight: 1.5,
  initial: "é",
  code: Uint8Array.of(1, 2),
  last: { tag: "add", val: [255, -3] },
};

class Shelf {
  readonly size: number;
  readonly #items: unknown[] = [];

  constructor(size: number) {
    this.size = size;
  }

  put(item: unknown): void {
    if (this.#items.length === this.size) throw Object.assign(new Error("full"), { payload: { code: 507 } });
    this.#items.push(item);
  }

  items(): unknown[] {
    return this.#items;
  }

  static sizes(all: Shelf[]): bigint {
    return BigInt(all.reduce((sum, shelf) => sum + shelf.size, 0));
  }
}

interface Cart {
  withItem(good: unknown): Cart;
  describe(): string;
}

async function bindShop(scratch: Scratch): Promise<void> {
  scratch.write("wit/shop.wit", SHOP);
  assertPrints(await scratch.xo(["bindings", "wit", "-o", "bound.gleam"]), "");
}

for (const level of ["-O0", "-O2"]) {
  test(`a library implements a given world, and calls its JavaScript host, at ${level}`, async (scratch) => {
    await bindShop(scratch);
    await build(scratch, "shop.gleam", SHOP_LIBRARY, "--wit", "wit", level);
    const logged: string[] = [];
    const { exports } = await instantiate(scratch, {
      "acme:shop/stock": { Shelf, name: () => "cellar" },
      log: { default: (text: string) => logged.push(text) },
      clock: { name: () => " at noon" },
    });
    const { restock } = exports as unknown as Functions;
    assert.deepEqual(restock([ITEM, ITEM, ITEM], 2), {
      kept: [ITEM, ITEM],
      refused: Uint16Array.of(507),
      room: 4n,
      place: "cellar at noon",
    });
    assert.deepEqual(logged, [
      "Ok(Item(KindDiy, Marks(False, True), 1.5, 233, <<1, 2>>, Some(ChangeAdd(#(255, -3)))))",
    ]);

    const { carts, tills } = exports;
    const Cart = carts.Cart as unknown as { new (owner: string): Cart; guest(): Cart };
    const ticket = tills.queue(new Cart("Ada").withItem(ITEM)) as { cart: Cart; number: number };
    assert.deepEqual([ticket.cart.describe(), ticket.number, Cart.guest().describe()], ["Ada[KindDiy]", 7, "guest[]"]);
    assert.deepEqual([carts.name(), tills.name()], ["carts", "tills"]);
    assert.throws(() => restock([], 256), WebAssembly.RuntimeError);
  });
}

test("the bindings list what is left to export", async (scratch) => {
  await bindShop(scratch);
  const { stdout } = await scratch.xo(["bindings", "wit/shop.wit"]);
  assert.equal(stdout, scratch.read("bound.gleam").toString());
  for (const line of [
    "pub opaque type Cart { ... }",
    "pub fn queue(cart: Cart) -> Ticket(Cart)",
    "pub fn tills_name() -> String",
  ])
    assertContains(stdout, `//// ${line}\n`);
});

test("a library that does not fit its world is refused", async (scratch) => {
  await bindShop(scratch);
  const check = (source: string) => (
    scratch.write("shop.gleam", source),
    scratch.xo(["check", "--wit", "wit", "shop.gleam"])
  );
  assertPrints(await check(SHOP_LIBRARY), "");
  assertOneError(
    await check(SHOP_LIBRARY.replace("cart_guest", "cart_visitor")),
    1,
    /exports `\[static\]cart.guest`[^]*wit\/shop.wit:29:5[^]*pub fn cart_guest/,
  );
  assertOneError(
    await check(SHOP_LIBRARY.replace('String { "tills" }', "Int { 1 }")),
    1,
    /shop.gleam:25:[^]*`Int` cannot stand for `string`/,
  );
  const stranger = `${SHOP_LIBRARY.replace('{ "tills" }', "{ secret() }")}@external(wasm, "vault", "secret")\nfn secret() -> String`;
  assertOneError(await check(stranger), 1, /the world does not import `secret` from `vault`/);
});

test("a function that xo cannot call is refused only if it is reached", async (scratch) => {
  scratch.write("a.wit", "package a:b; world w { import later: func() -> future<u8>; export one: func() -> u8; }");
  assertPrints(await scratch.xo(["bindings", "a.wit", "-o", "out/"]), "");
  await build(scratch, "out/main.gleam", "pub fn one() { 1 }", "--wit", "a.wit");
  scratch.write("out/main.gleam", "import w\npub fn one() { echo w.later()  1 }");
  assertOneError(await scratch.xo(["build", "--wit", "a.wit", "out/main.gleam"]), 1, /does not support `future<u8>`/);
});

test("faults in the WIT and in the command are named", async (scratch) => {
  scratch.write("main.gleam", "pub fn one() { 1 }");
  scratch.write("wit/a.wit", "package a:b;\n\nworld one {\n  export f: func() -> strng;\n}\n");
  for (const words of [
    ["bindings", "wit"],
    ["build", "--wit", "wit", "main.gleam"],
  ])
    assertOneError(await scratch.xo(words), 1, /no type `strng`[^]*wit\/a.wit:4:23/);
  scratch.write("wit/a.wit", "package a:b;\nworld one {}\nworld two {}");
  assertOneError(await scratch.xo(["bindings", "wit"]), 2, /has several worlds[^]*one, two/);
  assertOneError(await scratch.xo(["bindings", "wit", "--world", "three"]), 2, /no world `three`/);
  assertStatus(await scratch.xo(["bindings", "wit", "--world", "a:b/two"]), 0);
  assertOneError(
    await scratch.xo(["bindings", "wit", "--world", "one", "-o", "main.gleam"]),
    1,
    /would replace `main.gleam`/,
  );
  assertOneError(await scratch.xo(["bindings", "absent"]), 1, /cannot read `absent\/`/);
  assertOneError(await scratch.xo(["build", "--world", "one", "main.gleam"]), 2, /`--world` picks a world of `--wit`/);
});

test("the example's plug-in runs in its host", async (scratch) => {
  const cwd = scratch.directory;
  fs.cpSync(path.join(root, "examples/plugin"), cwd, { recursive: true });
  assertPrints(await scratch.xo(["bindings", "wit"]), scratch.read("editor.gleam").toString());
  assertPrints(await scratch.xo(["build", "--wit", "wit", "-Oz", "linter.gleam"]), "");
  await succeed(JCO, ["transpile", "linter.wasm", "--instantiation", "async", "-o", "linter"], { cwd });
  assertPrints(
    await execute(process.execPath, ["--no-warnings", "host.mjs"], { cwd }),
    "line 2: trailing space\nline 3: 32 characters\n",
  );
});
