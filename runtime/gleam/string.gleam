//// Unicode text, held as UTF-8.
////
//// Lengths and positions count graphemes: what a reader takes for single
//// characters, each of one or more code points. Finding a position takes time
//// in proportion to it. A part of a string shares its memory, and is not
//// copied.

@pure
@traced

import gleam/option.{type Option, None, Some}
import gleam/order.{type Order}
import xo/internal/dynamic/inspect
import xo/internal/primitive
import xo/internal/text
import xo/internal/text/compose
import xo/internal/text/grapheme
import xo/internal/text/letter_case
import xo/internal/text/search
import xo/internal/text/utf8

// Measuring and comparing

/// Whether the string is `""`.
pub fn is_empty(str: String) -> Bool {
  text.size(str) == 0
}

/// Counts the graphemes, which means reading the whole string.
pub fn length(string: String) -> Int {
  grapheme.count(string)
}

/// The number of bytes of UTF-8, in constant time.
pub fn byte_size(string: String) -> Int {
  text.size(string)
}

/// Orders two strings by their code points.
pub fn compare(a: String, b: String) -> Order {
  case text.compare(a, b) {
    0 -> order.Eq
    difference if difference < 0 -> order.Lt
    _ -> order.Gt
  }
}

/// `None` for the empty string, and `Some` of any other.
pub fn to_option(string: String) -> Option(String) {
  case string {
    "" -> None
    _ -> Some(string)
  }
}

// Searching

/// Whether `needle` occurs anywhere in `haystack`.
pub fn contains(does haystack: String, contain needle: String) -> Bool {
  is_empty(needle) || search.find(haystack, needle) >= 0
}

/// Whether the string begins with the prefix.
pub fn starts_with(string: String, prefix: String) -> Bool {
  text.has_prefix(string, prefix)
}

/// Whether the string finishes with the suffix.
pub fn ends_with(string: String, suffix: String) -> Bool {
  search.has_suffix(string, suffix)
}

/// What follows the prefix, or the whole string if it has no such prefix.
pub fn remove_prefix(from string: String, matching prefix: String) -> String {
  case starts_with(string, prefix) {
    True -> text.drop_bytes(string, byte_size(prefix))
    False -> string
  }
}

/// What precedes the suffix, or the whole string if it has no such suffix.
pub fn remove_suffix(from string: String, matching suffix: String) -> String {
  case ends_with(string, suffix) {
    True -> text.take_bytes(string, byte_size(string) - byte_size(suffix))
    False -> string
  }
}

/// The string from the first `substring` on, or all of it if there is none.
pub fn crop(from string: String, before substring: String) -> String {
  case search.find(string, substring) {
    -1 -> string
    index -> text.drop_bytes(string, index)
  }
}

/// The parts between the separators. An empty separator gives the graphemes.
pub fn split(x: String, on substring: String) -> List(String) {
  case substring {
    "" -> to_graphemes(x)
    _ -> search.split(x, substring)
  }
}

