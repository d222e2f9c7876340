//// A failure cannot be caught, so it ends the program from inside these too.

fn rescue(body: fn() -> a) -> Result(a, error) {
  Ok(body())
}

fn defer(cleanup: fn() -> b, body: fn() -> a) -> a {
  let value = body()
  cleanup()
  value
}

fn on_crash(_cleanup: fn() -> b, body: fn() -> a) -> a {
  body()
}
