// error[wrong-arity] at line 8: the call has all of its arguments already
fn add(a, b) {
  a + b
}

pub fn main() {
  1
  |> add(2, 3)
}
