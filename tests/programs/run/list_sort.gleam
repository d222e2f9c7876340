// list.sort agrees with a plain stable sort on every length and shape of input.
import gleam/int
import gleam/io
import gleam/list
import gleam/order

type Entry =
  #(Int, String)

fn insert(sorted: List(Entry), entry: Entry) -> List(Entry) {
  case sorted {
    [first, ..rest] if first.0 <= entry.0 -> [first, ..insert(rest, entry)]
    _ -> [entry, ..sorted]
  }
}

fn by_key(a: Entry, b: Entry) -> order.Order {
  int.compare(a.0, b.0)
}

fn check(name: String, key: fn(Int) -> Int) -> Nil {
  let agreed = {
    use agreed, length <- int.range(0, 150, 0)
    let entries = {
      use entries, index <- int.range(length, 0, [])
      [#(key(index), int.to_string(index)), ..entries]
    }
    case list.sort(entries, by_key) == list.fold(entries, [], insert) {
      True -> agreed + 1
      False -> agreed
    }
  }
  io.println(name <> " " <> int.to_string(agreed))
}

pub fn main() {
  check("ascending", fn(n) { n })
  check("descending", fn(n) { -n })
  check("descending with ties", fn(n) { -n / 3 })
  check("equal", fn(_) { 0 })
  check("sawtooth", fn(n) { n % 13 })
  check("valley", fn(n) { int.absolute_value(n - 40) })
  check("scattered", fn(n) { n * n * 7919 % 10_007 })
  check("few keys", fn(n) { n * n * 7919 % 10_007 % 4 })
}
