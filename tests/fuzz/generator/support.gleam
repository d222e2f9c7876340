//// What every generated program may call.

import gleam/dict.{type Dict}
import gleam/float
import gleam/int
import gleam/io
import gleam/list
import gleam/option.{type Option, None, Some}
import gleam/set.{type Set}
import gleam/string

/// Shows when, and whether, an expression is evaluated.
pub fn trace(label: String, value: a) -> a {
  io.println(label)
  value
}

/// Passes a value through a cell, so that the optimiser loses sight of it.
pub fn hide(value: a) -> a {
  let assert [hidden, ..] = list.reverse(list.repeat(value, 2))
  hidden
}

pub fn apply(value: a, next: fn(a) -> b) -> b {
  next(value)
}

/// From 0 to 3.
pub fn small(number: Int) -> Int {
  int.bitwise_and(number, 3)
}

pub fn bounded(number: Float) -> Float {
  float.clamp(number, -1.0e6, 1.0e6)
}

// These three give a small value back as it is, so it stays unshared if it was.

pub fn few(items: List(a)) -> List(a) {
  case list.drop(items, 20) {
    [] -> items
    _ -> list.take(items, 20)
  }
}

pub fn short(text: String) -> String {
  case string.byte_size(text) > 100 {
    True -> string.slice(text, 0, 20)
    False -> text
  }
}

pub fn short_bits(bits: BitArray) -> BitArray {
  case bits {
    <<start:bits-size(400), _:bits>> -> start
    _ -> bits
  }
}

pub fn group(title: String, parts: List(String)) -> String {
  title <> "(" <> string.join(parts, ", ") <> ")"
}

pub fn show_list(items: List(a), show: fn(a) -> String) -> String {
  group("List", list.map(items, show))
}

pub fn show_option(value: Option(a), show: fn(a) -> String) -> String {
  case value {
    Some(inner) -> group("Some", [show(inner)])
    None -> "None"
  }
}

pub fn show_result(
  value: Result(a, b),
  show_ok: fn(a) -> String,
  show_error: fn(b) -> String,
) -> String {
  case value {
    Ok(inner) -> group("Ok", [show_ok(inner)])
    Error(inner) -> group("Error", [show_error(inner)])
  }
}

pub fn show_set(items: Set(a), show: fn(a) -> String) -> String {
  group("Set", set.to_list(items) |> list.map(show) |> list.sort(string.compare))
}

/// In the order of the keys' texts, because showing a value may print.
pub fn show_dict(
  entries: Dict(k, v),
  show_key: fn(k) -> String,
  show_value: fn(v) -> String,
) -> String {
  dict.to_list(entries)
  |> list.map(fn(entry) { #(show_key(entry.0), entry.1) })
  |> list.sort(fn(left, right) { string.compare(left.0, right.0) })
  |> show_list(fn(entry) { entry.0 <> ": " <> show_value(entry.1) })
}
