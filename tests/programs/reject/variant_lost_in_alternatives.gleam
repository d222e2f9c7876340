// error[unknown-field] at line 9: either variant may have matched
pub type Shape {
  Circle(radius: Int)
  Square(side: Int)
}

pub fn size(shape: Shape) {
  case shape {
    Circle(..) | Square(..) -> shape.radius
  }
}
