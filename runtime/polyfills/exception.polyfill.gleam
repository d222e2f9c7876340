import xo/failure
import xo/internal/failure/term

fn rescue(body: fn() -> a) -> Result(a, error) {
  term.rescue(body)
}

fn defer(cleanup: fn() -> b, body: fn() -> a) -> a {
  failure.defer(cleanup, body)
}

fn on_crash(cleanup: fn() -> b, body: fn() -> a) -> a {
  failure.on_crash(cleanup, body)
}
