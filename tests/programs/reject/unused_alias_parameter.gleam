// error[unused-type-parameter] at line 2: the alias ignores its parameter
pub type Count(item) =
  Int
