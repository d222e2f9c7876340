// error[type-mismatch] at line 8: the hole has the wrong type
import gleam/string

pub fn main() {
  1
  |> string.append(
    "a",
    _,
  )
}
