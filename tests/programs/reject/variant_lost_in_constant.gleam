// error[inexhaustive-case] at line 10: a constant may be any variant
pub type Light {
  Red
  Green
}

const start = Red

pub fn main() {
  case start {
    Red -> 1
  }
}
