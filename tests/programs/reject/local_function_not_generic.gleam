// error[type-mismatch] at line 5: a let-bound function has one type
pub fn main() {
  let same = fn(x) { x }
  same(1)
  same("one")
}
