// panics at line 6: integer overflow
import gleam/int

pub fn main() {
  let assert Ok(n) = int.parse("0")
  n - -9_223_372_036_854_775_808
}
