// error[type-mismatch] at line 4: the lambda's variable is the function's
pub fn first(value: a) -> a {
  let keep = fn(x: a) { x }
  keep(1)
  value
}
