// Each function could build its result in the cells of its argument. It runs
// on a value that nothing else holds, and on one that is printed afterwards.
import gleam/int
import gleam/io
import gleam/list
import gleam/string

type Term {
  Zero
  Name(String)
  Sum(Term, Term)
  Product(Term, Term)
}

type Wide {
  Wide(a: String, b: String, c: List(Int), d: List(Int), e: String, f: Float)
}

fn swap_pairs(items) {
  case items {
    [a, b, ..rest] if a < b -> [b, a, ..swap_pairs(rest)]
    [a, b, ..rest] -> [a, ..swap_pairs([b, ..rest])]
    short -> short
  }
}

fn keep_both(items) {
  case items {
    [first, ..rest] as whole -> #([first + 1, ..rest], whole, rest)
    [] -> #([], [], [])
  }
}

fn rotate(a, b, c, rounds) {
  case rounds, a {
    0, _ | _, [] -> #(a, b, c)
    _, [x, ..rest] -> rotate(b, [x, ..c], rest, rounds - 1)
  }
}

fn last_tail(items, best) {
  case items {
    [] -> best
    [x, ..rest] if x % 2 == 0 -> last_tail(rest, items)
    [_, ..rest] -> last_tail(rest, best)
  }
}

fn exchange(term) {
  case term {
    Sum(Zero, other) | Sum(other, Zero) -> exchange(other)
    Sum(left, right) -> Product(left, exchange(right))
    Product(left, right) if left == right -> Sum(left, left)
    Product(left, right) -> Sum(exchange(right), left)
    _ -> term
  }
}

fn shuffle(wide: Wide) {
  Wide(..wide, a: wide.b, b: wide.a <> wide.e, d: [0, ..wide.c])
}

fn try_both_ways(make: fn() -> a, change: fn(a) -> b) {
  let alone = change(make())
  let kept = make()
  let shared = change(kept)
  io.println(string.inspect(#(alone, alone == shared, kept == make())))
}

pub fn main() {
  let numbers = fn() { list.reverse([5, 3, 4, 2, 1]) }
  let name = fn(n) { Name(int.to_string(n)) }
  try_both_ways(numbers, swap_pairs)
  try_both_ways(numbers, keep_both)
  try_both_ways(numbers, fn(items) { rotate(items, items, items, 4) })
  try_both_ways(numbers, last_tail(_, []))
  try_both_ways(
    fn() {
      Sum(name(1), Product(name(2), Sum(Product(name(3), name(3)), Zero)))
    },
    exchange,
  )
  try_both_ways(
    fn() { Wide(int.to_string(1), "b", numbers(), [], int.to_string(2), 0.5) },
    fn(wide) { shuffle(shuffle(wide)) },
  )
}
