import gleam/io

pub fn main() {
  io.println("Hello, world!")
}
