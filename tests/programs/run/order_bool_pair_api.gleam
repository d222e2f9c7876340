// The full tables of gleam/order and gleam/bool, with gleam/pair.
import gleam/bool
import gleam/function
import gleam/io
import gleam/list
import gleam/order.{Eq, Gt, Lt}
import gleam/pair
import gleam/string

fn table(name: String, values: List(a), run: fn(a, a) -> b) -> Nil {
  let rows = list.map(values, fn(a) { list.map(values, run(a, _)) })
  io.println(name <> " " <> string.inspect(rows))
}

pub fn main() {
  let orders = [Lt, Eq, Gt]
  table("compare", orders, order.compare)
  table("reverse", orders, order.reverse(order.compare))
  table("break_tie", orders, order.break_tie)
  table("lazy", orders, fn(a, b) { order.lazy_break_tie(a, with: fn() { b }) })
  table("unary", orders, fn(a, b) { #(order.to_int(a), order.negate(b)) })
  let bools = [False, True]
  table("and", bools, bool.and)
  table("or", bools, bool.or)
  table("nand", bools, bool.nand)
  table("nor", bools, bool.nor)
  table("exclusive_or", bools, bool.exclusive_or)
  table("exclusive_nor", bools, bool.exclusive_nor)
  table("unary", bools, fn(a, b) { #(bool.negate(a), bool.to_string(b)) })
  table("guards", bools, fn(a, b) {
    use <- bool.guard(when: a, return: 1)
    use <- bool.lazy_guard(when: b, return: fn() { 2 })
    3
  })
  table("pair", [1, 2], fn(a, b) {
    let both =
      pair.new(a, b)
      |> pair.map_first(with: list.wrap)
      |> pair.map_second(with: function.identity)
      |> pair.swap
    #(pair.first(both), pair.second(both))
  })
}
