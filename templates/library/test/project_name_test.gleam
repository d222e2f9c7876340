import gleeunit
import project_name

pub fn main() -> Nil {
  gleeunit.main()
}

pub fn count_words_test() {
  assert project_name.count_words(" one  two ") == 2
}
