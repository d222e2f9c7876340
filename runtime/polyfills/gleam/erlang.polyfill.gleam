import xo/internal/erlang/io as terminal
import xo/internal/failure/term

fn rescue(body: fn() -> a) -> Result(a, error) {
  term.rescue(body)
}

fn get_line(prompt: String) -> Result(String, GetLineError) {
  case terminal.ask(prompt) {
    Ok("") -> Error(Eof)
    Ok(line) -> Ok(line)
    Error(_) -> Error(NoData)
  }
}
