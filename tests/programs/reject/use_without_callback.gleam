// error[use-without-callback] at line 7: the function takes no callback
fn add(a: Int, b: Int) {
  a + b
}

pub fn main() {
  use <- add(1)
  2
}
