// error[type-mismatch] at line 4: a variable is an int segment unless it says otherwise
pub fn main() {
  let name = "xo"
  <<name>>
}
