// error[wrong-arity] at line 7: the pattern leaves a field out without a spread
pub type Point {
  Point(x: Int, y: Int)
}

pub fn main(point: Point) {
  let Point(x:) = point
  x
}
