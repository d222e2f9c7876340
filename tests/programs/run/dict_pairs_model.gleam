//// Operations on two dicts or sets, beside the same on lists of numbers.

import gleam/dict.{type Dict}
import gleam/int
import gleam/io
import gleam/list
import gleam/set

fn next(seed: Int) -> Int {
  { seed * 48_271 } % 2_147_483_647
}

/// Functions all have one hash and no order, so keys with them collide.
type Key {
  Named(String)
  Colliding(Int, Int, fn() -> Int)
}

fn named(number: Int) -> Key {
  Named(int.to_string(number))
}

fn colliding(number: Int) -> Key {
  case number % 3 {
    0 -> named(number)
    _ -> Colliding(number % 5, number % 2, fn() { number })
  }
}

/// Up to `count` numbers below `range`.
fn draw(seed: Int, count: Int, range: Int) -> List(Int) {
  case count {
    0 -> []
    _ -> [seed % range, ..draw(next(seed), count - 1, range)]
  }
}

fn build(numbers: List(Int), key: fn(Int) -> k, value: fn(Int) -> Int) -> Dict(k, Int) {
  dict.from_list(list.map(numbers, fn(number) { #(key(number), value(number)) }))
}

/// It must also have the shape that inserting gives, which later updates rely on.
fn expect(found: Dict(k, Int), numbers: List(Int), key: fn(Int) -> k, value: fn(Int) -> Int, is_ordered: Bool) {
  let numbers = list.unique(numbers)
  let wanted = build(numbers, key, value)
  assert dict.size(found) == list.length(numbers)
  assert list.length(dict.keys(found)) == list.length(numbers)
  assert list.all(numbers, fn(number) { dict.get(found, key(number)) == Ok(value(number)) })
  assert found == wanted && wanted == found
  assert !is_ordered || dict.to_list(found) == dict.to_list(wanted)
  assert dict.drop(found, list.map(numbers, key)) == dict.new()
}

fn round(seed: Int, key: fn(Int) -> k, is_ordered: Bool) -> Nil {
  let assert [size, other_size, range, sharing] = draw(seed, 4, 1000)
  let scale = case seed % 3 {
    0 -> 12
    1 -> 45
    _ -> 110
  }
  let range = 1 + range % { scale * 3 }
  let left = draw(next(seed + 1), size % scale, range)
  let extra = draw(next(seed + 2), other_size % scale, range)
  let first = build(left, key, int.negate)
  // Half of the time, the second is a later version of the first.
  let #(right, second) = case sharing % 2 {
    0 -> #(extra, build(extra, key, int.negate))
    _ -> {
      let #(gone, added) = list.split(list.take(extra, 4), 2)
      let kept = list.filter(left, fn(number) { !list.contains(gone, number) })
      let later = dict.drop(first, list.map(gone, key))
      #(list.append(kept, added), list.fold(added, later, fn(all, n) { dict.insert(all, key(n), -n) }))
    }
  }
  let either = list.append(left, right)
  let #(both, only_left) = list.partition(left, list.contains(right, _))
  let only_right = list.filter(right, fn(number) { !list.contains(left, number) })

  assert { first == second } == { only_left == [] && only_right == [] }
  assert list.all(left, fn(number) { dict.insert(first, key(number), 1) != first })
  let doubled = dict.map_values(second, fn(_, value) { value * 2 })
  let unless_in = fn(numbers, value) {
    fn(number) {
      case list.contains(numbers, number) {
        True -> value(number)
        False -> -number
      }
    }
  }
  let thirds = list.filter(left, fn(number) { number % 3 == 0 })
  [
    #(dict.merge(first, second), either, int.negate),
    #(dict.merge(first, doubled), either, unless_in(right, fn(number) { -2 * number })),
    #(dict.combine(first, second, fn(a, b) { a * 10 + b + 1 }), either, unless_in(both, fn(n) { 1 - 11 * n })),
    #(dict.filter(first, fn(_, value) { value % 3 == 0 }), thirds, int.negate),
  ]
  |> list.each(fn(outcome) { expect(outcome.0, outcome.1, key, outcome.2, is_ordered) })

  let to_set = fn(numbers) { set.from_list(list.map(numbers, key)) }
  let a = to_set(left)
  use b <- list.each([set.union(set.drop(a, list.map(only_left, key)), to_set(only_right)), to_set(right)])
  assert set.is_subset(a, b) == { only_left == [] }
  assert set.is_disjoint(a, b) == { both == [] }
  use #(found, numbers) <- list.each([
    #(b, right),
    #(set.union(a, b), either),
    #(set.intersection(a, b), both),
    #(set.difference(a, b), only_left),
    #(set.symmetric_difference(a, b), list.append(only_left, only_right)),
  ])
  let wanted = to_set(numbers)
  assert found == wanted && list.length(set.to_list(found)) == set.size(found)
  assert !is_ordered || set.to_list(found) == set.to_list(wanted)
}

fn rounds(kinds: List(#(String, fn(Int) -> k, Bool))) -> Nil {
  use #(name, key, is_ordered) <- list.each(kinds)
  int.range(0, 40, 12_345, fn(seed, _) {
    round(seed, key, is_ordered)
    next(seed + 3)
  })
  io.println(name <> " agree")
}

pub fn main() {
  rounds([
    #("small numbers", fn(number) { number - 20 }, True),
    // These paths are alike for longer than a leaf remembers.
    #("long numbers", fn(number) { 0x7_0000_0000 + number }, True),
    #("a few huge numbers", fn(number) { number + number % 16 / 15 * 0x100_0000_0000 }, True),
  ])
  rounds([#("strings", named, True), #("colliding keys", colliding, False)])
}
