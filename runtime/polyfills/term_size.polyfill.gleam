import gleam/result
import xo/internal/os

fn get() -> Result(#(Int, Int), Nil) {
  result.replace_error(os.terminal_size(), Nil)
}
