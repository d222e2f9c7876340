//// Writing text to standard output and standard error.

@traced

import xo/internal/system

/// Writes to standard output, with nothing added.
pub fn print(string: String) -> Nil {
  system.print(system.standard_output, string, False)
}

/// Writes a line to standard output.
pub fn println(string: String) -> Nil {
  system.print(system.standard_output, string, True)
}

/// Writes to standard error, with nothing added.
pub fn print_error(string: String) -> Nil {
  system.print(system.standard_error, string, False)
}

/// Writes a line to standard error.
pub fn println_error(string: String) -> Nil {
  system.print(system.standard_error, string, True)
}

// Removed from gleam_stdlib, but still in use

@deprecated("Use `echo`")
pub fn debug(term: anything) -> anything {
  println_error(inspect(term))
  term
}

/// Importing the real one would make every program pay for checking it.
@primitive
fn inspect(term: anything) -> String
