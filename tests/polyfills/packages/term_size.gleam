@external(erlang, "absent", "get")
pub fn get() -> Result(#(Int, Int), Nil)
