@external(erlang, "foreign", "rescue")
pub fn rescue(body: fn() -> a) -> Result(a, Nil)

@external(erlang, "foreign", "defer")
pub fn defer(cleanup: fn() -> b, body: fn() -> a) -> a
