// Closures that build closures. The optimiser copies functions for them, drops the copies, and needs them again.
import gleam/int
import gleam/io
import gleam/list
import gleam/result
import gleam/string

type Parser(a) =
  fn(List(String)) -> Result(#(a, List(String)), Nil)

const modulus = 1_000_003

fn pure(value: a) -> Parser(a) {
  fn(input) { Ok(#(value, input)) }
}

fn then(first: Parser(a), next: fn(a) -> Parser(b)) -> Parser(b) {
  fn(input) {
    use #(value, rest) <- result.try(first(input))
    next(value)(rest)
  }
}

fn or(first: Parser(a), second: Parser(a)) -> Parser(a) {
  fn(input) { result.lazy_or(first(input), fn() { second(input) }) }
}

fn token(accept: fn(String) -> Result(a, Nil)) -> Parser(a) {
  fn(input) {
    case input {
      [first, ..rest] -> result.map(accept(first), fn(value) { #(value, rest) })
      [] -> Error(Nil)
    }
  }
}

fn symbol(wanted: String) -> Parser(Nil) {
  use found <- token
  case found == wanted {
    True -> Ok(Nil)
    False -> Error(Nil)
  }
}

fn many(item: Parser(a)) -> Parser(List(a)) {
  let some = {
    use first <- then(item)
    use rest <- then(many(item))
    pure([first, ..rest])
  }
  or(some, pure([]))
}

fn chain(
  item: Parser(Int),
  sign: String,
  join: fn(Int, Int) -> Int,
) -> Parser(Int) {
  use first <- then(item)
  use rest <- then(many(then(symbol(sign), fn(_) { item })))
  pure(list.fold(rest, first, fn(a, b) { join(a, b) % modulus }))
}

fn number() -> Parser(Int) {
  use first <- then(token(int.parse))
  use rest <- then(many(token(int.parse)))
  pure(list.fold(rest, first, fn(total, digit) { total * 10 + digit }))
}

fn group() -> Parser(Int) {
  use _ <- then(symbol("("))
  use value <- then(sum())
  use _ <- then(symbol(")"))
  pure(value)
}

fn sum() -> Parser(Int) {
  or(number(), group())
  |> chain("*", int.multiply)
  |> chain("+", int.add)
}

fn formula(seed: Int, depth: Int) -> String {
  case depth {
    0 -> int.to_string(seed % 1000)
    _ -> {
      let part = fn(n) { formula({ seed * 31 + n } % modulus, depth - 1) }
      "(" <> part(1) <> "+" <> part(2) <> "*" <> part(3) <> ")"
    }
  }
}

pub fn main() {
  let inputs =
    list.map([1, 2, 3, 4], fn(seed) { string.to_graphemes(formula(seed, 3)) })
  let hash = {
    use hash, _ <- int.range(0, 2, 0)
    use hash, input <- list.fold(inputs, hash)
    let assert Ok(#(value, [])) = sum()(input)
    { hash * 31 + value } % modulus
  }
  io.println("hash " <> int.to_string(hash))
}
