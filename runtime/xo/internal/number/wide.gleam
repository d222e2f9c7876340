//// Numbers of about 100 bits, each the sum of two Floats. The operations are
//// Knuth's and Dekker's, and hold only well away from overflow and underflow.

import xo/internal/primitive

/// `high` is the Float nearest to the number, and `low` is what it leaves out.
pub type Wide {
  Wide(high: Float, low: Float)
}

pub fn from(value: Float) -> Wide {
  Wide(value, 0.0)
}

/// The exact sum.
pub fn sum(left: Float, right: Float) -> Wide {
  let high = left +. right
  let from_right = high -. left
  let from_left = high -. from_right
  Wide(high, { left -. from_left } +. { right -. from_right })
}

/// The exact sum, where the first term is the larger.
pub fn ordered_sum(large: Float, small: Float) -> Wide {
  let high = large +. small
  Wide(high, small -. { high -. large })
}

/// The exact product.
pub fn product(left: Float, right: Float) -> Wide {
  let high = left *. right
  let #(a, b) = halves(left)
  let #(c, d) = halves(right)
  Wide(high, a *. c -. high +. a *. d +. b *. c +. b *. d)
}

/// Two terms of 26 bits each, whose products with others like them are exact.
pub fn halves(value: Float) -> #(Float, Float) {
  let spread = value *. 134_217_729.0
  let upper = spread -. { spread -. value }
  #(upper, value -. upper)
}

pub fn add(left: Wide, right: Wide) -> Wide {
  let Wide(high, low) = sum(left.high, right.high)
  ordered_sum(high, low +. left.low +. right.low)
}

pub fn multiply(left: Wide, right: Wide) -> Wide {
  let Wide(high, low) = product(left.high, right.high)
  ordered_sum(high, low +. left.high *. right.low +. left.low *. right.high)
}

/// The factor is a power of two.
pub fn scale(number: Wide, factor: Float) -> Wide {
  Wide(number.high *. factor, number.low *. factor)
}

pub fn divide(dividend: Float, divisor: Wide) -> Wide {
  let quotient = primitive.float_divide(dividend, divisor.high)
  let Wide(high, low) = product(quotient, divisor.high)
  let remainder = dividend -. high -. low -. quotient *. divisor.low
  ordered_sum(quotient, primitive.float_divide(remainder, divisor.high))
}

pub fn negate(number: Wide) -> Wide {
  scale(number, -1.0)
}

pub fn subtract(left: Wide, right: Wide) -> Wide {
  add(left, negate(right))
}

pub fn ratio(dividend: Wide, divisor: Wide) -> Wide {
  let rest = primitive.float_divide(dividend.low, divisor.high)
  add(divide(dividend.high, divisor), from(rest))
}

/// The number is not negative.
pub fn square_root(number: Wide) -> Wide {
  let root = primitive.square_root(number.high)
  let remainder = subtract(number, product(root, root))
  ordered_sum(root, remainder.high /. { 2.0 *. root })
}
