import gleam/int
import gleam/io
import gleam/list
import glexer

pub fn main() {
  let total =
    int.range(0, 50_000, 0, fn(total, index) {
      let source =
        "pub fn main() { \"text\" <> name("
        <> int.to_string(index)
        <> ") } // done"
      total + list.length(glexer.lex(glexer.new(source)))
    })
  io.println(int.to_string(total))
}
