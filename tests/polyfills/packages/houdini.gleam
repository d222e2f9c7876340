@external(erlang, "absent", "escape")
pub fn escape(text: String) -> String
