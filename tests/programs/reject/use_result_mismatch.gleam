// error[type-mismatch] at line 8: the callback of result.try must give a result
import gleam/result

pub fn main() {
  use a <- result.try(Ok(1))
  use b <- result.try(Ok(2))
  let sum = a + b
  sum
}
