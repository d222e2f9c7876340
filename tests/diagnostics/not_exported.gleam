// build
pub const huge = 9_223_372_036_854_775_808

pub fn greet(name: String) -> String {
  "Hello, " <> name
}

pub fn memory() -> Int {
  0
}

pub fn double(n: Int) -> Int {
  n * 2
}
