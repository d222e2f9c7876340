// Loops, comparisons and drops that must take no stack, however they are written.
import gleam/dict
import gleam/int
import gleam/io
import gleam/list
import gleam/option.{type Option, None, Some}
import gleam/string

const depth = 500_000

type Chain {
  End
  Before(Chain, Int)
}

type Nest {
  Nest(List(Nest), Option(fn() -> Nest))
}

fn pairs(n) {
  case n {
    0 -> []
    _ -> [n, -n, ..pairs(n - 1)]
  }
}

fn labels(items) {
  case items {
    [] -> []
    [x, ..rest] if x < 0 -> rest |> labels
    [x, ..rest] -> {
      let item = #(int.to_string(x), Some(x))
      let others = labels(rest)
      [item, ..others]
    }
  }
}

fn all_positive(n) {
  n == 0 || { n > 0 && all_positive(n - 1) }
}

fn iterate(value, times, step) {
  case times {
    0 -> value
    _ -> iterate(step(value), times - 1, step)
  }
}

fn show(value) {
  io.println(string.inspect(value))
}

pub fn main() {
  let numbers = pairs(depth)
  show(list.length(labels(numbers)))
  show(labels(numbers) == labels(pairs(depth)))
  show(dict.from_list([#(numbers, "found")]) |> dict.get(pairs(depth)))
  show(all_positive(depth))
  show(iterate(End, depth, Before(_, 1)) == iterate(End, depth, Before(_, 1)))

  let Nest(inner, _) =
    iterate(Nest([], None), depth, fn(nest) {
      Nest([Nest([], Some(fn() { nest }))], None)
    })
  show(list.length(inner))
}
