// error[missing-body] at line 2: a function has no implementation
pub fn answer() -> Int
