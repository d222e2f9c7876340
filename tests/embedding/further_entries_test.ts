// `--also`.
import assert from "node:assert/strict";
import { assertOneError } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { library, SHAPES } from "./common.ts";

const test = group("embedding/further entries");

const CART = `pub opaque type Cart { Cart(Int) }
pub const limit = 3
pub fn new(size: Int) -> Cart { Cart(size) }
pub fn size(cart: Cart) -> Int { let Cart(size) = cart  size }
`;
const TILL = "import shop/cart\npub fn size(of: cart.Cart) -> Int { 10 * cart.size(of) }";

for (const flags of SHAPES) {
  test(`a library has the exports of several modules at ${flags.join(" ")}`, async (scratch) => {
    scratch.write("shop/cart.gleam", CART);
    scratch.write("other/sign.xo", 'let text = "op" <> "en"\npub fn read() -> String { text }');
    const also = ["--also", "cart=./shop/cart.gleam", "--also", "sign=other/sign.xo"];
    const all = await library(scratch, TILL, [...flags, ...also]);
    const cart = all.cart$new(4);
    assert.deepEqual([all.size(cart), all.cart$size(cart), all.cart$limit, all.sign$read()], [40, 4, 3, "open"]);
  });
}

test("one that the entry could not import is refused", async (scratch) => {
  scratch.write("src/main.gleam", "pub const one = 1");
  scratch.write("far.gleam", "pub const two = 2");
  const build = (...words: string[]) =>
    scratch.xo(["build", "src/main.gleam", ...words.flatMap((word) => ["--also", word])]);
  assertOneError(await build("far=far.gleam"), 1, /`far.gleam` is no module that the entry could import/);
  assertOneError(await build("far=src/none.gleam"), 1, /`src\/none.gleam` is no module/);
  assertOneError(await build("far.gleam"), 2, /takes a name and a source file/);
  assertOneError(await build("a=far.gleam", "a=far.gleam"), 2, /the name `a` twice/);
});
