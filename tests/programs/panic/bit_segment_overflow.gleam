// panics at line 4: overflow
pub fn main() {
  let assert <<-1:64-signed>> = <<-1:64>>
  let assert <<value:64>> = <<-1:64>>
  value
}
