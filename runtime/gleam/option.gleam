//// Values that may be absent.

@pure
@traced

pub type Option(a) {
  Some(a)
  None
}

/// All of the values, or `None` if any is absent.
pub fn all(list: List(Option(a))) -> Option(List(a)) {
  case has_none(list) {
    True -> None
    False -> Some(values(list))
  }
}

fn has_none(options: List(Option(a))) -> Bool {
  case options {
    [] -> False
    [option, ..rest] -> is_none(option) || has_none(rest)
  }
}

/// Whether there is a value.
pub fn is_some(option: Option(a)) -> Bool {
  case option {
    Some(_) -> True
    None -> False
  }
}

/// Whether there is no value.
pub fn is_none(option: Option(a)) -> Bool {
  !is_some(option)
}

/// Turns `Some` into `Ok`, and `None` into the given error.
pub fn to_result(option: Option(a), error: e) -> Result(a, e) {
  case option {
    Some(value) -> Ok(value)
    None -> Error(error)
  }
}

/// Turns `Ok` into `Some`, and any error into `None`.
pub fn from_result(result: Result(a, e)) -> Option(a) {
  case result {
    Ok(value) -> Some(value)
    Error(_) -> None
  }
}

/// The value, or the default if there is none.
pub fn unwrap(option: Option(a), or default: a) -> a {
  case option {
    Some(value) -> value
    None -> default
  }
}

/// Like `unwrap`, but computes the default only when it is needed.
pub fn lazy_unwrap(option: Option(a), or default: fn() -> a) -> a {
  case option {
    Some(value) -> value
    None -> default()
  }
}

/// Transforms the value, if there is one.
pub fn map(over option: Option(a), with fun: fn(a) -> b) -> Option(b) {
  case option {
    Some(value) -> Some(fun(value))
    None -> None
  }
}

/// Removes one level of nesting.
pub fn flatten(option: Option(Option(a))) -> Option(a) {
  unwrap(option, or: None)
}

/// Passes the value, if there is one, to a step that may itself give none.
pub fn then(option: Option(a), apply fun: fn(a) -> Option(b)) -> Option(b) {
  case option {
    Some(value) -> fun(value)
    None -> None
  }
}

/// The first option if it has a value, and otherwise the second.
pub fn or(first: Option(a), second: Option(a)) -> Option(a) {
  case first {
    Some(_) -> first
    None -> second
  }
}

/// Like `or`, but computes the second option only when it is needed.
pub fn lazy_or(first: Option(a), second: fn() -> Option(a)) -> Option(a) {
  case first {
    Some(_) -> first
    None -> second()
  }
}

/// The values that are present, in order.
pub fn values(options: List(Option(a))) -> List(a) {
  case options {
    [] -> []
    [Some(value), ..rest] -> [value, ..values(rest)]
    [None, ..rest] -> values(rest)
  }
}
