// Every function of gleam/option and gleam/result, on both variants.
import gleam/io
import gleam/list
import gleam/option.{type Option, None, Some}
import gleam/result
import gleam/string

fn on_options(name: String, run: fn(Option(Int)) -> a) -> Nil {
  io.println(name <> " " <> string.inspect(list.map([Some(1), None], run)))
}

fn on_results(name: String, run: fn(Result(Int, String)) -> a) -> Nil {
  io.println(name <> " " <> string.inspect(list.map([Ok(1), Error("e")], run)))
}

fn noisy(value: a) -> fn() -> a {
  fn() {
    io.print("(evaluated) ")
    value
  }
}

pub fn main() {
  on_options("is", fn(it) { #(option.is_some(it), option.is_none(it)) })
  on_options("all", fn(it) { option.all([Some(0), it, Some(2)]) })
  on_options("values", fn(it) { option.values([Some(0), it, None]) })
  on_options("to_result", option.to_result(_, "absent"))
  on_options("unwrap", option.unwrap(_, or: 9))
  on_options("lazy_unwrap", option.lazy_unwrap(_, or: noisy(9)))
  on_options("map", option.map(over: _, with: list.wrap))
  on_options("flatten", fn(it) { option.flatten(Some(it)) })
  on_options("then", option.then(_, apply: fn(n) { Some(-n) }))
  on_options("or", option.or(_, Some(9)))
  on_options("lazy_or", option.lazy_or(_, noisy(Some(9))))
  on_results("from_result", option.from_result)
  on_results("is", fn(it) { #(result.is_ok(it), result.is_error(it)) })
  on_results("map", result.map(over: _, with: list.wrap))
  on_results("map_error", result.map_error(over: _, with: list.wrap))
  on_results("flatten", fn(it) { result.flatten(Ok(it)) })
  on_results("try", result.try(_, apply: fn(_) { Error("later") }))
  on_results("try_recover", result.try_recover(_, with: fn(_) { Ok(9) }))
  on_results("unwrap", result.unwrap(_, or: 9))
  on_results("lazy_unwrap", result.lazy_unwrap(_, or: noisy(9)))
  on_results("unwrap_error", result.unwrap_error(_, or: "none"))
  on_results("or", result.or(_, Error("second")))
  on_results("lazy_or", result.lazy_or(_, noisy(Ok(9))))
  on_results("all", fn(it) { result.all([Ok(0), it, Ok(2)]) })
  on_results("first error", fn(it) { result.all([it, Error("last")]) })
  on_results("partition", fn(it) { result.partition([Ok(0), Error("a"), it]) })
  on_results("values", fn(it) { result.values([Ok(0), Error("a"), it]) })
  on_results("replace", result.replace(_, Nil))
  on_results("replace_error", result.replace_error(_, Nil))
}
