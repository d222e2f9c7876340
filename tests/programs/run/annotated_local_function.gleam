// A local function is generic in the variables that its own annotations name.
import gleam/io
import gleam/string

pub fn main() {
  let prefix = "> "
  let twice = fn(value: a) -> List(a) { [value, value] }
  let show = fn(value: b) -> Nil {
    io.println(prefix <> string.inspect(twice(value)))
  }
  show(1.5)
  show("text")
  show(#(1, Nil))
}
