//// Tuples of two elements.

@pure
@traced

/// The left element.
pub fn first(pair: #(a, b)) -> a {
  pair.0
}

/// The right element.
pub fn second(pair: #(a, b)) -> b {
  pair.1
}

/// Exchanges the two elements.
pub fn swap(pair: #(a, b)) -> #(b, a) {
  #(pair.1, pair.0)
}

/// Transforms the left element.
pub fn map_first(of pair: #(a, b), with fun: fn(a) -> c) -> #(c, b) {
  let #(left, right) = pair
  #(fun(left), right)
}

/// Transforms the right element.
pub fn map_second(of pair: #(a, b), with fun: fn(b) -> c) -> #(a, c) {
  let #(left, right) = pair
  #(left, fun(right))
}

/// `#(first, second)` as a function.
pub fn new(first: a, second: b) -> #(a, b) {
  #(first, second)
}
