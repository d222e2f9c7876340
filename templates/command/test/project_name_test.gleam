import gleeunit
import project_name

pub fn main() -> Nil {
  gleeunit.main()
}

pub fn greeting_test() {
  assert project_name.greeting("Ada") == "Hello, Ada!"
}
