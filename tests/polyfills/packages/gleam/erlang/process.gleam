pub type Mark

pub opaque type Subject(message) {
  Subject(Mark)
}

@external(erlang, "erlang", "make_ref")
fn mark() -> Mark

pub fn new_subject() -> Subject(message) {
  Subject(mark())
}

@external(erlang, "gleam_erlang_ffi", "send")
pub fn send(subject: Subject(message), message: message) -> Nil

@external(erlang, "gleam_erlang_ffi", "receive")
pub fn receive(subject: Subject(message), timeout: Int) -> Result(message, Nil)
