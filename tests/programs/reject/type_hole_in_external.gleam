// error[unexpected-type-hole] at line 3: an external function's type must be complete
@external(erlang, "lists", "reverse")
pub fn reverse(items: List(_)) -> List(Int)
