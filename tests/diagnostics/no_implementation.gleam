// build: only the function that the program reaches is an error.
@external(erlang, "clock", "now")
fn now() -> Int

@external(erlang, "clock", "zone")
pub fn zone() -> Int

fn elapsed(since) {
  now() - since
}

pub fn main() {
  elapsed(0)
}
