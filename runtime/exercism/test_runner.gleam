//// Stands in for the test framework of Exercism's exercises, which loads Erlang
//// modules. Their tests are like gleeunit's.

@traced

import gleeunit

@blame_caller
pub fn main() -> Nil {
  gleeunit.main()
}
