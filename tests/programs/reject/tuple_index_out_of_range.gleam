// error[tuple-index-out-of-range] at line 4: a pair has no third element
pub fn main() {
  let pair = #(1, 2)
  pair.2
}
