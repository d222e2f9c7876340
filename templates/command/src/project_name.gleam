import gleam/io

pub fn main() -> Nil {
  io.println(greeting("world"))
}

/// What the program says to someone.
pub fn greeting(name: String) -> String {
  "Hello, " <> name <> "!"
}
