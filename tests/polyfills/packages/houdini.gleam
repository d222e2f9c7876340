@external(erlang, "houdini_ffi", "escape")
pub fn escape(text: String) -> String
