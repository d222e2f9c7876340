@external(erlang, "gleam_time_ffi", "local_time_offset_seconds")
pub fn local_time_offset_seconds() -> Int
