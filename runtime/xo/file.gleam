//// Whole files, for programs that use no packages. The `simplifile` package
//// works too, and can do more.

@traced

import gleam/list
import gleam/result
import xo/internal/bits
import xo/internal/os/common
import xo/internal/os/error
import xo/internal/os/files
import xo/internal/text/utf8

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
pub fn describe(error: Error) -> String {
  case error {
    NotFound -> "there is no such file or directory"
    NoAccess -> "access is denied"
    IsDirectory -> "it is a directory"
    NotUtf8 -> "it is not UTF-8 text"
    Other(name) -> "the system reported " <> name
  }
}

fn explain(outcome: Result(a, error.Error)) -> Result(a, Error) {
  use number <- result.map_error(outcome)
  case error.name(number) {
    "ENOENT" -> NotFound
    "EACCES" | "EPERM" | "ENOTCAPABLE" -> NoAccess
    "EISDIR" -> IsDirectory
    name -> Other(name)
  }
}

/// The text, exactly as it is in the file.
pub fn read(path: String) -> Result(String, Error) {
  use bytes <- result.try(explain(files.read(path)))
  case utf8.is_valid(bytes) {
    True -> Ok(bytes)
    False -> Error(NotUtf8)
  }
}

pub fn read_bytes(path: String) -> Result(BitArray, Error) {
  explain(result.map(files.read(path), bits.from_string))
}

/// Makes the file, or replaces what it holds.
pub fn write(path: String, text: String) -> Result(Nil, Error) {
  explain(files.write(path, common.ToReplace, text))
}

/// A last byte that is not whole is filled up with zeros.
pub fn write_bytes(path: String, bytes: BitArray) -> Result(Nil, Error) {
  write(path, bits.to_bytes(bytes))
}

/// The names in a directory, sorted. If one is not UTF-8, the error is `NotUtf8`.
pub fn list_directory(path: String) -> Result(List(String), Error) {
  use names <- result.try(explain(files.list_directory(path)))
  case list.all(names, utf8.is_valid) {
    True -> Ok(names)
    False -> Error(NotUtf8)
  }
}
