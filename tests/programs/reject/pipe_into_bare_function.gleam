// error[type-mismatch] at line 7: an int is piped into a string function
import gleam/string

pub fn main() {
  "word"
  |> string.length
  |> string.reverse
}
