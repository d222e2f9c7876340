// panics at line 6: pattern match failed
import gleam/io
import xo/failure

fn first(items: List(a)) -> a {
  let assert [item, ..] = items
  item
}

pub fn main() {
  let assert Error(caught) = failure.rescue(fn() { first([]) })
  io.println("caught")
  failure.raise(caught)
}
