@external(erlang, "term_size_ffi", "get")
pub fn get() -> Result(#(Int, Int), Nil)
