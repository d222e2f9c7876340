//// Assertions for tests. A failure is reported at the caller's line, with the
//// values that it was given.

@traced

import gleam/option.{type Option, None, Some}
import xo/internal/failure
import xo/internal/primitive
import xo/internal/testing.{add_line}

@blame_caller
pub fn equal(a: t, b: t) -> Nil {
  case a == b {
    True -> Nil
    False ->
      fail_with(
        "should be equal" |> add_line("left", a) |> add_line("right", b),
      )
  }
}

@blame_caller
pub fn not_equal(a: t, b: t) -> Nil {
  case a == b {
    False -> Nil
    True -> fail_with("should not be equal" |> add_line("both", a))
  }
}

@blame_caller
pub fn be_ok(a: Result(a, e)) -> a {
  case a {
    Ok(value) -> value
    Error(_) -> fail_with("should be Ok" |> add_line("value", a))
  }
}

@blame_caller
pub fn be_error(a: Result(a, e)) -> e {
  case a {
    Error(error) -> error
    Ok(_) -> fail_with("should be an Error" |> add_line("value", a))
  }
}

@blame_caller
pub fn be_some(a: Option(a)) -> a {
  case a {
    Some(value) -> value
    None -> fail_with("should be Some" |> add_line("value", a))
  }
}

@blame_caller
pub fn be_none(a: Option(a)) -> Nil {
  case a {
    None -> Nil
    Some(_) -> fail_with("should be None" |> add_line("value", a))
  }
}

@blame_caller
pub fn be_true(actual: Bool) -> Nil {
  equal(actual, True)
}

@blame_caller
pub fn be_false(actual: Bool) -> Nil {
  equal(actual, False)
}

@blame_caller
pub fn fail() -> Nil {
  fail_with("should not get here")
}

@blame_caller
fn fail_with(message: String) -> a {
  failure.fail(primitive.site(), message)
  primitive.trap()
}
