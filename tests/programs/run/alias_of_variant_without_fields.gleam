import gleam/io
import gleam/string

pub type Shape {
  Named(name: String, sides: List(Int))
  Blank
  Pair(Shape, Int)
}

// `kept` may be `shape` itself, and outlives it.
fn wrap(shape: Shape) -> Shape {
  let kept = case shape {
    Named(..) -> Named("", [])
    other -> other
  }
  Pair(kept, case shape {
    Blank -> 0
    Named(..) -> 1
    Pair(..) -> 2
  })
}

pub fn main() {
  io.println(string.inspect(wrap(wrap(Blank))))
  io.println(string.inspect(wrap(Named("square", [1, 1, 1, 1]))))
}
