//// An Int is exact at any size. A failure stops the program, and its message
//// links to its line.

import gleam/int
import gleam/io

fn factorials(n: Int, product: Int) -> Nil {
  io.println(int.to_string(n) <> "! = " <> int.to_string(product))
  assert n < 25 as "that is enough"
  factorials(n + 1, product * { n + 1 })
}

pub fn main() {
  factorials(1, 1)
}
