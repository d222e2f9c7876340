@external(erlang, "glexer_ffi", "slice_bytes")
pub fn slice_bytes(text: String, start: Int, size: Int) -> String

@external(erlang, "glexer_ffi", "drop_byte")
pub fn drop_byte(text: String) -> String
