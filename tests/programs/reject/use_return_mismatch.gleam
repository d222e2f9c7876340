// error[type-mismatch] at line 6: the function with use gives a list
import gleam/list

pub fn main() -> Int {
  let numbers = [1]
  use n <- list.map(numbers)
  n + 1
}
