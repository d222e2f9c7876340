import gleam/dynamic.{type Dynamic}
import gleam/int
import gleam/io
import gleam/string

@external(erlang, "gleam_stdlib", "identity")
fn coerce(value: a) -> b

type Handler(message) {
  Handler(start: fn() -> message, merge: fn(message, Int) -> message)
}

pub fn main() {
  let show: fn(Dynamic) -> Dynamic = coerce(int.to_string)
  io.println(string.inspect(show(dynamic.int(12))))
  let again: fn(Int) -> String = coerce(show)
  io.println(again(34))
  let erased: Handler(Dynamic) = coerce(Handler(fn() { "ab" }, string.repeat))
  io.println(string.inspect(erased.merge(erased.start(), 2)))
}
