@external(erlang, "absent", "local_time_offset_seconds")
pub fn local_time_offset_seconds() -> Int
