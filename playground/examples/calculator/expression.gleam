//// Arithmetic as a tree.

import gleam/int
import gleam/result

pub type Expression {
  Number(Int)
  Binary(operator: String, left: Expression, right: Expression)
}

/// Works out the value, unless that needs a division by zero.
pub fn evaluate(expression: Expression) -> Result(Int, String) {
  case expression {
    Number(value) -> Ok(value)
    Binary(operator:, left:, right:) -> {
      use left <- result.try(evaluate(left))
      use right <- result.try(evaluate(right))
      case operator {
        "+" -> Ok(left + right)
        "-" -> Ok(left - right)
        "*" -> Ok(left * right)
        _ -> int.divide(left, right) |> result.replace_error("division by zero")
      }
    }
  }
}
