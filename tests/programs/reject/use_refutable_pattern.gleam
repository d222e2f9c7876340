// error[refutable-pattern] at line 5: the pattern of use can fail
import gleam/list

pub fn main(results: List(Result(Int, Nil))) {
  use Ok(n) <- list.map(results)
  n
}
