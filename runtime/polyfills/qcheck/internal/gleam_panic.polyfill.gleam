import gleam/dynamic.{type Dynamic}
import gleam/dynamic/decode.{type Decoder}
import gleam/list
import gleam/result.{try}
import xo/internal/dynamic/atom
import xo/internal/failure/term

fn from_dynamic(data: Dynamic) -> Result(GleamPanic, Nil) {
  use message <- try(read(data, "Message", decode.string))
  use file <- try(read(data, "File", decode.string))
  use module <- try(read(data, "Module", decode.string))
  use function <- try(read(data, "Function", decode.string))
  use line <- try(read(data, "Line", decode.int))
  use kind <- try(kind_of(data))
  Ok(GleamPanic(message, file, module, function, line, kind))
}

fn kind_of(data: Dynamic) -> Result(PanicKind, Nil) {
  case word(data, "GleamError"), span(data, "Start", "End") {
    Ok("panic"), _ -> Ok(Panic)
    Ok("todo"), _ -> Ok(Todo)
    Ok("let_assert"), Ok(#(start, end)) -> {
      use pattern <- try(span(data, "PatternStart", "PatternEnd"))
      use value <- try(term.entry(data, "Value"))
      Ok(LetAssert(start, end, pattern.0, pattern.1, value))
    }
    Ok("assert"), Ok(#(start, end)) -> {
      use expression_start <- try(read(data, "ExpressionStart", decode.int))
      result.map(asserted(data), Assert(start, end, expression_start, _))
    }
    _, _ -> Error(Nil)
  }
}

fn asserted(data: Dynamic) -> Result(AssertKind, Nil) {
  case word(data, "Kind") {
    Ok("binary_operator") -> {
      use operator <- try(word(data, "Operator"))
      use left <- try(try(term.entry(data, "Left"), operand))
      use right <- try(try(term.entry(data, "Right"), operand))
      Ok(BinaryOperator(operator, left, right))
    }
    Ok("function_call") -> {
      use arguments <- try(read(data, "Arguments", decode.list(decode.dynamic)))
      result.map(list.try_map(arguments, operand), FunctionCall)
    }
    _ -> result.map(try(term.entry(data, "Expression"), operand), OtherExpression)
  }
}

fn operand(data: Dynamic) -> Result(AssertedExpression, Nil) {
  use #(start, end) <- result.map(span(data, "Start", "End"))
  AssertedExpression(start, end, case word(data, "Kind"), term.entry(data, "Value") {
    Ok("literal"), Ok(value) -> Literal(value)
    _, Ok(value) -> Expression(value)
    _, Error(Nil) -> Unevaluated
  })
}

fn span(data: Dynamic, start: String, end: String) -> Result(#(Int, Int), Nil) {
  use start <- try(read(data, start, decode.int))
  use end <- try(read(data, end, decode.int))
  Ok(#(start, end))
}

/// An atom, or for JavaScript a string.
fn word(data: Dynamic, key: String) -> Result(String, Nil) {
  use value <- try(term.entry(data, key))
  result.or(atom.name(dynamic.to_reflected(value)), read(data, key, decode.string))
}

fn read(data: Dynamic, key: String, decoder: Decoder(a)) -> Result(a, Nil) {
  use value <- try(term.entry(data, key))
  result.replace_error(decode.run(value, decoder), Nil)
}
