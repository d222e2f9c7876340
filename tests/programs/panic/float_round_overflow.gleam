// panics at line 6: overflow
import gleam/float

pub fn main() {
  assert float.round(-9_223_372_036_854_775_808.0) < 0
  float.round(9_223_372_036_854_775_808.0)
}
