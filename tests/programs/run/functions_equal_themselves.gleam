import gleam/dict
import gleam/int
import gleam/io
import gleam/list
import gleam/set
import gleam/string

fn double(n: Int) -> Int {
  n * 2
}

fn sum() -> fn(Int, Int) -> Int {
  int.add
}

const product = int.multiply

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  show([int.add == int.add, int.add == sum(), product == int.multiply])
  show([int.add == int.subtract, int.add == product, int.negate == double])
  show(double == double)
  let names = [#(int.add, "+"), #(int.multiply, "*"), #(int.max, "max")]
  show(list.key_find(names, int.multiply))
  show(dict.get(dict.from_list(names), sum()))
  show(set.size(set.from_list([int.sum, int.product, int.sum, list.length])))
  show(list.unique([[int.negate], [int.absolute_value], [int.negate]]) |> list.length)
}
