// `first` is checked after `second`, which it calls, but its diagnostics come first.
pub fn first() -> Int {
  let unused = 1
  second() + 1.5
}

pub fn second() -> Int {
  "two"
}
