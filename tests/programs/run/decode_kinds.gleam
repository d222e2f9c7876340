// What each decoder makes of each kind of dynamic value.
import gleam/dynamic
import gleam/dynamic/decode.{type Decoder}
import gleam/io
import gleam/list
import gleam/set
import gleam/string

fn samples() -> List(dynamic.Dynamic) {
  let mixed = [dynamic.int(1), dynamic.string("x"), dynamic.nil()]
  [
    dynamic.nil(),
    dynamic.bool(True),
    dynamic.int(1),
    dynamic.float(1.0),
    dynamic.string("é"),
    dynamic.bit_array(<<255>>),
    dynamic.bit_array(<<1:3>>),
    dynamic.list([dynamic.int(1)]),
    dynamic.list(mixed),
    dynamic.array(mixed),
    dynamic.properties([#(dynamic.string("a"), dynamic.int(2))]),
    dynamic.properties([#(dynamic.int(1), dynamic.string("x"))]),
  ]
}

fn show(name: String, decoder: Decoder(a)) -> Nil {
  let results = {
    use data <- list.map(samples())
    case decode.run(data, decoder) {
      Ok(value) -> string.inspect(value)
      Error(errors) -> string.concat(list.map(errors, describe))
    }
  }
  io.println(name <> ": " <> string.join(results, " "))
}

fn describe(error: decode.DecodeError) -> String {
  let words = [error.expected, error.found, ..error.path]
  "(" <> string.join(words, " ") <> ")"
}

pub fn main() {
  show("classify", decode.map(decode.dynamic, dynamic.classify))
  show("dynamic", decode.dynamic)
  show("bool", decode.bool)
  show("int", decode.int)
  show("float", decode.float)
  show("string", decode.string)
  show(
    "bit_array",
    decode.map(decode.bit_array, fn(bits) { <<255, bits:bits>> }),
  )
  show("optional", decode.optional(decode.int))
  show("list", decode.list(of: decode.int))
  show("dict", decode.dict(decode.string, decode.int))
  show("dict values", decode.dict(decode.int, decode.int))
  show("at 1", decode.at([1], decode.string))
  show("at 5", decode.at([5], decode.string))
  show("at -1", decode.at([-1], decode.string))
  show("at a.b", decode.at(["a", "b"], decode.int))
  show("at other keys", decode.at([#(1.5, True)], decode.int))
  show("optionally_at", decode.optionally_at(["a"], 7, decode.int))
  show(
    "optional_field",
    decode.optional_field(5, 7, decode.int, decode.success),
  )
  let twice = list.append(samples(), samples())
  io.println(string.inspect(set.size(set.from_list(twice))))
  io.println(string.inspect(dynamic.string("a") == dynamic.bit_array(<<"a">>)))
}
