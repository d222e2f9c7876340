// build
pub const huge = 9_223_372_036_854_775_808

pub fn first(pair: #(a, b)) -> a {
  pair.0
}

pub fn memory() -> Int {
  0
}

pub fn double(n: Int) -> Int {
  n * 2
}

pub type Nest(a) {
  Flat(a)
  Deeper(Nest(List(a)))
}

pub fn flat(n: Int) -> Nest(Int) {
  Flat(n)
}
