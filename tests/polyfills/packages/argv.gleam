@external(erlang, "absent", "do")
pub fn do() -> #(String, String, List(String))
