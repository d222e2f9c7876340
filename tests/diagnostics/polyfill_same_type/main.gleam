pub type Crate {
  Crate(Int)
}

@external(erlang, "crates", "empty")
pub fn empty() -> Crate
