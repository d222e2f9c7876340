// Which elements a callback of gleam/list sees, and in what order.
import gleam/int
import gleam/io
import gleam/list

fn trace(name: String, run: fn(List(Int), fn(Int) -> Bool) -> a) -> Nil {
  io.print(name)
  run([1, 2, 3, 4], fn(n) {
    io.print(" " <> int.to_string(n))
    n < 3
  })
  io.println("")
}

fn check(passed: Bool) -> Result(Nil, Nil) {
  case passed {
    True -> Ok(Nil)
    False -> Error(Nil)
  }
}

pub fn main() {
  trace("map", list.map)
  trace("each", list.each)
  trace("count", list.count)
  trace("filter", list.filter)
  trace("partition", list.partition)
  trace("group", list.group)
  trace("chunk", list.chunk)
  trace("all", list.all)
  trace("any", list.any)
  trace("find", list.find)
  trace("take_while", list.take_while)
  trace("drop_while", list.drop_while)
  trace("split_while", list.split_while)
  trace("flat_map", fn(all, see) { list.flat_map(all, fn(n) { [see(n)] }) })
  trace("index_map", fn(all, see) { list.index_map(all, fn(_, at) { see(at) }) })
  trace("map2", fn(all, see) { list.map2(all, [5, 6], fn(a, b) { see(a * b) }) })
  trace("scan", fn(all, see) { list.scan(all, True, fn(_, n) { see(n) }) })
  trace("fold_right", fn(all, see) {
    list.fold_right(all, True, fn(_, n) { see(n) })
  })
  trace("try_map", fn(all, see) { list.try_map(all, fn(n) { check(see(n)) }) })
  trace("try_each", fn(all, see) { list.try_each(all, fn(n) { check(see(n)) }) })
  trace("max", fn(all, see) {
    use a, b <- list.max(all)
    see(a * 10 + b)
    int.compare(a, b)
  })
}
