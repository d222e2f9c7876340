//// How often each word has occurred, whatever its case.

import gleam/dict.{type Dict}
import gleam/int
import gleam/list
import gleam/option
import gleam/order
import gleam/string

pub opaque type Tally {
  Tally(counts: Dict(String, Int))
}

pub fn new() -> Tally {
  Tally(dict.new())
}

/// A word is a run of letters that have an upper and a lower case.
pub fn add(tally: Tally, text: String) -> Tally {
  scan(tally, string.lowercase(text), "")
}

fn scan(tally: Tally, text: String, word: String) -> Tally {
  case string.pop_grapheme(text) {
    Error(Nil) -> add_word(tally, word)
    Ok(#(character, rest)) ->
      case string.uppercase(character) == character {
        True -> scan(add_word(tally, word), rest, "")
        False -> scan(tally, rest, word <> character)
      }
  }
}

fn add_word(tally: Tally, word: String) -> Tally {
  let increase = fn(count) { option.unwrap(count, 0) + 1 }
  case word {
    "" -> tally
    _ -> Tally(dict.upsert(tally.counts, word, increase))
  }
}

/// The most frequent first, and in alphabetical order among equals.
pub fn ranking(tally: Tally, shortest: Int) -> List(#(String, Int)) {
  dict.to_list(tally.counts)
  |> list.filter(fn(row) { string.length(row.0) >= shortest })
  |> list.sort(fn(left, right) {
    int.compare(right.1, left.1)
    |> order.break_tie(string.compare(left.0, right.0))
  })
}
