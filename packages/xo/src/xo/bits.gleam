//// Bitwise operations, for `Int` and every sized integer type.
////
//// ```xo
//// let flags: U8 = 0b1010
//// assert bits.shift_left(bits.xor(flags, 0b11), 5) == 0b0010_0000
//// ```

/// The bits that are set in both.
@external(erlang, "xo", "and")
@external(javascript, "xo", "and")
pub fn and(left: a, right: a) -> a

/// The bits that are set in either.
@external(erlang, "xo", "or")
@external(javascript, "xo", "or")
pub fn or(left: a, right: a) -> a

/// The bits that are set in just one.
@external(erlang, "xo", "xor")
@external(javascript, "xo", "xor")
pub fn xor(left: a, right: a) -> a

/// Each bit flipped.
@external(erlang, "xo", "not")
@external(javascript, "xo", "not")
pub fn not(value: a) -> a

/// Moves the bits up by a count of any integer type, or down by a negative one.
/// A sized number loses those that leave it.
@external(erlang, "xo", "shift_left")
@external(javascript, "xo", "shift_left")
pub fn shift_left(value: a, count: b) -> a

/// Moves the bits down, or up by a negative count. A signed number keeps its
/// sign.
@external(erlang, "xo", "shift_right")
@external(javascript, "xo", "shift_right")
pub fn shift_right(value: a, count: b) -> a
