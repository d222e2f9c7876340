import gleam/int
import gleam/io
import gleam/string
import houdini

pub fn main() {
  let total =
    int.range(0, 500_000, 0, fn(total, index) {
      total
      + string.byte_size(houdini.escape(
        "<p>Some text & the number " <> int.to_string(index) <> "</p>",
      ))
    })
  io.println(int.to_string(total))
}
