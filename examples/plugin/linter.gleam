//// A plug-in for the world in wit/. editor.gleam has that world's bindings.

import editor.{type Document, type Finding, Finding, TooLong, TrailingSpace}
import gleam/list
import gleam/option.{None, Some}
import gleam/string

pub fn check(document: Document) -> List(Finding) {
  let limit = option.unwrap(editor.setting("line-length"), 80)
  check_from(document, 0, limit, [])
}

fn check_from(
  document: Document,
  line: Int,
  limit: Int,
  found: List(Finding),
) -> List(Finding) {
  case editor.document_line(document, line) {
    None -> list.reverse(found)
    Some(text) -> {
      let found = case string.length(text), string.ends_with(text, " ") {
        _, True -> [Finding(line:, problem: TrailingSpace), ..found]
        length, _ if length > limit -> [
          Finding(line:, problem: TooLong(length)),
          ..found
        ]
        _, _ -> found
      }
      check_from(document, line + 1, limit, found)
    }
  }
}
