// panics at line 6: integer overflow
import gleam/int

pub fn main() {
  let assert Ok(n) = int.parse("9223372036854775807")
  let _ = n + 1
  Nil
}
