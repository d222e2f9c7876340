import gleam/result
import xo/internal/erlang/io as terminal
import xo/process

fn is_windows() -> Bool {
  False
}

fn exit(status: Int) -> Nil {
  process.exit(status)
}

fn get_line(prompt: String) -> Result(String, Nil) {
  result.replace_error(terminal.ask(prompt), Nil)
}
