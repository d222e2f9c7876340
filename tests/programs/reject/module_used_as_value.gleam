// error[module-as-value] at line 5: a module is not a value
import gleam/list

pub fn main() {
  let helpers = list
  helpers
}
