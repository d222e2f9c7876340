import gleam/int
import gleam/io
import gleam/list
import gleam/regexp

pub fn main() {
  let assert Ok(pairs) = regexp.from_string("(\\w+)=(\\d+)")
  let total =
    int.range(0, 50_000, 0, fn(total, index) {
      total
      + list.length(regexp.scan(pairs, "a=1, bc=" <> int.to_string(index)))
    })
  io.println(int.to_string(total))
}
