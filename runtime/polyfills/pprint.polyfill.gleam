import gleam/dynamic.{type Dynamic}

pub fn from(value: a) -> Dynamic {
  dynamic.from(value)
}
