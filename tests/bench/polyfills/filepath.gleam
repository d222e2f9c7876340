import filepath
import gleam/int
import gleam/io
import gleam/list

pub fn main() {
  let total =
    int.range(0, 500_000, 0, fn(total, index) {
      total + list.length(filepath.split("/usr/" <> int.to_string(index)))
    })
  io.println(int.to_string(total))
}
