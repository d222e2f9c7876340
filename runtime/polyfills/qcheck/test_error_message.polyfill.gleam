import gleam/dynamic/decode
import gleam/result
import xo/failure
import xo/internal/failure/term

/// A failure that has no message goes on.
fn rescue_error(body: fn() -> a) -> Result(a, String) {
  use caught <- result.map_error(failure.rescue(body))
  let message = term.entry(failure.to_dynamic(caught), "Message")
  case result.map(message, decode.run(_, decode.string)) {
    Ok(Ok(message)) -> message
    _ -> failure.raise(caught)
  }
}
