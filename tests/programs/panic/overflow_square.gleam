// panics at line 6: integer overflow
import gleam/int

pub fn main() {
  let assert Ok(n) = int.parse("3037000500")
  n * n
}
