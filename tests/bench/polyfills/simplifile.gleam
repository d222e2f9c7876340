import gleam/int
import gleam/io
import gleam/string
import simplifile

pub fn main() {
  let total =
    int.range(0, 5000, 0, fn(total, index) {
      let assert Ok(text) = simplifile.read("/etc/passwd")
      total + int.min(string.byte_size(text), index % 2)
    })
  io.println(int.to_string(total))
}
