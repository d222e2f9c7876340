// build
pub fn main(arguments: List(String)) {
  arguments
}
