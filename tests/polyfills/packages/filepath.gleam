@external(erlang, "absent", "is_windows")
pub fn is_windows() -> Bool
