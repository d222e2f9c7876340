//// */ *) (* " {| \
//// ??/

import gleam/io
import gleam/list
import gleam/string

/// Ends with a backslash \
pub type Self {
  Self(self: Int, match: Int, constructor: Int, then: Int, end: Int, clone: Int)
  Some(val: String)
  Object
  NaN
  List(Self)
}

/// Before what it needs. */ *) "
pub const static = [extern, errno]

const extern = errno

const errno = 7

/// ```
/// not Rust
/// ```
pub fn class(new, function, this) {
  let #(undefined, arguments, eval) = #(new, function, this)
  let #(loop, move, mod, method, rec) = #(1, 2, 3, 4, 5)
  undefined + arguments + eval + loop + move + mod + method + rec
}

fn malloc(int, char, null) {
  int + char + null
}

fn xo_write(depth, result) {
  case depth {
    0 -> result
    _ -> start(depth - 1, result + 1)
  }
}

fn start(depth, text) {
  xo_write(depth, text)
}

pub fn main() {
  io.println("*/ *) (* \" \\ ${x} ` ??/ %s {} \u{2028}\u{0}1 </script> |}")
  io.println(string.inspect([Self(1, 2, 3, 4, 5, 6), Some(""), Object, NaN]))
  io.println(string.inspect(#(List(NaN), list.length(static))))
  io.println(string.inspect(class(1, 2, 3) + malloc(1, 2, 3) + start(9, errno)))
}
