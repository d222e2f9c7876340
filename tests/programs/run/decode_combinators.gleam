// Decoders put together: the order and paths of errors, and placeholders.
import gleam/dynamic.{type Dynamic}
import gleam/dynamic/decode.{type Decoder}
import gleam/int
import gleam/io
import gleam/list
import gleam/string

type Tree {
  Leaf(Int)
  Fork(List(Tree))
}

fn object(fields: List(#(String, Dynamic))) -> Dynamic {
  dynamic.properties(list.map(fields, fn(it) { #(dynamic.string(it.0), it.1) }))
}

fn show(data: Dynamic, decoder: Decoder(a)) -> Nil {
  io.println(string.inspect(decode.run(data, decoder)))
}

fn person() -> Decoder(#(String, Int, List(Bool))) {
  use name <- decode.field("name", decode.string)
  use age <- decode.subfield(["facts", "age"], decode.int)
  use flags <- decode.optional_field("flags", [True], decode.list(decode.bool))
  io.println("saw " <> string.inspect(#(name, age, flags)))
  decode.success(#(name, age, flags))
}

fn tree() -> Decoder(Tree) {
  use <- decode.recursive
  let fork = decode.map(decode.list(tree()), Fork)
  decode.one_of(decode.map(decode.int, Leaf), or: [fork])
}

fn positive() -> Decoder(Int) {
  use number <- decode.then(decode.int)
  case number > 0 {
    True -> decode.success(number)
    False -> decode.failure(1, expected: "Positive")
  }
}

pub fn main() {
  let one = dynamic.int(1)
  let text = dynamic.string("x")
  show(object([#("name", text), #("facts", object([#("age", one)]))]), person())
  show(object([#("facts", one), #("flags", dynamic.list([one]))]), person())
  show(object([#("name", one), #("name", text)]), person())
  show(one, person())
  show(dynamic.list([one, dynamic.array([one, dynamic.list([])])]), tree())
  show(dynamic.list([one, text]), tree())
  list.each([one, dynamic.int(0), text], show(_, positive()))
  list.each([one, text], show(_, decode.collapse_errors(positive(), "Count")))
  let extra = decode.decode_error(expected: "More", found: one)
  list.each([one, text], show(
    _,
    decode.map_errors(decode.int, list.append(_, extra)),
  ))
  let named = {
    use data <- decode.new_primitive_decoder("Named")
    case dynamic.classify(data) {
      "Int" -> Ok("int")
      _ -> Error("")
    }
  }
  list.each([one, text], show(_, named))
  let ten = int.range(9, -1, [], fn(items, n) { [dynamic.int(n), ..items] })
  use index <- list.each([7, 8])
  show(dynamic.list(ten), decode.at([index], decode.int))
  show(dynamic.array(ten), decode.at([index], decode.int))
}
