// panics at line 6: overflow
import gleam/int

pub fn main() {
  assert int.parse("9223372036854775807") == Ok(9_223_372_036_854_775_807)
  int.parse("9223372036854775808")
}
