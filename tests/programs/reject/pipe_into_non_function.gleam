// error[not-a-function] at line 5: a number is not a function
pub fn main() {
  let step = 2
  1
  |> step
}
