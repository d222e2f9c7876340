@external(erlang, "gleam_time_ffi", "get_system_time")
pub fn get_system_time() -> #(Int, Int)
