//// Searching, comparing and joining strings of every length around a vector's,
//// beside the same on lists of code points.

import gleam/bit_array
import gleam/int
import gleam/io
import gleam/list
import gleam/order
import gleam/string

fn next(seed: Int) -> Int {
  { seed * 48_271 } % 2_147_483_647
}

fn draw(seed: Int, count: Int, alphabet: List(String)) -> List(String) {
  case count, list.drop(alphabet, seed % list.length(alphabet)) {
    0, _ | _, [] -> []
    _, [letter, ..] -> [letter, ..draw(next(seed), count - 1, alphabet)]
  }
}

fn starts(letters: List(String), prefix: List(String)) -> Bool {
  case letters, prefix {
    _, [] -> True
    [a, ..letters], [b, ..prefix] -> a == b && starts(letters, prefix)
    [], _ -> False
  }
}

fn split(letters: List(String), needle: List(String), piece: String) -> List(String) {
  case starts(letters, needle), letters {
    True, _ -> [piece, ..split(list.drop(letters, list.length(needle)), needle, "")]
    False, [letter, ..rest] -> split(rest, needle, piece <> letter)
    False, [] -> [piece]
  }
}

fn search(seed: Int, size: Int, alphabet: List(String)) -> Nil {
  let needle = draw(seed, 1 + seed % 7 * { seed % 5 }, alphabet)
  let before = draw(next(seed + 1), size, alphabet)
  use letters <- list.each([before, list.append(before, needle), list.flatten([before, needle, before])])
  let text = string.concat(letters)
  let pieces = split(letters, needle, "")
  assert string.split(text, string.concat(needle)) == pieces
  assert string.contains(text, string.concat(needle)) == { list.length(pieces) > 1 }
  assert string.length(text) == list.length(letters)
  assert string.drop_start(text, size / 2) == string.concat(list.drop(letters, size / 2))
}

fn compare(size: Int) -> Nil {
  use _, place <- int.range(0, size, Nil)
  let with = fn(letter) { string.repeat("x", place) <> letter <> string.repeat("y", size - place - 1) }
  assert with("a") == with("a") && with("a") != with("b")
  assert string.compare(with("a"), with("b")) == order.Lt
  assert string.compare(with("b") <> "a", with("b")) == order.Gt
  assert <<with("a"):utf8>> != <<with("b"):utf8>>
  assert string.split_once(with("a"), "a") == Ok(#(string.repeat("x", place), string.repeat("y", size - place - 1)))
  assert string.length(with("\r\n")) == size && string.length(with("e\u{301}")) == size
  assert !string.contains(with("e\u{301}"), "e") && !string.contains(with("ae\u{301}"), "ae")
  assert bit_array.is_utf8(<<with("é"):utf8>>)
  assert !bit_array.is_utf8(<<string.repeat("x", place):utf8, 0x80, with("a"):utf8>>)
}

/// Each step adds to either end of the latest version or of an earlier one, and none may change another.
fn grow(seed: Int, steps: Int, versions: List(#(String, List(String)))) -> Nil {
  let age = case seed % 11 {
    0 -> seed % 4
    _ -> 0
  }
  let assert [#(text, pieces), ..] = list.drop(versions, age)
  let piece = string.concat(draw(next(seed), 1 + seed % 13, ["a", "b", "\u{0}"]))
  let version = case next(seed + 1) % 7 {
    0 | 1 -> #(text <> piece, list.append(pieces, [piece]))
    2 -> {
      let assert Ok(longer) = bit_array.to_string(<<text:utf8, piece:utf8>>)
      // A bit array is not to write in the room of a string.
      assert longer == string.concat([text, piece])
      #(piece <> string.drop_start(text, 1), [piece, string.drop_start(string.concat(pieces), 1)])
    }
    3 -> #("\u{0}" <> text, ["\u{0}", ..pieces])
    _ -> #(piece <> text, [piece, ..pieces])
  }
  case steps {
    0 -> list.each(versions, fn(version) { assert version.0 == string.concat(version.1) })
    _ -> grow(next(seed + 2), steps - 1, [version, ..versions])
  }
}

pub fn main() {
  int.range(0, 150, 99, fn(seed, size) {
    search(seed, size, ["a", "b"])
    search(seed, size, ["a", "a", "a", "a", "a", "a", "a", "a", "b"])
    search(seed, size, ["ж", "з", "я", " ", "日", "k", "\n"])
    next(seed + 5)
  })
  // Much of this needle matches at every place.
  let needle = string.repeat("a", 40) <> "b" <> string.repeat("a", 40)
  assert string.split_once(string.repeat("a", 500) <> needle <> "z", needle) == Ok(#(string.repeat("a", 500), "z"))
  assert !string.contains(string.repeat("a", 500), needle)
  io.println("searches agree")

  list.each([1, 15, 16, 17, 32, 33, 63, 64, 65, 81, 150], compare)
  // One buffer, at two places.
  let text = string.repeat("ab", 400) <> "c"
  assert string.drop_end(text, 2) != string.drop_start(text, 2)
  assert string.drop_end(text, 3) == string.drop_end(string.drop_start(text, 2), 1)
  io.println("comparisons agree")

  use seed <- list.each([1, 2, 3])
  let start = string.repeat("-", 250)
  grow(seed, 300, list.repeat(#(start, [start]), 4))
  io.println("versions agree")
}
