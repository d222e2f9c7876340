/// WASI and every native target separate the parts of a path with `/`.
fn is_windows() -> Bool {
  False
}
