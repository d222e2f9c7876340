// build
@external(wasm, "host", "total")
fn total(numbers: List(Int)) -> Int

pub fn main() {
  total([1, 2])
}
