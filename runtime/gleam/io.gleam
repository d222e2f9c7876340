//// Writing text to standard output and standard error.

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
