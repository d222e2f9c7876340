//// A shop. */ *) "

import gleam/dict.{type Dict}
import gleam/int
import gleam/list
import gleam/option.{type Option, None, Some}
import gleam/string

/// What is sold.
pub type Item {
  Item(name: String, price: Int, tags: List(String), weight: Option(Float))
}

pub type Shape {
  Dot
  Circle(radius: Float)
  Group(List(Shape))
}

pub type Tree {
  Leaf
  Node(left: Tree, value: Int, right: Tree)
}

pub opaque type Cart {
  Cart(items: Dict(String, Item))
}

/// Ends here */ and *) and "{| here \
pub const limit = base

const base = 40

pub const greeting = "hé \"*/ ??/ \\"

pub const sample = Item("pen", base, ["a"], None)

pub fn new() -> Cart {
  Cart(dict.new())
}

pub fn add(cart: Cart, item: Item) -> Cart {
  Cart(dict.insert(cart.items, item.name, item))
}

pub fn items(cart: Cart) -> List(Item) {
  dict.values(cart.items)
}

/// The sum of the prices.
pub fn total(items: List(Item)) -> Int {
  int.sum(list.map(items, fn(item) { item.price }))
}

pub fn dearer(item: Item, by: Int) -> Item {
  Item(..item, price: item.price + by, weight: Some(1.0))
}

pub fn parse(text: String) -> Result(#(Int, Bool), String) {
  case int.parse(text) {
    Ok(n) -> Ok(#(n, n > limit))
    Error(Nil) -> Error(string.uppercase(text))
  }
}

pub fn grow(shape: Shape) -> Shape {
  case shape {
    Dot -> Circle(1.0)
    Circle(r) -> Circle(r *. 2.0)
    Group(all) -> Group(list.map(all, grow))
  }
}

pub fn sum(tree: Tree) -> Int {
  case tree {
    Leaf -> 0
    Node(l, v, r) -> sum(l) + v + sum(r)
  }
}

pub fn twice(step: fn(Int) -> Int) -> fn(Int) -> Int {
  fn(n) { step(step(n)) }
}

pub fn reverse(bytes: BitArray) -> BitArray {
  case bytes {
    <<a, rest:bytes>> -> <<reverse(rest):bits, a>>
    _ -> <<>>
  }
}

pub fn positive(match: Int) -> Int {
  let assert True = match > 0 as "not positive"
  match
}
