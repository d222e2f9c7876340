// The expected values are those that Gleam 1.14 gives on Erlang.
import gleam/int
import gleam/io
import gleam/list
import gleam/string
import xo/failure

const limit = 3

fn show(body: fn() -> a) -> Nil {
  let assert Error(caught) = failure.rescue(body)
  io.println(string.inspect(failure.to_dynamic(caught)))
}

fn is_small(n: Int, below limit: Int) -> Bool { n < limit }

pub fn main() {
  let n = list.length([1, 2, 3])
  let no = n == 0
  show(fn() { panic })
  show(fn() { panic as "héllo" })
  show(fn() { todo })
  show(fn() { todo as { "a" <> "b" } })
  show(fn() { let assert Ok(_) = int.parse("x") })
  show(fn() { let assert [_]: List(Int) = [n, n] as "two" })
  show(fn() { assert n + 1 == 3 })
  show(fn() { assert n < limit as "small" })
  show(fn() { assert n != 3 })
  show(fn() { assert 1.0 >=. 2.0 })
  show(fn() { assert [1, 2] == [n] })
  show(fn() { assert Ok(1) == Error("a") })
  show(fn() { assert #(1, "a") == #(-2, "b") })
  show(fn() { assert <<255>> == <<254>> })
  show(fn() { assert is_small(n, below: 2) })
  show(fn() { assert no })
  show(fn() { assert False })
  show(fn() { assert !{ n == 3 } })
  show(fn() { assert no && True })
  show(fn() { assert True && no })
  show(fn() { assert no || False })
  show(fn() { assert no || no || no })
  show(fn() { assert n |> is_small(1) })
  show(fn() { let f = is_small assert f(n, 1) })
  show(fn() { assert { n == 4 } })
  show(fn() { assert n * 2 + 1 == n - 1 - 1 })
  show(fn() { <<<<1>>:bits-size(n * 10)>> })
  show(fn() {})
}
