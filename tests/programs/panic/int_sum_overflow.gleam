// panics at line 6: overflow
import gleam/int

pub fn main() {
  assert int.sum([9_223_372_036_854_775_806, 1]) > 0
  int.sum([9_223_372_036_854_775_806, 1, 1])
}
