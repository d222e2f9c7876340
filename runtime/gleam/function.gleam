//// Functions that are useful as arguments to others.

@pure
@traced

/// Gives back its argument.
pub fn identity(value: a) -> a {
  value
}

// Removed from gleam_stdlib, but still in use

@deprecated("Use a function literal")
pub fn compose(first: fn(a) -> b, second: fn(b) -> c) -> fn(a) -> c {
  fn(value) { second(first(value)) }
}

@deprecated("Use a function literal")
pub fn constant(value: a) -> fn(b) -> a {
  fn(_) { value }
}

@deprecated("Use a function literal")
pub fn flip(function: fn(a, b) -> c) -> fn(b, a) -> c {
  fn(second, first) { function(first, second) }
}

@deprecated("Use a function literal")
pub fn curry2(function: fn(a, b) -> c) -> fn(a) -> fn(b) -> c {
  fn(first) { function(first, _) }
}

@deprecated("Use a function literal")
pub fn curry3(function: fn(a, b, c) -> d) -> fn(a) -> fn(b) -> fn(c) -> d {
  fn(first) { fn(second) { function(first, second, _) } }
}

@deprecated("Bind the value to a variable")
pub fn tap(value: a, effect: fn(a) -> b) -> a {
  effect(value)
  value
}
