import gleam/dict.{type Dict}
import gleam/dynamic.{type Dynamic}
import gleam/dynamic/decode
import gleam/io
import gleam/list
import gleam/option.{type Option, None, Some}
import gleam/string

type Anything

type Draft

type Final

type Document(state) {
  Document(title: String, measure: fn(String) -> Int)
}

type Point {
  Point(x: Int, y: Int)
}

type Tree(a) {
  Leaf
  Node(Tree(a), a, Tree(a))
}

@external(erlang, "gleam_stdlib", "identity")
@external(javascript, "../gleam_stdlib/gleam_stdlib.mjs", "identity")
fn to_dynamic(value: a) -> Dynamic

@external(erlang, "gleam@function", "identity")
fn from_dynamic(value: Dynamic) -> a

@external(javascript, "../gleam_stdlib/gleam/function.mjs", "identity")
fn coerce(value: a) -> b

@external(erlang, "gleam@dynamic", "unsafe_coerce")
fn publish(document: Document(Draft)) -> Document(Final)

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  // The very value comes back, even one that has no view.
  let offset = list.length([1, 2, 3])
  let add: fn(Int) -> Int =
    from_dynamic(to_dynamic(to_dynamic(fn(x) { x + offset })))
  show(add(4))
  show(decode.run(to_dynamic(Point(1, 2)), decode.at([2], decode.int)))
  show(decode.run(dynamic.from([#("a", 1.5)]), decode.at([0, 1], decode.float)))

  // Others are rebuilt.
  let built = dynamic.properties([#(dynamic.string("k"), dynamic.list([]))])
  let table: Dict(String, List(Int)) = from_dynamic(built)
  show(table)
  let document = publish(Document("title", string.length))
  show(document.measure(document.title))
  let point: Point = coerce(#(3, 4))
  show(point)
  let bytes: BitArray = coerce("hi")
  show(bytes)
  let loose: Tree(Dynamic) = coerce(Node(Node(Leaf, Some(1), Leaf), None, Leaf))
  let tight: Tree(Option(Int)) = coerce(loose)
  show(tight)

  // An external type holds whatever is cast to it.
  let mixed: List(Anything) = [coerce(1), coerce("two"), coerce(add)]
  let assert [one, two, three] = mixed
  show(#(one, two, one == coerce(1), one == two))
  let again: fn(Int) -> Int = coerce(three)
  show(again(coerce(one)))
}
