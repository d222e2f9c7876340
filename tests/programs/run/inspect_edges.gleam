// string.inspect of escapes, charlists, partial bytes, functions and depth.
import gleam/dict
import gleam/int
import gleam/io
import gleam/list
import gleam/string

type Nest {
  Core
  Layer(Nest, Int)
}

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  show("\u{0}\u{8}\u{b}\u{1b}\u{7f}\u{80}\u{9f}¡\f\r\n\t\"\\'é🦀")
  show([[], [32, 126], [34, 92], [65, 127], [31, 65]])
  show([<<255, 0>>, <<255, 2:3>>, <<1:1>>])
  show(string.to_utf_codepoints("é🦀"))
  show(#(fn() { 1 }, int.negate, list.fold))
  show(#(#(), #(#([])), dict.new(), dict.from_list([#(1, #(2, [3]))])))
  let deep = int.range(0, 200_000, Core, fn(inner, n) { Layer(inner, n % 10) })
  let text = string.inspect(deep)
  show(#(string.byte_size(text), string.ends_with(text, ", 8), 9)")))
}
