//// Whole files, for programs that use no packages. The `simplifile` package
//// works too, and can do more.

pub type Error {
  NotFound
  /// The user may not do this, or a WASI host has not granted the path.
  NoAccess
  IsDirectory
  NotUtf8
  /// Any other, by its name in POSIX, such as `"ENOSPC"`.
  Other(name: String)
}

/// A few words for a message.
@external(erlang, "xo", "describe")
@external(javascript, "xo", "describe")
pub fn describe(error: Error) -> String

/// The text, exactly as it is in the file.
@external(erlang, "xo", "read")
@external(javascript, "xo", "read")
pub fn read(path: String) -> Result(String, Error)

@external(erlang, "xo", "read_bytes")
@external(javascript, "xo", "read_bytes")
pub fn read_bytes(path: String) -> Result(BitArray, Error)

/// Makes the file, or replaces what it holds.
@external(erlang, "xo", "write")
@external(javascript, "xo", "write")
pub fn write(path: String, text: String) -> Result(Nil, Error)

/// A last byte that is not whole is filled up with zeros.
@external(erlang, "xo", "write_bytes")
@external(javascript, "xo", "write_bytes")
pub fn write_bytes(path: String, bytes: BitArray) -> Result(Nil, Error)

/// The names in a directory, sorted. If one is not UTF-8, the error is `NotUtf8`.
@external(erlang, "xo", "list_directory")
@external(javascript, "xo", "list_directory")
pub fn list_directory(path: String) -> Result(List(String), Error)
