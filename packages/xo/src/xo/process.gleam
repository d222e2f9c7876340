//// The running program: its arguments, its standard input and its exit status.
////
//// ```xo
//// loop {
////   case process.read_line() {
////     Ok(line) -> io.println(string.reverse(line))
////     Error(process.EndOfInput) -> break
////     Error(_) -> process.exit(1)
////   }
//// }
//// ```

pub type ReadError {
  /// There is no line left.
  EndOfInput
  /// What was read is not text. Reading goes on after it.
  NotUtf8(bytes: BitArray)
  /// The system refused, for a reason such as `"EISDIR"`.
  Unreadable(reason: String)
}

/// The command's arguments, without its own name. One that is not UTF-8 is a
/// failure.
@external(erlang, "xo", "arguments")
@external(javascript, "xo", "arguments")
pub fn arguments() -> List(String)

/// Ends the program. The system keeps the low eight bits of the status.
@external(erlang, "xo", "exit")
@external(javascript, "xo", "exit")
pub fn exit(status: Int) -> a

/// The next line, without its `\n` or `\r\n`. The last line needs no ending.
@external(erlang, "xo", "read_line")
@external(javascript, "xo", "read_line")
pub fn read_line() -> Result(String, ReadError)

/// All that is left of the input, which may be nothing.
@external(erlang, "xo", "read_all")
@external(javascript, "xo", "read_all")
pub fn read_all() -> Result(String, ReadError)

/// The next `count` bytes, as they are. There are fewer only at the end.
@external(erlang, "xo", "read_bytes")
@external(javascript, "xo", "read_bytes")
pub fn read_bytes(count: Int) -> Result(BitArray, ReadError)
