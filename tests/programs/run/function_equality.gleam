import gleam/dict
import gleam/io
import gleam/list
import gleam/string

type Handler {
  Handler(run: fn(Int) -> Int)
}

fn double(n) {
  n * 2
}

fn negate(n) {
  -n
}

pub fn main() {
  let assert [one, other_one, two] =
    list.map([[1], [1], [2]], fn(items) { fn(n) { list.length([n, ..items]) } })
  let names = dict.from_list([#(double, "double"), #(one, "one")])
  [
    double == double,
    double == negate,
    one == other_one,
    one == two,
    Handler(one) == Handler(other_one),
    Handler(one) == Handler(double),
    dict.get(names, other_one) == Ok("one"),
    dict.has_key(names, two),
  ]
  |> string.inspect
  |> io.println
}
