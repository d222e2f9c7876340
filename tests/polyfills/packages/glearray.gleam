pub type Array(a)

@external(erlang, "glearray_ffi", "new")
pub fn new() -> Array(a)

@external(erlang, "glearray_ffi", "from_list")
pub fn from_list(items: List(a)) -> Array(a)

@external(erlang, "glearray_ffi", "to_list")
pub fn to_list(array: Array(a)) -> List(a)

@external(erlang, "glearray_ffi", "length")
pub fn length(array: Array(a)) -> Int

@external(erlang, "glearray_ffi", "do_get")
pub fn do_get(array: Array(a), index: Int) -> a

@external(erlang, "glearray_ffi", "do_set")
pub fn do_set(array: Array(a), index: Int, item: a) -> Array(a)

@external(erlang, "glearray_ffi", "do_insert")
pub fn do_insert(array: Array(a), index: Int, item: a) -> Array(a)

@external(erlang, "glearray_ffi", "copy_push")
pub fn copy_push(array: Array(a), item: a) -> Array(a)
