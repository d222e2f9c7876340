// error[type-mismatch] at line 3: an annotation's variable is not an int
pub fn main() {
  let numbers: List(a) = [1]
  numbers
}
