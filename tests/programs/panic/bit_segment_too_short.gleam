// panics at line 4
pub fn main() {
  let byte = <<1>>
  <<byte:bits-size(9)>>
}
