// error[type-mismatch] at line 4: the lambda wants another type
pub fn main() {
  1
  |> fn(text: String) { text }
}
