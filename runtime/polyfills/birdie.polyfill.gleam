import gleam/io
import xo/process

fn is_windows() -> Bool {
  False
}

fn exit(status: Int) -> Nil {
  process.exit(status)
}

fn get_line(prompt: String) -> Result(String, Nil) {
  io.print(prompt)
  case process.read_line() {
    Ok(line) -> Ok(line <> "\n")
    Error(_) -> Error(Nil)
  }
}
