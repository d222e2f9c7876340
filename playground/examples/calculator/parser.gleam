//// Reads arithmetic by recursive descent.

import expression.{type Expression, Binary, Number}
import gleam/int
import gleam/list
import gleam/result
import gleam/string

/// An expression, and the tokens after it.
type Parsed =
  Result(#(Expression, List(String)), String)

/// Reads whole numbers, brackets, and operators with spaces around them.
pub fn parse(text: String) -> Result(Expression, String) {
  let tokens =
    text
    |> string.replace("(", "( ")
    |> string.replace(")", " )")
    |> string.split(" ")
  case sum(tokens) {
    Ok(#(tree, [])) -> Ok(tree)
    Ok(#(_, [extra, ..])) -> Error("unexpected " <> extra)
    Error(reason) -> Error(reason)
  }
}

fn sum(tokens: List(String)) -> Parsed {
  chain(product(tokens), ["+", "-"], product)
}

fn product(tokens: List(String)) -> Parsed {
  chain(atom(tokens), ["*", "/"], atom)
}

fn chain(first: Parsed, operators: List(String), operand) -> Parsed {
  use #(left, tokens) <- result.try(first)
  case tokens, list.any(list.take(tokens, 1), list.contains(operators, _)) {
    [operator, ..rest], True -> {
      use #(right, rest) <- result.try(operand(rest))
      chain(Ok(#(Binary(operator, left, right), rest)), operators, operand)
    }
    _, _ -> first
  }
}

fn atom(tokens: List(String)) -> Parsed {
  case tokens {
    [] -> Error("it ends too soon")
    ["(", ..rest] ->
      case sum(rest) {
        Ok(#(tree, [")", ..rest])) -> Ok(#(tree, rest))
        Ok(_) -> Error("a bracket is not closed")
        Error(reason) -> Error(reason)
      }
    [token, ..rest] ->
      int.parse(token)
      |> result.map(fn(value) { #(Number(value), rest) })
      |> result.replace_error("unexpected " <> token)
  }
}
