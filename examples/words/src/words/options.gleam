import gleam/int
import gleam/list
import gleam/result

pub type Options {
  Options(top: Int, shortest: Int, paths: List(String))
}

pub fn parse(arguments: List(String)) -> Result(Options, String) {
  parse_into(Options(top: 10, shortest: 1, paths: []), arguments)
}

fn parse_into(
  options: Options,
  arguments: List(String),
) -> Result(Options, String) {
  case arguments {
    [] -> Ok(Options(..options, paths: list.reverse(options.paths)))
    ["--top" as flag, ..rest] -> {
      use #(top, rest) <- result.try(number_after(flag, rest))
      parse_into(Options(..options, top:), rest)
    }
    ["--shortest" as flag, ..rest] -> {
      use #(shortest, rest) <- result.try(number_after(flag, rest))
      parse_into(Options(..options, shortest:), rest)
    }
    ["-" <> _ as flag, ..] -> Error("there is no option " <> flag)
    [path, ..rest] ->
      parse_into(Options(..options, paths: [path, ..options.paths]), rest)
  }
}

fn number_after(
  flag: String,
  arguments: List(String),
) -> Result(#(Int, List(String)), String) {
  case result.try(list.first(arguments), int.parse) {
    Ok(number) if number > 0 -> Ok(#(number, list.drop(arguments, 1)))
    _ -> Error(flag <> " needs a number above zero")
  }
}
