//// Bytes that are read or written a part at a time: a file, a standard stream, a socket or a command's pipe.
////
//// ```gleam
//// use log <- stream.with("log.txt", stream.Append)
//// stream.write(log, "started\n")
//// ```

/// Any process may use it. It is closed when the one that opened it ends.
pub type Stream

pub type Mode {
  Read
  /// Makes the file, or empties it.
  Write
  /// Makes the file if need be. Every write goes to its end.
  Append
  /// Makes the file if need be, and keeps what it holds.
  ReadAndWrite
  /// Makes the file, unless there is one. Of several programs that try at once, one succeeds.
  Create
}

/// In bytes. An offset may be negative.
pub type Place {
  FromStart(offset: Int)
  FromHere(offset: Int)
  FromEnd(offset: Int)
}

pub type Error

/// A few words for a message.
@external(erlang, "xo", "describe")
@external(javascript, "xo", "describe")
pub fn describe(error: Error) -> String

@external(erlang, "xo", "open")
@external(javascript, "xo", "open")
pub fn open(path: String, mode: Mode) -> Result(Stream, Error)

/// Opens a file for `body`, and closes it afterwards, even after a failure.
@external(erlang, "xo", "with")
@external(javascript, "xo", "with")
pub fn with(
  path: String,
  mode: Mode,
  body: fn(Stream) -> Result(a, Error),
) -> Result(a, Error)

/// It shares what has been read ahead with `xo/process`.
@external(erlang, "xo", "standard_input")
@external(javascript, "xo", "standard_input")
pub fn standard_input() -> Stream

/// What is written keeps its order with what `gleam/io` prints.
@external(erlang, "xo", "standard_output")
@external(javascript, "xo", "standard_output")
pub fn standard_output() -> Stream

@external(erlang, "xo", "standard_error")
@external(javascript, "xo", "standard_error")
pub fn standard_error() -> Stream

/// At least one byte, and as many up to `most` as there are without more waiting.
@external(erlang, "xo", "read")
@external(javascript, "xo", "read")
pub fn read(stream: Stream, most: Int) -> Result(BitArray, Error)

/// If the stream ends sooner, what was left of it is lost.
@external(erlang, "xo", "read_exactly")
@external(javascript, "xo", "read_exactly")
pub fn read_exactly(stream: Stream, count: Int) -> Result(BitArray, Error)

/// The next line, without its `\n` or `\r\n`. The last line needs no ending.
@external(erlang, "xo", "read_line")
@external(javascript, "xo", "read_line")
pub fn read_line(stream: Stream) -> Result(String, Error)

/// All that is left, which may be nothing.
@external(erlang, "xo", "read_rest")
@external(javascript, "xo", "read_rest")
pub fn read_rest(stream: Stream) -> Result(BitArray, Error)

/// Each write goes to the system at once, so a few large ones are faster than many small ones.
@external(erlang, "xo", "write")
@external(javascript, "xo", "write")
pub fn write(stream: Stream, text: String) -> Result(Nil, Error)

/// A last byte that is not whole is filled up with zeros.
@external(erlang, "xo", "write_bytes")
@external(javascript, "xo", "write_bytes")
pub fn write_bytes(stream: Stream, bytes: BitArray) -> Result(Nil, Error)

/// Writes all that is left of one stream to another, in constant memory. Gives the number of bytes.
@external(erlang, "xo", "copy")
@external(javascript, "xo", "copy")
pub fn copy(from source: Stream, to target: Stream) -> Result(Int, Error)

/// Gives the new offset from the start. Only a regular file has one: the error for the rest is `Other("ESPIPE")`.
@external(erlang, "xo", "seek")
@external(javascript, "xo", "seek")
pub fn seek(stream: Stream, place: Place) -> Result(Int, Error)

/// The standard streams stay open.
@external(erlang, "xo", "close")
@external(javascript, "xo", "close")
pub fn close(stream: Stream) -> Result(Nil, Error)
