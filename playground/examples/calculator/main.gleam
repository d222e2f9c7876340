//// A program of several modules. F12 or Ctrl-click goes to a definition.

import expression
import gleam/int
import gleam/io
import gleam/list
import gleam/result
import parser

fn calculate(text: String) -> Result(Int, String) {
  use tree <- result.try(parser.parse(text))
  expression.evaluate(tree)
}

pub fn main() {
  use text <- list.each(["1 + 2 * 3", "(1 + 2) * 14", "7 / (3 - 3)", "2 *"])
  case calculate(text) {
    Ok(value) -> io.println(text <> " = " <> int.to_string(value))
    Error(reason) -> io.println(text <> ": " <> reason)
  }
}
