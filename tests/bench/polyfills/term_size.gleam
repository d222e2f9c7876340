import gleam/int
import gleam/io
import gleam/result
import term_size

pub fn main() {
  io.println(int.to_string(result.unwrap(term_size.columns(), 80)))
}
