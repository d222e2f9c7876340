import exception
import gleam/int
import gleam/io

pub fn main() {
  let total =
    int.range(0, 1_000_000, 0, fn(total, index) {
      case
        exception.rescue(fn() {
          let assert 1 = index % 2
        })
      {
        Ok(one) -> total + one
        Error(_) -> total
      }
    })
  io.println(int.to_string(total))
}
