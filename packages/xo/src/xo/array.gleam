//// Mutable, growable arrays. An array is shared by reference: a change made
//// through one name shows through every other. `==` compares the elements.
////
//// ```xo
//// let squares = array.new(10, 0)
//// for n in 0..9 {
////   squares[n] = n * n
//// }
//// ```

/// The cell holds the storage, which is replaced as the array grows.
pub type Array(a)

/// A new array with no elements, for `push` to fill.
@external(erlang, "xo", "empty")
@external(javascript, "xo", "empty")
pub fn empty() -> Array(a)

/// An array of copies of one value. It is empty if `length` is not positive.
@external(erlang, "xo", "new")
@external(javascript, "xo", "new")
pub fn new(length: Int, fill: a) -> Array(a)

/// An array whose elements are a function of their indices.
@external(erlang, "xo", "initialise")
@external(javascript, "xo", "initialise")
pub fn initialise(length: Int, element: fn(Int) -> a) -> Array(a)

/// An array of a list's elements.
@external(erlang, "xo", "from_list")
@external(javascript, "xo", "from_list")
pub fn from_list(list: List(a)) -> Array(a)

/// The elements as they are now.
@external(erlang, "xo", "to_list")
@external(javascript, "xo", "to_list")
pub fn to_list(array: Array(a)) -> List(a)

/// A separate array with the same elements.
@external(erlang, "xo", "copy")
@external(javascript, "xo", "copy")
pub fn copy(array: Array(a)) -> Array(a)

/// The number of elements, in constant time.
@external(erlang, "xo", "length")
@external(javascript, "xo", "length")
pub fn length(array: Array(a)) -> Int

/// What `array[index]` does. An index out of bounds is a failure.
@external(erlang, "xo", "get")
@external(javascript, "xo", "get")
pub fn get(array: Array(a), index: Int) -> a

/// What `array[index] = value` does. An index out of bounds is a failure.
@external(erlang, "xo", "set")
@external(javascript, "xo", "set")
pub fn set(array: Array(a), index: Int, value: a) -> Nil

/// Adds an element at the end, in amortised constant time.
@external(erlang, "xo", "push")
@external(javascript, "xo", "push")
pub fn push(array: Array(a), value: a) -> Nil

/// Removes the element at the end, and gives it.
@external(erlang, "xo", "pop")
@external(javascript, "xo", "pop")
pub fn pop(array: Array(a)) -> Result(a, Nil)
