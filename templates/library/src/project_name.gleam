//// Counts words.

import gleam/list
import gleam/string

/// How many words a text has. Spaces stand between them.
pub fn count_words(text: String) -> Int {
  string.split(text, " ") |> list.count(fn(word) { word != "" })
}
