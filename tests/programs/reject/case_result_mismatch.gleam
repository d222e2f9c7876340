// error[type-mismatch] at line 3: every branch gives an int
pub fn name(flag: Bool) -> String {
  case flag {
    True -> 1
    False -> 0
  }
}
