//// A plug-in: the host hands it a title, and gets back a part of a URL.

import gleam/list
import gleam/string

const separators = " .,:;!?'\"()/"

/// Lower-case words, joined by hyphens.
pub fn from_title(title: String) -> String {
  let words =
    string.to_graphemes(string.lowercase(title))
    |> list.chunk(string.contains(separators, _))
    |> list.map(string.concat)
    |> list.filter(fn(run) {
      !string.contains(separators, string.slice(run, 0, 1))
    })
  assert words != [] as "a title needs a word"
  string.join(words, "-")
}
