//// The terminal, for a program that reads keys as they are pressed.
////
//// ```xo
//// let assert Ok(Nil) = terminal.enter_raw_mode()
//// while terminal.read_keys() != Ok("q") {
////   io.println("q quits")
//// }
//// ```

pub type Size {
  Size(rows: Int, columns: Int)
}

/// An error if standard output is not a terminal.
@external(erlang, "xo", "size")
@external(javascript, "xo", "size")
pub fn size() -> Result(Size, Nil)

/// From now on keys come at once, and are not shown. Ctrl-C is still a signal. The mode is left when the program
/// ends. An error if standard input is not a terminal.
@external(erlang, "xo", "enter_raw_mode")
@external(javascript, "xo", "enter_raw_mode")
pub fn enter_raw_mode() -> Result(Nil, Nil)

@external(erlang, "xo", "leave_raw_mode")
@external(javascript, "xo", "leave_raw_mode")
pub fn leave_raw_mode() -> Nil

/// Waits for a key, and gives all that has come. Enter is `"\r"`, and the up arrow is `"\u{1B}[A"`. An error at the
/// end of the input.
@external(erlang, "xo", "read_keys")
@external(javascript, "xo", "read_keys")
pub fn read_keys() -> Result(String, Nil)
