// panics at line 6: overflow
import gleam/int

pub fn main() {
  assert int.bitwise_shift_left(1, 62) == 4_611_686_018_427_387_904
  int.bitwise_shift_left(1, 63)
}
