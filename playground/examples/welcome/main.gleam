//// This is Gleam, compiled to WebAssembly in your browser.
//// Edit it and it runs again. Hover over a name for its type.

import gleam/float
import gleam/int
import gleam/io
import gleam/list
import gleam/string

/// A figure in the plane.
pub type Shape {
  Circle(radius: Float)
  Rectangle(width: Float, height: Float)
}

/// How much paint it takes.
fn area(shape: Shape) -> Float {
  case shape {
    Circle(radius:) -> 3.14159 *. radius *. radius
    Rectangle(width:, height:) -> width *. height
  }
}

pub fn main() {
  [Circle(2.5), Rectangle(3.0, 4.0), Circle(1.0)]
  |> list.map(area)
  |> list.sort(float.compare)
  |> list.map(float.round)
  |> list.each(fn(size) {
    io.println(string.repeat("●", size) <> " " <> int.to_string(size))
  })
}
