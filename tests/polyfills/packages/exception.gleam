import gleam/dynamic.{type Dynamic}

pub type Exception {
  Errored(Dynamic)
  Thrown(Dynamic)
  Exited(Dynamic)
}

@external(erlang, "exception_ffi", "rescue")
pub fn rescue(body: fn() -> a) -> Result(a, Exception)

@external(erlang, "exception_ffi", "defer")
pub fn defer(cleanup: fn() -> b, body: fn() -> a) -> a

@external(erlang, "exception_ffi", "on_crash")
pub fn on_crash(cleanup: fn() -> b, body: fn() -> a) -> a
