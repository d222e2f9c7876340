import gleeunit
import project_name

pub fn main() -> Nil {
  gleeunit.main()
}

pub fn reaching_the_coin_scores_test() {
  let start = project_name.init()
  assert project_name.step(start, 10.0, 0.0).score == 0
  assert project_name.step(start, 400.0, 0.0).score == 1
}
