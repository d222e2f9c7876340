// error[type-mismatch] at line 6: the pipeline gives a string
import gleam/int

pub fn main() -> Int {
  let n = 1
  n
  |> int.negate
  |> int.to_string
}
