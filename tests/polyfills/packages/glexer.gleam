@external(erlang, "absent", "slice_bytes")
pub fn slice_bytes(text: String, start: Int, size: Int) -> String

@external(erlang, "absent", "drop_byte")
pub fn drop_byte(text: String) -> String
