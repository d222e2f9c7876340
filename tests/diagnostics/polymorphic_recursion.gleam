// build: the type grows at each step of the comparison.
pub type Nested(a) {
  Flat(a)
  Deeper(Nested(#(a, Int)))
}

pub fn main() {
  let value = Flat(1)
  [value] == [Flat(2)]
}
