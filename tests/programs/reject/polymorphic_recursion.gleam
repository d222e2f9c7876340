// error[type-mismatch] at line 5: a function calls itself at another type
pub fn depth(value: a, n: Int) -> Int {
  case n {
    0 -> 0
    _ -> depth([value], n - 1)
  }
}
