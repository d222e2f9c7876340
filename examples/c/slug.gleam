//// A plug-in: the host hands it a post, and gets back a part of a URL.

import gleam/int
import gleam/list
import gleam/string

const separators = " .,:;!?'\"()/"

pub type Post {
  Post(title: String, place: Place)
}

pub type Place {
  Root
  Archive(year: Int)
}

pub type Slug {
  Slug(path: String, words: List(String))
}

/// Lower-case words, joined by hyphens.
pub fn for_post(post: Post) -> Slug {
  let words =
    string.to_graphemes(string.lowercase(post.title))
    |> list.chunk(string.contains(separators, _))
    |> list.map(string.concat)
    |> list.filter(fn(run) {
      !string.contains(separators, string.slice(run, 0, 1))
    })
  assert words != [] as "a title needs a word"
  let folder = case post.place {
    Root -> ""
    Archive(year:) -> int.to_string(year) <> "/"
  }
  Slug(path: folder <> string.join(words, "-"), words:)
}
