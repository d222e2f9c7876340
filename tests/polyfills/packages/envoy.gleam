import gleam/dict.{type Dict}

@external(erlang, "envoy_ffi", "get")
pub fn get(name: String) -> Result(String, Nil)

@external(erlang, "envoy_ffi", "set")
pub fn set(name: String, value: String) -> Nil

@external(erlang, "envoy_ffi", "unset")
pub fn unset(name: String) -> Nil

@external(erlang, "envoy_ffi", "all")
pub fn all() -> Dict(String, String)
