// Up to 32 keys come in Erlang's order, however the dict came to have them.
import gleam/dict
import gleam/dynamic
import gleam/int
import gleam/io
import gleam/list
import gleam/option.{None, Some}
import gleam/set
import gleam/string

type Shape {
  Square(side: Int)
  Oblong(width: Int, height: Int)
  Circle(radius: Int)
  CircleOf(text: String)
  Dot
}

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

fn order(keys: List(a)) -> Nil {
  show(set.to_list(set.from_list(keys)))
}

fn count(to limit: Int) -> List(Int) {
  list.index_map(list.repeat(Nil, limit), fn(_, index) { index })
}

fn grown_and_shrunk(key: fn(Int) -> a) -> Nil {
  let all = set.from_list(list.map(count(to: 50), key))
  show(set.to_list(set.drop(all, list.map(count(to: 18), key))))
}

pub fn main() {
  order(["pear", "", "apple", "Zebra", "é", "apples", "z", "a long name 2", "a long name 10"])
  order([5, 1_000_000_000_000, -7, -4_000_000_000_000_000_000, 0, 34_359_738_368, 9_000_000_000_000_000_000])
  order([2.5, -1.0e300, 0.0, -0.0, 1.0e-300, -0.5])
  order([#(2, "a"), #(1, "b"), #(-1, "z"), #(1, "a")])
  order([[2], [], [1, 2, 3], [1], [1, 1]])
  order([<<255>>, <<1:1>>, <<200, 0>>, <<200>>, <<0:1>>])
  order([Square(2), Oblong(0, 0), CircleOf("a"), Dot, Circle(9), Square(-1)])
  order([Some(#(True, Error("b"))), None, Some(#(True, Ok(1))), Some(#(False, Ok(2)))])
  order([set.from_list([3]), set.from_list([1, 2]), set.new(), set.from_list([2])])
  order([dynamic.string("a"), dynamic.list([]), dynamic.float(0.5), dynamic.array([]), dynamic.int(7)])
  grown_and_shrunk(int.to_string)
  grown_and_shrunk(fn(n) { #(n % 3, 0 - n) })
  grown_and_shrunk(fn(n) { { n - 30 } * 1_000_000_000_000 })

  let ages = dict.from_list([#("di", 4), #("bo", 2), #("al", 1), #("cy", 3)])
  show(#(dict.keys(ages), dict.values(ages), dict.to_list(ages)))
  show(dict.fold(ages, "", fn(text, name, _) { text <> name }))
  dict.each(ages, fn(name, _) { io.print(name) })
  dict.map_values(ages, fn(name, _) { io.print(name) })
  dict.filter(ages, fn(name, _) { io.print(name) == Nil })
  show(dict.merge(ages, dict.from_list([#("ca", 0)])))
  show(list.group(["b", "ab", "c", "aa"], string.first))
}
