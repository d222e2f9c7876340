//// An Int has 64 bits. A sum or a product that does not fit stops the
//// program, and the message links to its line.

import gleam/int
import gleam/io

fn factorials(n: Int, product: Int) -> Nil {
  io.println(int.to_string(n) <> "! = " <> int.to_string(product))
  factorials(n + 1, product * { n + 1 })
}

pub fn main() {
  factorials(1, 1)
}
