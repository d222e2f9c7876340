import xo/internal/os

/// A compiled program is its own runtime.
fn do() -> #(String, String, List(String)) {
  let #(program, arguments) = os.command_line()
  #(program, program, arguments)
}
