@external(erlang, "absent", "get_system_time")
pub fn get_system_time() -> #(Int, Int)