/// What comes before and after the first separator, if there is one.
pub fn split_once(
  string: String,
  on substring: String,
) -> Result(#(String, String), Nil) {
  case search.find(string, substring) {
    -1 -> Error(Nil)
    index -> {
      let after = text.drop_bytes(string, index + byte_size(substring))
      Ok(#(text.take_bytes(string, index), after))
    }
  }
}

/// Swaps every occurrence of a pattern, from left to right, for a substitute.
pub fn replace(
  in string: String,
  each pattern: String,
  with substitute: String,
) -> String {
  compose.replace(string, pattern, substitute)
}

// Taking apart

/// The first grapheme and the rest, unless the string is empty.
@inline
pub fn pop_grapheme(string: String) -> Result(#(String, String), Nil) {
  case is_empty(string) {
    True -> Error(Nil)
    False -> {
      let size = grapheme.first_size(string)
      Ok(#(text.take_bytes(string, size), text.drop_bytes(string, size)))
    }
  }
}

/// The first grapheme, unless the string is empty.
pub fn first(string: String) -> Result(String, Nil) {
  case pop_grapheme(string) {
    Ok(#(first, _)) -> Ok(first)
    Error(Nil) -> Error(Nil)
  }
}

/// The last grapheme, unless the string is empty.
pub fn last(string: String) -> Result(String, Nil) {
  case string {
    "" -> Error(Nil)
    _ -> Ok(text.drop_bytes(string, byte_size(drop_end(string, 1))))
  }
}

/// Each grapheme as a string of its own.
pub fn to_graphemes(string: String) -> List(String) {
  grapheme.to_list(string)
}

/// Up to `len` graphemes from an index. A negative index counts from the end,
/// and one outside the string gives `""`.
pub fn slice(
  from string: String,
  at_index idx: Int,
  length len: Int,
) -> String {
  let start = case idx < 0 {
    True -> length(string) + idx
    False -> idx
  }
  case start < 0 {
    True -> ""
    False -> string |> grapheme.drop(start) |> grapheme.take(len)
  }
}

/// The string without its first graphemes.
pub fn drop_start(from string: String, up_to num_graphemes: Int) -> String {
  grapheme.drop(string, num_graphemes)
}

/// The string without its last graphemes.
pub fn drop_end(from string: String, up_to num_graphemes: Int) -> String {
  grapheme.drop_last(string, num_graphemes)
}

/// Removes whitespace, meaning Unicode's Pattern_White_Space, from both ends.
pub fn trim(string: String) -> String {
  string |> trim_start |> trim_end
}

/// Removes leading whitespace.
pub fn trim_start(string: String) -> String {
  search.trim_start(string)
}

/// Removes trailing whitespace.
pub fn trim_end(string: String) -> String {
  search.trim_end(string)
}

// Putting together

/// `first <> second`, as a function. Appending again and again to the latest
/// result takes time in proportion to what is added.
pub fn append(to first: String, suffix second: String) -> String {
  first <> second
}

/// All the strings, one after another.
pub fn concat(strings: List(String)) -> String {
  compose.join(strings, "")
}

/// All the strings, with a separator between neighbours.
pub fn join(strings: List(String), with separator: String) -> String {
  compose.join(strings, separator)
}

/// The string a number of times over, or `""` if that is not positive.
pub fn repeat(string: String, times times: Int) -> String {
  compose.repeat(string, times)
}

/// Fills up to a length with repeats of `pad_string`, before the string.
pub fn pad_start(
  string: String,
  to desired_length: Int,
  with pad_string: String,
) -> String {
  padding(string, desired_length, pad_string) <> string
}

/// Fills up to a length with repeats of `pad_string`, after the string.
pub fn pad_end(
  string: String,
  to desired_length: Int,
  with pad_string: String,
) -> String {
  string <> padding(string, desired_length, pad_string)
}

fn padding(string: String, desired_length: Int, pad: String) -> String {
  case length(string) {
    present if present >= desired_length -> ""
    present -> {
      let missing = desired_length - present
      let each = length(pad)
      repeat(pad, missing / each) <> grapheme.take(pad, missing % each)
    }
  }
}

// Transforming

/// The graphemes in the opposite order.
pub fn reverse(string: String) -> String {
  grapheme.reverse(string)
}

/// Every letter in lower case.
pub fn lowercase(string: String) -> String {
  letter_case.lowercase(string)
}

/// Every letter in upper case. That may be longer: "ß" becomes "SS".
pub fn uppercase(string: String) -> String {
  letter_case.uppercase(string)
}

/// The first grapheme in upper case, and the rest in lower case.
pub fn capitalise(string: String) -> String {
  case pop_grapheme(string) {
    Ok(#(first, rest)) -> uppercase(first) <> lowercase(rest)
    Error(Nil) -> ""
  }
}

/// Any value, written much as it would be in source code. This is for
/// debugging, and not a format to rely on.
pub fn inspect(term: anything) -> String {
  inspect.inspect(term)
}

// Code points

/// The code point with a number. Surrogates and numbers beyond Unicode have
/// none.
pub fn utf_codepoint(value: Int) -> Result(UtfCodepoint, Nil) {
  case utf8.is_scalar(value) {
    True -> Ok(primitive.codepoint_from_int(value))
    False -> Error(Nil)
  }
}

/// The number of a code point.
pub fn utf_codepoint_to_int(cp: UtfCodepoint) -> Int {
  primitive.codepoint_to_int(cp)
}

/// The code points of a string, in order.
pub fn to_utf_codepoints(string: String) -> List(UtfCodepoint) {
  case string {
    "" -> []
    _ -> {
      let value = utf8.codepoint_at(string, 0)
      let rest = text.drop_bytes(string, utf8.size(value))
      [primitive.codepoint_from_int(value), ..to_utf_codepoints(rest)]
    }
  }
}

/// The string made of these code points.
pub fn from_utf_codepoints(utf_codepoints: List(UtfCodepoint)) -> String {
  compose.from_codepoints(utf_codepoints)
}

// Removed from gleam_stdlib, but still in use

@deprecated("Use `string.drop_start`")
pub fn drop_left(from string: String, up_to count: Int) -> String {
  drop_start(string, count)
}

@deprecated("Use `string.pad_start`")
pub fn pad_left(string: String, to length: Int, with pad: String) -> String {
  pad_start(string, length, pad)
}

@deprecated("Use `string.trim_start`")
pub fn trim_left(string: String) -> String {
  trim_start(string)
}

@deprecated("Use `string.drop_end`")
pub fn drop_right(from string: String, up_to count: Int) -> String {
  drop_end(string, count)
}

@deprecated("Use `string.pad_end`")
pub fn pad_right(string: String, to length: Int, with pad: String) -> String {
  pad_end(string, length, pad)
}

@deprecated("Use `string.trim_end`")
pub fn trim_right(string: String) -> String {
  trim_end(string)
}
