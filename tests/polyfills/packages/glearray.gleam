pub type Array(a)

@external(erlang, "absent", "new")
pub fn new() -> Array(a)

@external(erlang, "absent", "from_list")
pub fn from_list(items: List(a)) -> Array(a)

@external(erlang, "absent", "to_list")
pub fn to_list(array: Array(a)) -> List(a)

@external(erlang, "absent", "length")
pub fn length(array: Array(a)) -> Int

@external(erlang, "absent", "do_get")
pub fn do_get(array: Array(a), index: Int) -> a

@external(erlang, "absent", "do_set")
pub fn do_set(array: Array(a), index: Int, item: a) -> Array(a)

@external(erlang, "absent", "do_insert")
pub fn do_insert(array: Array(a), index: Int, item: a) -> Array(a)

@external(erlang, "absent", "copy_push")
pub fn copy_push(array: Array(a), item: a) -> Array(a)
