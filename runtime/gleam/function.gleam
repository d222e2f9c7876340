//// Functions that are useful as arguments to others.

/// Gives back its argument.
pub fn identity(value: a) -> a {
  value
}
