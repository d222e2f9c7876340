//// Parses and evaluates formulas such as `2 * (width + height)`.

import gleam/dict.{type Dict}
import gleam/float
import gleam/int
import gleam/list
import gleam/result
import gleam/set.{type Set}
import gleam/string

pub type Formula {
  Number(value: Float)
  Variable(name: String)
  Operation(operator: Operator, left: Formula, right: Formula)
}

pub type Operator {
  Add
  Subtract
  Multiply
  Divide
}

pub type Mistake {
  Unexpected(token: String)
  Unfinished
}

type Parsed =
  Result(#(Formula, List(String)), Mistake)

/// From the loosest to the tightest.
const precedence = [
  [#("+", Add), #("-", Subtract)],
  [#("*", Multiply), #("/", Divide)],
]

const symbols = ["+", "-", "*", "/", "(", ")"]

/// Reads numbers, variables, parentheses and the four operators.
pub fn parse(text: String) -> Result(Formula, Mistake) {
  let tokens =
    list.fold(symbols, text, fn(text, symbol) {
      string.replace(text, symbol, " " <> symbol <> " ")
    })
    |> string.split(" ")
    |> list.filter(fn(token) { token != "" })
  case operation(tokens, precedence) {
    Ok(#(formula, [])) -> Ok(formula)
    Ok(#(_, [token, ..])) -> Error(Unexpected(token))
    Error(mistake) -> Error(mistake)
  }
}

fn operation(tokens, levels) -> Parsed {
  case levels {
    [] -> operand(tokens)
    [operators, ..tighter] -> {
      use #(first, rest) <- result.try(operation(tokens, tighter))
      extend(first, rest, operators, tighter)
    }
  }
}

fn extend(left, tokens, operators, tighter) -> Parsed {
  case list.first(tokens) |> result.try(list.key_find(operators, _)) {
    Error(Nil) -> Ok(#(left, tokens))
    Ok(operator) -> {
      use #(right, rest) <- result.try(operation(list.drop(tokens, 1), tighter))
      extend(Operation(operator, left, right), rest, operators, tighter)
    }
  }
}

fn operand(tokens: List(String)) -> Parsed {
  case tokens {
    [] -> Error(Unfinished)
    ["(", ..rest] ->
      case operation(rest, precedence) {
        Ok(#(inner, [")", ..rest])) -> Ok(#(inner, rest))
        Ok(#(_, [token, ..])) -> Error(Unexpected(token))
        Ok(#(_, [])) -> Error(Unfinished)
        Error(mistake) -> Error(mistake)
      }
    [token, ..rest] ->
      case list.contains(symbols, token), int.parse(token), float.parse(token) {
        True, _, _ -> Error(Unexpected(token))
        _, Ok(whole), _ -> Ok(#(Number(int.to_float(whole)), rest))
        _, _, Ok(value) -> Ok(#(Number(value), rest))
        _, _, _ -> Ok(#(Variable(token), rest))
      }
  }
}

pub fn variables(formula: Formula) -> Set(String) {
  case formula {
    Number(_) -> set.new()
    Variable(name) -> set.from_list([name])
    Operation(_, left, right) -> set.union(variables(left), variables(right))
  }
}

/// The error is the name of a variable that has no value.
pub fn evaluate(
  formula: Formula,
  values: Dict(String, Float),
) -> Result(Float, String) {
  case formula {
    Number(value) -> Ok(value)
    Variable(name) -> dict.get(values, name) |> result.replace_error(name)
    Operation(operator, left, right) -> {
      use left <- result.try(evaluate(left, values))
      use right <- result.map(evaluate(right, values))
      case operator {
        Add -> left +. right
        Subtract -> left -. right
        Multiply -> left *. right
        Divide -> left /. right
      }
    }
  }
}

/// The formula as a function of its only variable.
pub fn function_of(formula: Formula, name: String) -> fn(Float) -> Float {
  fn(value) {
    let assert Ok(answer) = evaluate(formula, dict.from_list([#(name, value)]))
      as "the formula has another variable"
    answer
  }
}
