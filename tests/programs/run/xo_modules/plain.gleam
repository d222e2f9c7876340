import gleam/int
import gleam/list
import shapes

pub fn describe(all) -> String {
  all |> list.map(shapes.measure) |> int.sum |> int.to_string
}

pub fn same(handle: a) -> a {
  let trait = handle
  trait
}

pub fn calls() -> String {
  int.to_string(shapes.squares_measured())
}
