//// Logic on `True` and `False`, and early returns for `use`.

@pure
@traced

import gleam/order.{type Order}

/// `&&` as a function, so both arguments are evaluated.
pub fn and(a: Bool, b: Bool) -> Bool {
  a && b
}

/// `||` as a function, so both arguments are evaluated.
pub fn or(a: Bool, b: Bool) -> Bool {
  a || b
}

/// `!` as a function.
pub fn negate(bool: Bool) -> Bool {
  !bool
}

/// Whether both are false.
pub fn nor(a: Bool, b: Bool) -> Bool {
  !a && !b
}

/// Whether at least one is false.
pub fn nand(a: Bool, b: Bool) -> Bool {
  !a || !b
}

/// Whether exactly one is true.
pub fn exclusive_or(a: Bool, b: Bool) -> Bool {
  a != b
}

/// Whether both are true or both are false.
pub fn exclusive_nor(a: Bool, b: Bool) -> Bool {
  a == b
}

/// `"True"` or `"False"`.
pub fn to_string(bool: Bool) -> String {
  case bool {
    True -> "True"
    False -> "False"
  }
}

/// Leaves a block early with a value:
///
/// ```gleam
/// use <- bool.guard(when: divisor == 0, return: Error(Nil))
/// Ok(total / divisor)
/// ```
pub fn guard(
  when requirement: Bool,
  return consequence: a,
  otherwise alternative: fn() -> a,
) -> a {
  case requirement {
    True -> consequence
    False -> alternative()
  }
}

/// Like `guard`, but computes the early value only when it is needed.
pub fn lazy_guard(
  when requirement: Bool,
  return consequence: fn() -> a,
  otherwise alternative: fn() -> a,
) -> a {
  case requirement {
    True -> consequence()
    False -> alternative()
  }
}

// Removed from gleam_stdlib, but still in use

@deprecated("Use `case`")
pub fn to_int(bool: Bool) -> Int {
  case bool {
    False -> 0
    True -> 1
  }
}

@deprecated("Use `case`")
pub fn compare(a: Bool, with b: Bool) -> Order {
  case a, b {
    False, True -> order.Lt
    True, False -> order.Gt
    _, _ -> order.Eq
  }
}
