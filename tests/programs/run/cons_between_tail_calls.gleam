// A list that two functions build between them, or whose tail is a `case`,
// takes no stack.
import gleam/int
import gleam/io
import gleam/list

fn keep(n) {
  case n % 3 {
    _ if n == 0 -> []
    0 -> [n, ..keep(n - 1)]
    _ -> skip(n - 1)
  }
}

fn skip(n) {
  case n {
    0 -> []
    _ -> keep(n)
  }
}

fn count_down(n) {
  [
    n,
    ..case n {
      0 -> []
      _ -> count_down(n - 1)
    }
  ]
}

pub fn main() {
  use items <- list.each([keep(1_000_000), count_down(1_000_000)])
  io.println(int.to_string(int.sum(items)))
}
