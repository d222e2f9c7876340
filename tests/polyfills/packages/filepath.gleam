@external(erlang, "filepath_ffi", "is_windows")
pub fn is_windows() -> Bool
