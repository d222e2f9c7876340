// The gleam/list functions that give something other than a list, on lists of
// no, one and several elements.
import gleam/dict
import gleam/int
import gleam/io
import gleam/list.{Continue, Stop}
import gleam/string

fn show(name: String, run: fn(List(Int)) -> a) -> Nil {
  let results = list.map([[], [7], [3, 1, 4, 1, 5, 9]], run)
  io.println(name <> " " <> string.inspect(results))
}

fn below_five(n: Int) -> Result(Int, Int) {
  case n < 5 {
    True -> Ok(n * 2)
    False -> Error(n)
  }
}

fn keyed(items: List(Int)) -> List(#(Int, Int)) {
  list.index_map(items, fn(item, index) { #(item, index) })
}

pub fn main() {
  show("length", list.length)
  show("count", list.count(_, where: int.is_odd))
  show("is_empty", list.is_empty)
  show("contains", list.contains(_, any: 9))
  show("all", list.all(in: _, satisfying: int.is_odd))
  show("any", list.any(in: _, satisfying: int.is_even))
  show("first", list.first)
  show("rest", list.rest)
  show("last", list.last)
  show("find", list.find(in: _, one_that: fn(n) { n > 3 }))
  show("find_map", list.find_map(in: _, with: below_five))
  show("max", fn(items) {
    use a, b <- list.max(over: keyed(items))
    int.compare(b.0, a.0)
  })
  show("fold", list.fold(over: _, from: 0, with: fn(sum, n) { sum * 10 + n }))
  show("fold_right", list.fold_right(_, 0, fn(sum, n) { sum * 10 + n }))
  show("index_fold", list.index_fold(_, 0, fn(sum, n, at) { sum + n * at }))
  show("try_fold", list.try_fold(_, 1, fn(sum, n) { below_five(n - sum) }))
  show("fold_until", fn(items) {
    use sum, n <- list.fold_until(items, 0)
    case n {
      5 -> Stop(-sum)
      _ -> Continue(sum + n)
    }
  })
  show("reduce", list.reduce(over: _, with: int.subtract))
  show("map_fold", list.map_fold(_, 0, fn(sum, n) { #(sum + n, sum) }))
  show("try_map", list.try_map(over: _, with: fn(n) { below_five(n - 3) }))
  show("try_each", list.try_each(over: _, with: fn(n) { below_five(n - 3) }))
  show("group", fn(items) {
    let groups = list.group(items, by: int.is_odd)
    #(dict.get(groups, True), dict.get(groups, False))
  })
  show("key_find", fn(items) { list.key_find(in: keyed(items), find: 1) })
  show("key_filter", fn(items) { list.key_filter(in: keyed(items), find: 1) })
  show("key_pop", fn(items) { list.key_pop(keyed(items), 1) })
  show("key_set", fn(items) { list.key_set(keyed(items), 1, -1) })
}
