// error[type-mismatch] at line 9: the kept field still has the old type
pub type Pair(a) {
  Pair(left: a, right: a)
}

pub fn main() {
  let pair = Pair(1, 2)
  Pair(
    ..pair,
    left: "one",
  )
}
