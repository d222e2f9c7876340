// error[type-mismatch] at line 2: the value is not of the annotated type
pub const sizes: List(Int) = [
  1.5,
]
