//// Mutable, growable rows of bytes. A row is shared by reference: a change
//// made through one name shows through every other. `==` compares the
//// contents. Wherever an Int is stored, its low eight bits are kept.
////
//// ```xo
//// let row = bytes.new(4, 0)
//// row[1] = 255
//// assert bytes.to_bit_array(row) == <<0, 255, 0, 0>>
//// ```

/// The cell holds a buffer, which is replaced as the row grows. Its `used`
/// is the length.
pub type Bytes

/// A new row with no bytes, for `push` to fill.
@external(erlang, "xo", "empty")
@external(javascript, "xo", "empty")
pub fn empty() -> Bytes

/// A row of copies of one byte. It is empty if `length` is not positive.
@external(erlang, "xo", "new")
@external(javascript, "xo", "new")
pub fn new(length: Int, fill: Int) -> Bytes

/// A row of a list's numbers.
@external(erlang, "xo", "from_list")
@external(javascript, "xo", "from_list")
pub fn from_list(list: List(Int)) -> Bytes

/// The bytes as they are now, each from 0 to 255.
@external(erlang, "xo", "to_list")
@external(javascript, "xo", "to_list")
pub fn to_list(bytes: Bytes) -> List(Int)

/// A copy of a bit array, filled up to a whole byte with zeros.
@external(erlang, "xo", "from_bit_array")
@external(javascript, "xo", "from_bit_array")
pub fn from_bit_array(source: BitArray) -> Bytes

/// The bytes as they are now. Later changes to the row do not show in it.
@external(erlang, "xo", "to_bit_array")
@external(javascript, "xo", "to_bit_array")
pub fn to_bit_array(bytes: Bytes) -> BitArray

/// A separate row with the same bytes.
@external(erlang, "xo", "copy")
@external(javascript, "xo", "copy")
pub fn copy(bytes: Bytes) -> Bytes

/// The number of bytes, in constant time.
@external(erlang, "xo", "length")
@external(javascript, "xo", "length")
pub fn length(bytes: Bytes) -> Int

/// What `bytes[index]` does. An index out of bounds is a failure.
@external(erlang, "xo", "get")
@external(javascript, "xo", "get")
pub fn get(bytes: Bytes, index: Int) -> Int

/// What `bytes[index] = value` does. An index out of bounds is a failure.
@external(erlang, "xo", "set")
@external(javascript, "xo", "set")
pub fn set(bytes: Bytes, index: Int, value: Int) -> Nil

/// Adds a byte at the end, in constant time on average.
@external(erlang, "xo", "push")
@external(javascript, "xo", "push")
pub fn push(bytes: Bytes, value: Int) -> Nil

/// Removes the last byte and gives it, unless the row is empty.
@external(erlang, "xo", "pop")
@external(javascript, "xo", "pop")
pub fn pop(bytes: Bytes) -> Result(Int, Nil)
