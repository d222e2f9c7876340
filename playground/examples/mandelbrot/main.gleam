//// Choose O2 and open the WAT tab: `escape` has become a loop over
//// four machine floats, with nothing on the heap.

import gleam/int
import gleam/io
import gleam/string

const shades = " .,:-=+*%#@"

/// How many steps a point takes to leave, up to 40.
fn escape(x: Float, y: Float, cx: Float, cy: Float, steps: Int) -> Int {
  case steps == 40 || x *. x +. y *. y >. 4.0 {
    True -> steps
    False ->
      escape(x *. x -. y *. y +. cx, 2.0 *. x *. y +. cy, cx, cy, steps + 1)
  }
}

fn row(y: Float) -> String {
  use line, column <- int.range(from: 0, to: 44, with: "")
  let x = int.to_float(column) /. 16.0 -. 2.05
  line <> string.slice(shades, escape(0.0, 0.0, x, y, 0) / 4, 1)
}

pub fn main() {
  use _, index <- int.range(from: -7, to: 8, with: Nil)
  io.println(row(int.to_float(index) /. 6.5))
}
