// error[unknown-field] at line 12: a function's result may be any variant
pub type Shape {
  Circle(radius: Int)
  Square(side: Int)
}

fn unit() {
  Circle(1)
}

pub fn main() {
  unit().radius
}
