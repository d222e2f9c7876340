import gleam/int
import gleam/io
import gleam/string
import splitter

pub fn main() {
  let ends = splitter.new(["\r\n", "\n", ","])
  let total =
    int.range(0, 500_000, 0, fn(total, index) {
      let #(first, _, _) =
        splitter.split(ends, "field " <> int.to_string(index) <> ",rest")
      total + string.byte_size(first)
    })
  io.println(int.to_string(total))
}
