import makers

pub fn mixed() {
  [makers.north(), makers.south()]
}

pub fn compared() {
  Ok(makers.north()) == Ok(makers.south())
}

pub fn variables(outer: a, items: List(b)) {
  let inner = fn(value) { [value] }
  inner(outer) == items
}
