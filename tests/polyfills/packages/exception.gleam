@external(erlang, "exception_ffi", "rescue")
pub fn rescue(body: fn() -> a) -> Result(a, Nil)

@external(erlang, "exception_ffi", "defer")
pub fn defer(cleanup: fn() -> b, body: fn() -> a) -> a
