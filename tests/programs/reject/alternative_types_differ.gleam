// error[type-mismatch] at line 4: one name has two types
pub fn main(result: Result(Int, String)) {
  case result {
    Ok(value) | Error(value) -> value
  }
}
