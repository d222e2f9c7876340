pub type Shape {
  Circle(radius: Float)
  Group(List(Shape), name: String)
}

@external(javascript, "./shape_ffi.mjs", "grow")
pub fn grow(shape: Shape) -> Shape
