@deprecated("Use the `Port` of gleam/erlang/port")
pub type Port
