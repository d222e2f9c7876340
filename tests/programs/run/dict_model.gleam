// Seeded updates to a dict agree with a list of pairs, and leave the earlier
// versions of the dict as they were.
import gleam/dict.{type Dict}
import gleam/int
import gleam/io
import gleam/list
import gleam/option
import gleam/result
import gleam/set

type Version(key) {
  Version(dict: Dict(key, List(Int)), model: List(#(key, List(Int))))
}

fn step(version: Version(key), key: key, choice: Int) -> Version(key) {
  let Version(dict, model) = version
  assert dict.get(dict, key) == list.key_find(model, key)
  case choice % 5 {
    0 | 1 ->
      Version(
        dict.delete(dict, key),
        list.filter(model, fn(it) { it.0 != key }),
      )
    2 ->
      Version(
        dict.insert(dict, key, [choice]),
        list.key_set(model, key, [choice]),
      )
    _ -> {
      let old = list.key_find(model, key) |> result.unwrap([])
      Version(
        dict.upsert(dict, key, fn(old) { [choice, ..option.unwrap(old, [])] }),
        list.key_set(model, key, [choice, ..old]),
      )
    }
  }
}

fn verify(version: Version(key)) -> Nil {
  let Version(dict, model) = version
  let rebuilt = dict.from_list(list.reverse(model))
  assert dict.size(dict) == list.length(model)
  assert list.all(model, fn(it) { dict.get(dict, it.0) == Ok(it.1) })
  assert dict == rebuilt
  assert set.size(set.from_list([dict, rebuilt])) == 1
  assert list.length(dict.keys(dict)) == list.length(model)
  assert dict.drop(dict, dict.keys(rebuilt)) == dict.new()
}

fn run(name: String, key_count: Int, key: fn(Int) -> key) -> Nil {
  let #(_, last, kept) = {
    use #(seed, version, kept), round <- int.range(
      0,
      4000,
      #(key_count, Version(dict.new(), []), []),
    )
    let seed = seed * 48_271 % 2_147_483_647
    let version = step(version, key(seed / 5 % key_count), seed)
    case round % 97 {
      0 -> #(seed, version, [version, ..kept])
      _ -> #(seed, version, kept)
    }
  }
  list.each([last, ..kept], verify)
  io.println(name <> " " <> int.to_string(dict.size(last.dict)))
}

pub fn main() {
  run("one key", 1, fn(_) { Nil })
  run("few ints", 5, fn(n) { n })
  run("ints", 400, fn(n) { n * 5 - 300 })
  run("high bits", 200, fn(n) { n * 1_099_511_627_776 })
  // In xo a function adds nothing to a hash, so these keys collide in full.
  run("collisions", 60, fn(n) { #(n % 3, fn() { n }) })
  run("floats", 200, int.to_float)
  run("strings", 300, fn(n) { "a longer key " <> int.to_string(n) })
  run("points", 300, fn(n) { #(n % 17, n / 17) })
  run("zeros", 40, list.repeat(0, _))
  run("sets", 60, fn(n) { set.from_list([n % 7, n / 7]) })
}
