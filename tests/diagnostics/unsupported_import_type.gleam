// build
pub type Nest(a) {
  Flat(a)
  Deeper(Nest(List(a)))
}

@external(wasm, "host", "total")
fn total(numbers: Nest(Int)) -> Int

pub fn main() {
  total(Flat(1))
}
