pub trait Show(a) {
}

pub effect Log {
}

pub fn attempt(value) {
  value?
}

pub fn nested() {
  fn inner() { 1 }
}

pub fn constrained(value: a) -> a where Show(a) {
  value
}

pub fn handled() {
  handle { 1 } with Log { fn log(line) { line } }
}

pub fn assigned() {
  let mut count = 1
}
