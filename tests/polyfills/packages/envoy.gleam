import gleam/dict.{type Dict}

@external(erlang, "absent", "get")
pub fn get(name: String) -> Result(String, Nil)

@external(erlang, "absent", "set")
pub fn set(name: String, value: String) -> Nil

@external(erlang, "absent", "unset")
pub fn unset(name: String) -> Nil

@external(erlang, "absent", "all")
pub fn all() -> Dict(String, String)
