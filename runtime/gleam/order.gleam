//// The outcome of comparing two values.

@pure
@traced

pub type Order {
  /// The first value is the smaller.
  Lt
  /// Neither is the smaller.
  Eq
  /// The first value is the larger.
  Gt
}

/// Swaps `Lt` and `Gt`.
pub fn negate(order: Order) -> Order {
  case order {
    Lt -> Gt
    Eq -> Eq
    Gt -> Lt
  }
}

/// -1 for `Lt`, 0 for `Eq` and 1 for `Gt`.
pub fn to_int(order: Order) -> Int {
  case order {
    Lt -> -1
    Eq -> 0
    Gt -> 1
  }
}

/// Ranks `Lt` below `Eq`, and `Eq` below `Gt`.
pub fn compare(a: Order, with b: Order) -> Order {
  case a, b {
    Lt, Lt | Eq, Eq | Gt, Gt -> Eq
    Lt, _ | _, Gt -> Lt
    _, _ -> Gt
  }
}

/// A comparison that sorts the other way round.
pub fn reverse(orderer: fn(a, a) -> Order) -> fn(a, a) -> Order {
  fn(a, b) { orderer(b, a) }
}

/// The first order, or the other one if the first is `Eq`.
pub fn break_tie(in order: Order, with other: Order) -> Order {
  case order {
    Eq -> other
    Lt | Gt -> order
  }
}

/// Like `break_tie`, but makes the second comparison only for a tie.
pub fn lazy_break_tie(in order: Order, with comparison: fn() -> Order) -> Order {
  case order {
    Eq -> comparison()
    Lt | Gt -> order
  }
}
