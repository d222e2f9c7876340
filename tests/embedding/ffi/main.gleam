import gleam/dict.{type Dict}
import gleam/dynamic.{type Dynamic}
import gleam/dynamic/decode
import gleam/io
import gleam/option.{type Option, None, Some}
import gleam/order.{type Order}
import gleam/string
import shapes/shape.{type Shape, Circle, Group}

type Array(a)

@external(javascript, "./main_ffi.mjs", "describe")
fn describe(value: a) -> String

@external(javascript, "./main_ffi.mjs", "parse")
fn parse(text: String) -> Result(Int, Nil)

@external(javascript, "./main_ffi.mjs", "to_array")
fn to_array(items: List(a)) -> Array(a)

@external(javascript, "./main_ffi.mjs", "map")
fn map(array: Array(a), with: fn(a) -> b) -> List(b)

@external(javascript, "./main_ffi.mjs", "first")
fn first(items: List(a)) -> Option(a)

@external(javascript, "./main_ffi.mjs", "compare")
fn compare(left: Float, right: Float) -> Order

@external(javascript, "./main_ffi.mjs", "frame")
fn frame(bits: BitArray) -> #(BitArray, Int)

@external(javascript, "./main_ffi.mjs", "tally")
fn tally(counts: Dict(Shape, Int), key: Shape) -> List(Dict(Shape, Int))

@external(javascript, "./main_ffi.mjs", "json")
fn json(text: String) -> Dynamic

@external(javascript, "./main_ffi.mjs", "later")
fn later(action: fn() -> Nil) -> Nil

@external(javascript, "node:path", "basename")
fn basename(path: String) -> String

@external(javascript, "./missing.mjs", "never")
fn has_body() -> String {
  "the body wins"
}

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  later(fn() { io.println("later") })
  io.println(describe(#(1, 2.5, "a", True, Nil)))
  io.println(describe([Some(Ok(Circle(1.5))), None]))
  show([parse("12"), parse("x")])
  show(map(to_array([1, 2]), fn(n) { #(n, Group([], "g")) }))
  show(#(to_array([1]) == to_array([1]), to_array([1]) == to_array([2])))
  show(#(first(["a"]), first([1.5]), first([[0]])))
  show(compare(1.0, 2.0))
  show(frame(<<255, 1:size(3)>>))
  show(tally(dict.from_list([#(Circle(1.0), 1)]), Circle(1.0)))
  show(shape.grow(Group([Circle(1.0)], "all")))
  let sizes = decode.at(["sizes"], decode.list(decode.float))
  show(decode.run(json("{\"sizes\": [1, 2.5]}"), sizes))
  io.println(describe(dynamic.list([dynamic.int(1)])))
  show(#(basename("/a/b.txt"), has_body()))
}
