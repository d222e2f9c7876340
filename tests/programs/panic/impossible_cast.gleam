// panics at line 8: cannot cast "one" to Int
import gleam/io

@external(erlang, "gleam_stdlib", "identity")
fn coerce(value: a) -> b

pub fn main() {
  let assert Ok(1) = coerce(Ok("one"))
  io.println("unreachable")
}
