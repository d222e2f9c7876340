// error[type-mismatch] at line 6: the two steps fail with different types
import gleam/result

pub fn main(first: Result(Int, Nil), second: Result(Int, String)) {
  use a <- result.try(first)
  use b <- result.try(second)
  Ok(a + b)
}
