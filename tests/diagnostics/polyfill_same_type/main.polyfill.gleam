pub type Crate {
  Empty
}

pub fn empty() -> Crate {
  Empty
}
