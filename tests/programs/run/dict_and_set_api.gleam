// Every function of gleam/dict and gleam/set. Int keys come in order.
import gleam/dict
import gleam/int
import gleam/io
import gleam/list
import gleam/option
import gleam/set
import gleam/string

fn show(name: String, value: a) -> Nil {
  io.println(name <> " " <> string.inspect(value))
}

pub fn main() {
  dicts()
  sets()
}

fn dicts() -> Nil {
  let big = dict.from_list([#(1023, "z"), #(40, "x"), #(2, "b"), #(40, "c")])
  let small =
    dict.new() |> dict.insert(for: 2, insert: "B") |> dict.insert(0, "A")
  show("size", #(dict.size(big), dict.is_empty(big), dict.is_empty(dict.new())))
  show("get", #(dict.get(big, 40), dict.get(big, 41), dict.has_key(big, 2)))
  show("lists", #(dict.to_list(big), dict.keys(big), dict.values(big)))
  show("delete", list.map([2, 3], dict.delete(from: big, delete: _)))
  show("upsert", {
    use key <- list.map([2, 3])
    use old <- dict.upsert(in: small, update: key)
    option.unwrap(old, "new") <> "!"
  })
  show("fold", dict.fold(big, "", fn(text, _, value) { text <> value }))
  show("map_values", dict.map_values(big, fn(key, value) { #(value, key) }))
  show("filter", dict.filter(in: big, keeping: fn(key, _) { int.is_even(key) }))
  show("take", dict.take(from: big, keeping: [40, 7, 40]))
  show("drop", dict.drop(from: big, drop: [40, 7, 40]))
  show("merge", [dict.merge(into: big, from: small), dict.merge(small, big)])
  show("combine", dict.combine(big, small, with: string.append))
  show("combine", dict.combine(small, big, with: string.append))
  dict.each(small, fn(key, value) { show(value, key) })
}

fn sets() -> Nil {
  let odd = set.from_list([5, 3, 1, 3, 7])
  let low = set.new() |> set.insert(this: 2) |> set.insert(1)
  show("set", #(odd, set.size(odd), set.is_empty(odd), set.is_empty(set.new())))
  show("contains", list.map([3, 4], set.contains(in: odd, this: _)))
  show("delete", set.to_list(set.delete(from: odd, this: 3)))
  show("fold", set.fold(over: odd, from: 0, with: fn(sum, n) { sum * 10 + n }))
  show("map", set.to_list(set.map(odd, with: fn(n) { n / 4 })))
  show("filter", set.to_list(set.filter(in: odd, keeping: fn(n) { n > 3 })))
  show("take", set.to_list(set.take(from: odd, keeping: [1, 2, 3])))
  show("drop", set.to_list(set.drop(from: odd, drop: [1, 2, 3])))
  set.each(low, fn(member) { show("each", member) })
  let edges = [32, -33, 0, 34_359_738_367, -1, 1024, 31, -34_359_738_368, -32]
  show("order", set.to_list(set.from_list([1023, -1025, 1, ..edges])))
  use a <- list.each([odd, low, set.from_list([3])])
  use b <- list.each([odd, low, set.new()])
  let results =
    [set.union, set.intersection, set.difference, set.symmetric_difference]
    |> list.map(fn(operation) { set.to_list(operation(a, b)) })
  show("pair", #(results, set.is_subset(a, of: b), set.is_disjoint(a, from: b)))
}
