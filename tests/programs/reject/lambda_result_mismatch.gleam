// error[type-mismatch] at line 5: the predicate gives an int
import gleam/list

pub fn main() {
  list.filter([1, 2], fn(n) {
    let half = n / 2
    half
  })
}
