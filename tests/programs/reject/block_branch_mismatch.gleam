// error[type-mismatch] at line 5: the second branch ends in a string
pub fn main(flag: Bool) {
  case flag {
    True -> 1
    False -> {
      let text = "no"
      text
    }
  }
}
