import xo/internal/erlang/io as terminal

/// A failure cannot be caught.
fn rescue(body: fn() -> a) -> Result(a, error) {
  Ok(body())
}

fn get_line(prompt: String) -> Result(String, GetLineError) {
  case terminal.ask(prompt) {
    Ok("") -> Error(Eof)
    Ok(line) -> Ok(line)
    Error(_) -> Error(NoData)
  }
}
