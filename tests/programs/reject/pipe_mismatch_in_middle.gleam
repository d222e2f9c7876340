// error[type-mismatch] at line 7: the second step gives an int to a string function
import gleam/string

pub fn main() {
  "word"
  |> string.reverse
  |> string.length
  |> string.append("s")
}
