// Each token keeps its input alive, so copying the rest each time would take 16 GB.
import gleam/int
import gleam/io
import gleam/list
import gleam/string

fn tokens(input: String, found: List(String)) -> List(String) {
  case string.split_once(input, "{{") {
    Ok(#(text, rest)) -> tag("{{" <> rest, [text, ..found])
    Error(Nil) -> found
  }
}

fn tag(input: String, found: List(String)) -> List(String) {
  let assert "{{" <> inside = input
  let assert Ok(#(name, rest)) = string.split_once(inside, "}}")
  tokens(rest, [name, ..found])
}

pub fn main() {
  let found = tokens(string.repeat("text{{name}}", 52_000), [])
  io.println(int.to_string(list.length(found)))
  let rest = string.drop_start("0123456789abc", 10)
  ["9", "89", "99", "23456789", "x3456789", "123456789", "x0123456789"]
  |> list.each(fn(prefix) { io.println(prefix <> rest) })
}
