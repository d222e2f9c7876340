@external(erlang, "argv_ffi", "do")
pub fn do() -> #(String, String, List(String))
