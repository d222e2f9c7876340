//// Working with `Result`, the outcome of something that can fail.

@pure
@traced

/// Whether the result is a success.
pub fn is_ok(result: Result(a, e)) -> Bool {
  case result {
    Ok(_) -> True
    Error(_) -> False
  }
}

/// Whether the result is a failure.
pub fn is_error(result: Result(a, e)) -> Bool {
  !is_ok(result)
}

/// Transforms the value of a success.
pub fn map(over result: Result(a, e), with fun: fn(a) -> b) -> Result(b, e) {
  case result {
    Ok(value) -> Ok(fun(value))
    Error(error) -> Error(error)
  }
}

/// Transforms the error of a failure.
pub fn map_error(
  over result: Result(a, e),
  with fun: fn(e) -> f,
) -> Result(a, f) {
  case result {
    Ok(value) -> Ok(value)
    Error(error) -> Error(fun(error))
  }
}

/// Removes one level of nesting.
pub fn flatten(result: Result(Result(a, e), e)) -> Result(a, e) {
  try(result, fn(inner) { inner })
}

/// Passes the value of a success to a step that may itself fail.
pub fn try(
  result: Result(a, e),
  apply fun: fn(a) -> Result(b, e),
) -> Result(b, e) {
  case result {
    Ok(value) -> fun(value)
    Error(error) -> Error(error)
  }
}

/// The value of a success, or the default.
pub fn unwrap(result: Result(a, e), or default: a) -> a {
  case result {
    Ok(value) -> value
    Error(_) -> default
  }
}

/// Like `unwrap`, but computes the default only when it is needed.
pub fn lazy_unwrap(result: Result(a, e), or default: fn() -> a) -> a {
  case result {
    Ok(value) -> value
    Error(_) -> default()
  }
}

/// The error of a failure, or the default.
pub fn unwrap_error(result: Result(a, e), or default: e) -> e {
  case result {
    Ok(_) -> default
    Error(error) -> error
  }
}

/// The first result if it is a success, and otherwise the second.
pub fn or(first: Result(a, e), second: Result(a, e)) -> Result(a, e) {
  case first {
    Ok(_) -> first
    Error(_) -> second
  }
}

/// Like `or`, but computes the second result only when it is needed.
pub fn lazy_or(
  first: Result(a, e),
  second: fn() -> Result(a, e),
) -> Result(a, e) {
  case first {
    Ok(_) -> first
    Error(_) -> second()
  }
}

/// All of the values, or the first error.
pub fn all(results: List(Result(a, e))) -> Result(List(a), e) {
  use Nil <- map(first_error(results))
  values(results)
}

fn first_error(results: List(Result(a, e))) -> Result(Nil, e) {
  case results {
    [] -> Ok(Nil)
    [Ok(_), ..rest] -> first_error(rest)
    [Error(error), ..] -> Error(error)
  }
}

/// The values and the errors, each in reverse order.
pub fn partition(results: List(Result(a, e))) -> #(List(a), List(e)) {
  partition_onto(results, [], [])
}

fn partition_onto(
  results: List(Result(a, e)),
  values: List(a),
  errors: List(e),
) -> #(List(a), List(e)) {
  case results {
    [] -> #(values, errors)
    [Ok(value), ..rest] -> partition_onto(rest, [value, ..values], errors)
    [Error(error), ..rest] -> partition_onto(rest, values, [error, ..errors])
  }
}

/// Gives a success another value.
pub fn replace(result: Result(a, e), value: b) -> Result(b, e) {
  map(result, fn(_) { value })
}

/// Gives a failure another error.
pub fn replace_error(result: Result(a, e), error: f) -> Result(a, f) {
  map_error(result, fn(_) { error })
}

/// The values of the successes, in order.
pub fn values(results: List(Result(a, e))) -> List(a) {
  case results {
    [] -> []
    [Ok(value), ..rest] -> [value, ..values(rest)]
    [Error(_), ..rest] -> values(rest)
  }
}

/// Passes the error of a failure to a step that may succeed after all.
pub fn try_recover(
  result: Result(a, e),
  with fun: fn(e) -> Result(a, f),
) -> Result(a, f) {
  case result {
    Ok(value) -> Ok(value)
    Error(error) -> fun(error)
  }
}

// Removed from gleam_stdlib, but still in use

@deprecated("Use `result.try`")
pub fn then(
  result: Result(a, e),
  apply function: fn(a) -> Result(b, e),
) -> Result(b, e) {
  try(result, function)
}

@deprecated("Use `result.replace_error`")
pub fn nil_error(result: Result(a, e)) -> Result(a, Nil) {
  replace_error(result, Nil)
}

@deprecated("Use `case`")
pub fn unwrap_both(result: Result(a, a)) -> a {
  case result {
    Ok(value) | Error(value) -> value
  }
}
