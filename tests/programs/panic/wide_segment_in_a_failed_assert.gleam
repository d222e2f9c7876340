// panics at line 3: pattern match failed
pub fn main() {
  let assert <<count:64, "N">> = <<-1:64, "H">>
  count
}
