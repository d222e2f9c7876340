// Types with no values, and values with no bits.
import gleam/dict
import gleam/io
import gleam/list
import gleam/option.{type Option, None, Some}
import gleam/string

pub type Never

pub type Endless {
  Endless(Endless)
}

pub type Marks {
  Impossible(Never)
  Mark(Nil, Marks)
  Stop(#())
}

fn call(function: Option(fn(Never) -> Float), arguments: List(Never)) {
  case function, arguments {
    Some(function), [argument] -> function(argument)
    _, _ -> 1.5
  }
}

fn unwrap(items) {
  case items {
    [Endless(Endless(inner))] -> [inner]
    _ -> []
  }
}

fn show(value) {
  io.println(string.inspect(value))
}

pub fn main() {
  let certain: Result(Int, Never) = Ok(1)
  let nothings = list.repeat(Nil, 2)
  let marks = list.fold(nothings, Stop(#()), fn(rest, nil) { Mark(nil, rest) })
  show(#(call(None, []), unwrap([]), certain, certain == Ok(2)))
  show(#(marks, marks == Mark(Nil, Mark(Nil, Stop(#()))), marks == Stop(#())))
  show(list.map(nothings, fn(nil) { #(nil, #(), Some(nil)) }))
  show(dict.from_list(list.zip(nothings, nothings)) |> dict.to_list)
}
