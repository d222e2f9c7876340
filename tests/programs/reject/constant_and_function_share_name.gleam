// error[duplicate-name] at line 4: a function has the name of a constant
pub const limit = 10

pub fn limit() {
  10
}
