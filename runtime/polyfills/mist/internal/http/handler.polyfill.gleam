//// The size of a chunk is declared as a `String`, where Erlang gives a list.

import gleam/int
import gleam/result

fn integer_to_list(int number: Int, base base: Int) -> String {
  result.unwrap(int.to_base_string(number, base), "")
}
